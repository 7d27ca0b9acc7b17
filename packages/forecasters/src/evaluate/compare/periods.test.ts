import { expect, test } from "vitest";
import { forecastTable } from "../../index.ts";
import { periodNumbers } from "./periods.ts";
import { naiveScales } from "./scales.ts";

const march = (day) => Date.UTC(2025, 2, day);

test("a period without a row still counts", () => {
  expect(periodNumbers([10, 20, 30, 50, 60], "index")).toEqual([0, 1, 2, 4, 5]);
  const monthEnds = [1, 2, 3, 5, 6].map((month) => Date.UTC(2024, month, 0));
  expect(periodNumbers(monthEnds, "calendar")).toEqual([0, 1, 2, 4, 5]);
  expect(periodNumbers([march(3)], "calendar")).toEqual([0]);
});

test("weekends that never have a row are no periods, and a holiday is one", () => {
  const workdays = [5, 6, 7, 10, 11, 12, 14, 17].map(march);
  expect(periodNumbers(workdays, "calendar")).toEqual([0, 1, 2, 3, 4, 5, 7, 8]);
});

test("absent days give the scale that blank outcomes give", () => {
  const lastScale = (days, outcomeOf) => {
    const time = days.map((day) => new Date(march(day)));
    const table = forecastTable({ time, outcomes: days.map(outcomeOf), experts: { a: days } });
    return naiveScales(table, table.time.values, 7).absolute.at(-1);
  };
  const days = Array.from({ length: 30 }, (_, day) => day + 1);
  const isGap = (day) => [10, 18, 26].includes(day);
  const weekly = (day) => (isGap(day) ? null : 100 * (day % 7) + day);
  expect(lastScale(days, weekly)).toBe(7);
  expect(
    lastScale(
      days.filter((day) => !isGap(day)),
      weekly,
    ),
  ).toBe(7);
});
