import { createRandom } from "@noregret/core";
import { expect, test } from "vitest";
import { blend, forecastTable } from "../src/index.ts";
import { range } from "./tables.ts";

/** Five items that each have one promotion, on a day of their own, which two of six experts foresee. */
function items(lift) {
  const random = createRandom("items");
  const rows = range(0, 5).flatMap((item) =>
    range(0, 40).map((t) => ({ item, t, isOn: t === 15 + 5 * item })),
  );
  const sold = (factor) => rows.map((row) => 58 * factor(row) + 3 * random.normal());
  const foreseen = ({ isOn, item }) => (isOn ? (item === 4 ? lift : 3) : 1);
  const experts = Object.fromEntries(range(0, 6).map((k) => [`e${k}`, sold(k < 2 ? foreseen : () => 1)]));
  const outcomes = sold(({ isOn }) => (isOn ? 3 : 1));
  return forecastTable({
    series: rows.map(({ item }) => `item ${item}`),
    time: rows.map(({ t }) => t),
    outcomes,
    experts,
  });
}
const [FIRST, LAST] = [15, 195];

test("experts who foresaw promotions in other series are heard on a series' first, but not at ten times the size", () => {
  const { forecasts, summary } = blend(items(3));
  expect([FIRST, LAST].map((row) => summary.exceptions.guarded.includes(row))).toEqual([true, false]);
  expect(forecasts.value(LAST)).toBeGreaterThan(150);
  expect(blend(items(30)).forecasts.value(LAST)).toBeLessThan(65);
});

test("the interval allows for two forecasts that were set aside", () => {
  const { quantiles } = blend(items(3), { level: [95] });
  expect(quantiles.value(FIRST, 2)).toBeGreaterThan(174);
  expect(quantiles.value(FIRST - 1, 2)).toBeLessThan(75);
});

test("the first forecast after a run of zeros has a width, and is rough", () => {
  const zeros = range(0, 30).map(() => 0);
  const table = forecastTable({
    outcomes: [...zeros, null],
    experts: { a: [...zeros, 60], b: [...zeros, 70] },
  });
  const { quantiles, rough } = blend(table, { level: [95] });
  expect(quantiles.value(30, 2) - quantiles.value(30, 0)).toBeGreaterThan(10);
  expect(rough[30]).toBe(1);
});
