import { expect, test } from "vitest";
import { blend, forecastTable, sumOverLeadTime } from "../index.ts";

const N = Number.NaN;
const NEW = { calendar: [], series: [] };

/** Rows of [cutoff, time, outcome, a, b]. */
function tableOf(rows, more = {}) {
  const [cutoff, time, outcomes, a, b] = [0, 1, 2, 3, 4].map((at) => rows.map((row) => row[at] ?? null));
  return forecastTable({ cutoff, time, outcomes, experts: { a, b }, ...more });
}
const issue = (cutoff, steps, known = Infinity) =>
  steps.map((step) => [
    cutoff,
    cutoff + step,
    cutoff + step <= known ? 10 * (cutoff + step) : null,
    step,
    2 * step,
  ]);
const plain = ({ table }) => ({
  time: [...table.time.values],
  outcomes: [...table.outcomes],
  experts: [...table.experts.values],
});

test("each issue's first steps are added up, and dated at the last, whatever the order of the rows", () => {
  const rows = [...issue(0, [3, 1, 2]), ...issue(1, [1, 2, 3])];
  const sums = sumOverLeadTime(tableOf(rows), 2);
  expect(plain(sums)).toEqual({ time: [2, 3], outcomes: [30, 50], experts: [3, 6, 3, 6] });
  expect([...sums.table.origin.values]).toEqual([0, 1]);
  expect([...sums.rows]).toEqual([2, 4]);
});

test("an expert who lacks a step is absent, and the outcome waits for every step", () => {
  const rows = issue(0, [1, 2, 3], 2);
  rows[1][4] = null;
  expect(plain(sumOverLeadTime(tableOf(rows), 3))).toEqual({ time: [3], outcomes: [N], experts: [6, N] });
});

test.each([
  ["too few steps", [1, 2]],
  ["a hole", [1, 2, 4]],
  ["no first step", [2, 3, 4]],
])("an issue with %s gets no row, and is counted", (_, steps) => {
  const sums = sumOverLeadTime(tableOf([...issue(0, [1, 2, 3]), ...issue(10, steps)]), 3);
  expect(plain(sums).time).toEqual([3]);
  expect(sums.incomplete).toBe(1);
});

test("a row for a time that was already known is no step", () => {
  expect(plain(sumOverLeadTime(tableOf(issue(5, [0, 1, 2])), 2)).outcomes).toEqual([130]);
});

test.each([
  ["a weekend", "2025-01-01", ["2025-01-02", "2025-01-03", "2025-01-06"]],
  ["months of unequal length", "2024-12-01", ["2025-01-01", "2025-02-01", "2025-03-01"]],
])("steps follow each other across %s", (_, cutoff, times) => {
  const table = tableOf(times.map((time) => [cutoff, time, 1, 2, 3]));
  expect(plain(sumOverLeadTime(table, 3)).outcomes).toEqual([3]);
});

test("a sum is published once all its steps are, and revised with each", () => {
  const vintages = [
    [
      { asOf: 1, value: 8 },
      { asOf: 5, value: 10 },
    ],
    [{ asOf: 3, value: 20 }],
  ];
  const { table } = sumOverLeadTime({ ...tableOf(issue(0, [1, 2])), vintages }, 2);
  expect(table.vintages).toEqual([
    [
      { asOf: 3, value: 28 },
      { asOf: 5, value: 30 },
    ],
  ]);
});

test("outcomes that come one at a time settle an earlier run's sum, and so does a correction", () => {
  const bring = (time, outcome) => {
    const table = tableOf([[0, time, outcome]]);
    table.origin.values[0] = N;
    return table;
  };
  let { recent } = sumOverLeadTime(tableOf(issue(0, [1, 2, 3], 0)), 2, NEW);
  const runs = [bring(1, 10), bring(2, 20), bring(3, 30), bring(1, 11)].map((table) => {
    const sums = sumOverLeadTime(table, 2, JSON.parse(JSON.stringify(recent)));
    recent = sums.recent;
    expect(sums.rows).toHaveLength(0);
    return [plain(sums).time, plain(sums).outcomes].flat();
  });
  expect(runs).toEqual([[], [2, 30], [], [2, 31]]);
});

test("a table that cannot be summed is told why", () => {
  const bare = forecastTable({ time: [1, 2], outcomes: [1, 2], experts: { a: [1, 2] } });
  expect(() => sumOverLeadTime(bare, 2)).toThrow("lacks a column that says when each forecast was made");
  expect(() => sumOverLeadTime(tableOf(issue(0, [1, 2])), 3)).toThrow("no issue has forecasts of 3 steps");
  const target = { kind: "quantiles", levels: [0.9] };
  expect(() => sumOverLeadTime({ ...tableOf(issue(0, [1, 2])), target }, 2)).toThrow("needs point forecasts");
});

test("a series that is issued weekly learns nothing from the daily sums of the week that it forecasts", () => {
  const day = (at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10);
  const weeklyBlends = (lateOutcome) => {
    const cutoffs = Array.from({ length: 36 }, (_, at) => at);
    const rows = [
      ...cutoffs.map((at) => ["daily", at]),
      ...cutoffs.filter((at) => at % 7 === 0).map((at) => ["weekly", at]),
    ].flatMap(([series, cutoff]) =>
      [1, 2, 3, 4, 5, 6, 7].map((step) => {
        const outcome = series === "daily" && cutoff + step > 28 ? lateOutcome : 14 + ((cutoff + step) % 3);
        return [day(cutoff), day(cutoff + step), outcome, 10, 20, series];
      }),
    );
    const { table } = sumOverLeadTime(tableOf(rows, { series: rows.map((row) => row[5]) }), 7);
    const { forecasts } = blend(table);
    // These are the weekly issues with the cutoffs 28 and 35.
    return [2, 1].map((fromEnd) => forecasts.value(table.outcomes.length - fromEnd));
  };
  const [low, high] = [10, 20].map(weeklyBlends);
  expect(low[0]).toBe(high[0]);
  expect(low[1]).not.toBe(high[1]);
});

test("an outcome that is too old to be added up is counted", () => {
  const issues = Array.from({ length: 50 }, (_, cutoff) => issue(cutoff, [1, 2])).flat();
  const { recent } = sumOverLeadTime(tableOf(issues), 2, NEW);
  const tooOld = (...times) =>
    sumOverLeadTime(tableOf(times.map((time) => [time - 1, time, 5])), 2, recent).tooOld;
  expect([tooOld(3), tooOld(3, 4), tooOld(45)]).toEqual([1, 0, 0]);
});
