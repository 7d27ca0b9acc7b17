import { createRandom } from "@noregret/core";
import { describe, expect, test } from "vitest";
import { forecastTable, play } from "../../index.ts";
import { anomaliesIn } from "./index.ts";

const times = (length, make) => Array.from({ length }, (_, t) => make(t));

function found(columns, options) {
  const table = forecastTable(columns);
  const { issued, loss } = play(table, { rule: "mean", ...options });
  return anomaliesIn(table, issued, loss);
}

/** Three vendors with RMSEs of 18, 25 and 30. `shift(name, day)` is added to a forecast. */
function vendors(days, shift = () => 0, seed = "vendors") {
  const random = createRandom(seed);
  const outcomes = times(days, () => 500 + 50 * random.normal());
  const column = (name, rmse) => outcomes.map((y, day) => y + rmse * random.normal() + shift(name, day));
  return { outcomes, experts: { a: column("a", 18), b: column("b", 25), c: column("c", 30) } };
}

describe("a suspect outcome", () => {
  const clean = vendors(60);
  const withOutcomes = (changes) => ({
    ...clean,
    outcomes: clean.outcomes.map((y, row) => changes[row] ?? y),
  });

  test("is named by its row, and does not hide the next", () => {
    expect(found(clean).suspect).toEqual([]);
    expect(found(withOutcomes({ 8: 50_000, 59: 5000 })).suspect).toMatchObject([
      { row: 59, outcome: 5000 },
      { row: 8, outcome: 50_000 },
    ]);
  });

  test("is not one that an expert foresaw", () => {
    const experts = { ...clean.experts, b: clean.experts.b.with(40, 4800) };
    expect(found({ ...withOutcomes({ 40: 5000 }), experts }).suspect).toEqual([]);
  });

  test("is judged by its own series, and named once however often it was forecast", () => {
    const rows = times(20, (t) =>
      [1, 2].flatMap((lead) => [1, 1000].map((size) => ({ t, lead, size }))),
    ).flat();
    const usual = rows.map(({ t, size }) => size * (10 + (t % 3)));
    const { suspect } = found({
      time: rows.map(({ t }) => t),
      cutoff: rows.map(({ t, lead }) => t - lead),
      series: rows.map(({ size }) => `size ${size}`),
      outcomes: usual.map((y, row) => (rows[row].t === 15 && y < 100 ? 100 * y : y)),
      experts: { a: usual },
    });
    expect(suspect).toMatchObject([{ outcome: 1000, forecast: 10, past: [10, 12] }]);
  });

  test("is not the first sale of a slow item, nor an unlikely event", () => {
    const columns = { outcomes: [...times(30, () => 0), 1, 0, 0, 6], experts: { a: times(34, () => 0.01) } };
    expect(found(columns).suspect).toEqual([]);
    expect(found({ ...columns, outcomes: columns.outcomes.map(Math.sign) }, { loss: "log" }).suspect).toEqual(
      [],
    );
  });
});

describe("a new bias", () => {
  const names = (columns) => found(columns).biased.map(({ name }) => name);
  const ofA = (from, to) => (name, day) => (name === "a" && day >= from && day < to ? 30 : 0);

  test("is found after a week, with its size", () => {
    const [{ name, bias, earlierBias, rounds }] = found(vendors(100, ofA(93, 100))).biased;
    expect([name, rounds, Math.abs(bias - 30) < 15, Math.abs(earlierBias) < 6]).toEqual(["a", 7, true, true]);
  });

  test("is not hidden by a mistyped outcome", () => {
    const columns = vendors(100, ofA(92, 100));
    expect(names({ ...columns, outcomes: columns.outcomes.with(97, 50_000) })).toEqual(["a"]);
  });

  test("ends when it is mended, and when it is no longer new", () => {
    expect([names(vendors(100, ofA(86, 93))), names(vendors(100, ofA(50, 100)))]).toEqual([[], []]);
  });

  test("is seldom found where there is none", () => {
    expect(times(200, (seed) => names(vendors(70, undefined, seed))).flat().length).toBeLessThan(20);
  });
});
