import { readFileSync } from "node:fs";
import { createRandom, InputError } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, createBlender, forecastTable, parseState, restoreBlender, resume } from "../src/index.ts";
import { STATE_WINDOW } from "../src/internal.ts";
import {
  day,
  LAYOUTS,
  laidOut,
  METHODS,
  mapExperts,
  pick,
  problemsFor,
  randomColumns,
  range,
  vectors,
} from "./tables.ts";

/** One run, with the state passed through JSON as it would be on disk. */
function again(columns, state, options = {}) {
  return resume(forecastTable(columns), state && parseState(JSON.parse(JSON.stringify(state))), options);
}

const daily = (rows, options = {}) => ({
  ...randomColumns("daily", { rows, ...options }),
  time: range(0, rows).map(day),
});
const without = (columns, name) => ({
  ...columns,
  experts: Object.fromEntries(Object.entries(columns.experts).filter(([n]) => n !== name)),
});

function expectSameTotals({ summary: resumed }, { summary: unbroken }) {
  expect([resumed.rounds, resumed.scored]).toEqual([unbroken.rounds, unbroken.scored]);
  const numbers = ({ meanLoss, baselines, experts, certificate }) => [
    [meanLoss, baselines.mean, baselines.median, certificate.linearised, certificate.bound ?? -1],
    experts.map(({ rounds, meanLoss, blendMeanLoss, weight }) => [rounds, meanLoss, blendMeanLoss, weight]),
  ];
  expectClose(numbers(resumed), numbers(unbroken), 1e-9, 1e-12);
}

describe.each(Object.entries(LAYOUTS).slice(1))("resumed runs equal an unbroken one: %s", (name, layout) => {
  test.each(METHODS)("%s", (label, method) => {
    const random = createRandom(name + label);
    const problems = problemsFor(method);
    const { kind, loss } = problems[random.integer(problems.length)];
    const columns = laidOut(randomColumns(label, { kind, rows: 32, gaps: 0.1 }), layout);
    const options = { ...method, loss, timing: layout.timing, pool: layout.pool };
    const unbroken = blend(forecastTable(columns), { ...options, hindsight: false });
    const wholeFile = random.integer(2) === 0;
    let last = null;
    for (
      let [from, to] = [0, 4];
      from < 32;
      [from, to] = [to, Math.min(32, to + 4 * (1 + random.integer(3)))]
    ) {
      // The newest rows come without an outcome, and again with it next time.
      const rows = range(wholeFile ? 0 : Math.max(0, from - 2), to);
      const part = pick(columns, rows);
      const awaited = (row) => to < 32 && row >= to - 2 && !rows.some((other) => layout.knows(other, row));
      part.outcomes = rows.map((row) => (awaited(row) ? null : columns.outcomes[row]));
      last = again(part, last?.state, last ? {} : options);
      for (const row of range(from, to))
        expect(last.forecasts.vector(rows.indexOf(row))).toEqual(unbroken.forecasts.vector(row));
    }
    expectSameTotals(last, unbroken);
  });
});

test("a row a day, each first without its outcome, gives the unbroken forecasts and totals", () => {
  const columns = daily(40);
  const unbroken = blend(forecastTable(columns));
  let last = null;
  for (const row of range(0, 40)) {
    last = again({ ...pick(columns, [row]), outcomes: [null] }, last?.state);
    expect(last.forecasts.value(0)).toBe(unbroken.forecasts.value(row));
    last = again(
      mapExperts(pick(columns, [row]), () => [null]),
      last.state,
    );
    expect(last.summary.state.arrived).toBe(1);
    expect(last.forecasts.value(0)).toBe(unbroken.forecasts.value(row));
  }
  expectSameTotals(last, unbroken);
  expect(last.summary.baselines).toMatchObject({ bestExpert: null, bestConvex: null });
  expect(last.summary.certificate.regret).toBeNull();
});

test("the run that creates the state has hindsight, and equals blend", () => {
  const { state, ...summary } = again(daily(30)).summary;
  expect(summary).toEqual(blend(forecastTable(daily(30))).summary);
  expect(state).toMatchObject({ resumed: false, newRows: 30 });
});

test("the same file again learns nothing, gives the same forecasts, and leaves the state as it was", () => {
  const columns = daily(200);
  columns.outcomes[199] = null;
  // A first run and one that catches up both show far more rows than a state holds.
  for (const before of [undefined, again(pick(columns, range(0, 50))).state]) {
    const first = again(columns, before, { weights: true });
    const second = again(columns, first.state, { weights: true });
    expect(second.state).toEqual(first.state);
    expect(second.summary.state).toMatchObject({
      newRows: 0,
      knownRows: 200,
      repeats: { newRows: before ? 150 : 200 },
    });
    const outputs = ({ summary: { state, ...summary }, ...rest }) => ({ ...rest, loss: null, summary });
    expect(outputs(second)).toEqual(outputs(first));
  }
});

test("a row that comes again with its outcome is never blended anew", () => {
  const columns = daily(10);
  const first = again({ ...columns, outcomes: columns.outcomes.with(9, null) });
  const second = again(
    mapExperts(columns, (list) => list.with(9, 0)),
    first.state,
  );
  expect(second.forecasts.value(9)).toBe(first.forecasts.value(9));
  expect(second.summary.state.changed).toBe(1);
  expectSameTotals(second, blend(forecastTable(columns)));
});

test("an outcome that comes late is learned, and the rows that still wait are blended again", () => {
  const columns = {
    time: [1, 2, 3],
    outcomes: [10, null, null],
    experts: { a: [10, 10, 10], b: [20, 20, 20] },
  };
  const first = again({ ...pick(columns, [0, 1]), outcomes: [null, null] }, undefined, { rule: "ml-poly" });
  const { forecasts, summary } = again(columns, first.state);
  expect(forecasts.values()).toEqual([15, 10, 10]);
  expect(summary.state.reblends).toEqual([
    { row: 1, was: [15], now: [10], arrived: [], changed: [], withdrawn: [] },
  ]);
});

test("a pending forecast that today's table lacks is carried, with its cells", () => {
  const columns = { time: [1, 2], outcomes: [null, null], experts: { a: [10, 30], b: [20, 40] } };
  const first = again(pick(columns, [0]), undefined, { identify: () => ({ day: "one" }) });
  expect(again(pick(columns, [1]), first.state).carried).toEqual([
    {
      cells: { day: "one" },
      series: "",
      time: 1,
      origin: null,
      forecast: [15],
      outcome: null,
      overdue: true,
    },
  ]);
});

test("an outcome that is revised before the start of a pruned log is reported once, and not learned again", () => {
  const columns = daily(20);
  const first = again(columns, undefined, { keep: 7 });
  const revised = { ...columns, outcomes: columns.outcomes.with(2, 7).with(11, 8) };
  const second = again(revised, first.state);
  expect(second.summary.state.revisions).toEqual([
    { row: 2, was: columns.outcomes[2], now: 7 },
    { row: 11, was: columns.outcomes[11], now: 8 },
  ]);
  expectSameTotals(second, first);
  expect(again(pick(revised, range(1, 20)), second.state).summary.state.revisions).toEqual([]);
});

test("forecasts whose outcome never comes expire, and still count if it does", () => {
  const sparse = { ...daily(200), outcomes: daily(200).outcomes.fill(null, 0, 199) };
  expect(again(sparse).summary.state.expired).toBe(200 - STATE_WINDOW);
  const never = { ...daily(200), outcomes: Array(200).fill(null) };
  const { summary, state } = again(never, again(pick(never, [0])).state);
  expect(summary.state.expired).toBe(200 - STATE_WINDOW);
  expect(summary.exceptions.awaiting).toBe(STATE_WINDOW);
  expect(again(daily(200), state).summary).toMatchObject({ scored: 200, state: { arrived: 200 } });
});

test("forecasts of the future do not expire, however many are issued at once", () => {
  const columns = daily(90);
  const first = again({ ...columns, outcomes: Array(90).fill(null) });
  const second = again({ ...columns, outcomes: columns.outcomes.fill(null, 10) }, first.state);
  expect(second.summary).toMatchObject({ scored: 10, exceptions: { awaiting: 80 }, state: { expired: 0 } });
});

test("two events of one day stay apart across runs, but an edited note is the same row", () => {
  const event = (label, outcome, a) => ({
    time: [1],
    labels: [label],
    outcomes: [outcome],
    experts: { a: [a], b: [a + 10] },
  });
  const { state } = again(event("A-B", null, 0));
  const other = again(event("C-D", 100, 100), state);
  expect([other.forecasts.value(0), other.summary.meanLoss, other.carried.length]).toEqual([105, 25, 1]);
  expect(again(event("A-B, played", 7, 0), state).summary).toMatchObject({ rounds: 1, meanLoss: 4 });
});

test("rows that nothing tells apart, and a delay on top of cutoffs, are refused", () => {
  expect(() => again({ ...daily(2), time: [1, 1] })).toThrow(/Row 2: another row has the same time/);
  const columns = laidOut(randomColumns(1), LAYOUTS.cutoffs);
  expect(() => again(columns, undefined, { timing: { delay: 1 } })).toThrow(
    /cannot combine a `cutoff` column/,
  );
});

test.each([{ block: 2 }, { delay: 1 }])("a day on which no expert reported keeps its place: %j", (timing) => {
  const columns = mapExperts(daily(12), (list) => list.with(3, null));
  const first = again(pick(columns, range(0, 4)), undefined, { timing });
  const unbroken = blend(forecastTable(columns), { timing }).forecasts.values();
  expect(again(pick(columns, range(4, 12)), first.state).forecasts.values()).toEqual(unbroken.slice(4));
});

test("the length of a period is remembered over a weekend", () => {
  const days = [0, 1, 2, 3, 4, 7, 8, 9, 10, 11, 14];
  const columns = { ...daily(11), time: days.map(day), issued: days.map((n) => day(n - 0.5)) };
  let last = null;
  for (const [row, expected] of blend(forecastTable(columns)).forecasts.values().entries()) {
    last = again(pick(columns, [row]), last?.state);
    expect(last.forecasts.value(0)).toBe(expected);
  }
});

test.each(METHODS.filter(([, { rule }]) => rule !== "aggregating"))(
  "experts join and leave by name: %s",
  (_, method) => {
    const columns = mapExperts(daily(60), (list, name) =>
      list.map((x, row) => ((name === "e3" && row < 30) || (name === "e0" && row >= 30) ? null : x)),
    );
    const first = again(without(pick(columns, range(0, 30)), "e3"), undefined, method);
    const later = without(pick(columns, range(30, 60)), "e0");
    const second = again(
      { ...later, experts: Object.fromEntries(Object.entries(later.experts).reverse()) },
      first.state,
    );
    expect(second.summary.state).toMatchObject({ joined: ["e3"], absent: ["e0"] });
    const forecasts = [...first.forecasts.values(), ...second.forecasts.values()];
    const regret = (list) =>
      list.reduce(
        (sum, x, row) =>
          x === null
            ? sum
            : sum + (forecasts[row] - columns.outcomes[row]) ** 2 - (x - columns.outcomes[row]) ** 2,
        0,
      );
    const { linearised, bound, comparator } = second.summary.certificate;
    expect(comparator).toBe("own-rounds");
    expect(Math.max(...Object.values(columns.experts).map(regret))).toBeLessThanOrEqual(
      Math.min(linearised, bound ?? Infinity),
    );
    // The other rules depend on the number of experts, which an unbroken run knows from its first row.
    if (["auto", "mean", "median", "ml-poly", "boa", "eg"].includes(method.rule) && !(method.eta > 1)) {
      expectClose(forecasts, blend(forecastTable(columns), method).forecasts.values());
    }
  },
);

test("classes are matched by name", () => {
  const columns = daily(20, { kind: "classes" });
  const first = again(pick(columns, range(0, 10)));
  const turned = mapExperts(pick(columns, range(10, 20)), (list) => list.map(([h, d, a]) => [a, h, d]));
  const second = again(
    {
      ...turned,
      outcomes: turned.outcomes.map((y) => (y + 1) % 3),
      target: { kind: "classes", classes: ["A", "H", "D"] },
    },
    first.state,
  );
  const unbroken = blend(forecastTable(columns));
  expect(vectors(second.forecasts)).toEqual(
    vectors(unbroken.forecasts)
      .slice(10)
      .map(([h, d, a]) => [a, h, d]),
  );
});

test("a row from before the start of a pruned log gets the plain mean, and is not scored", () => {
  const columns = daily(20);
  const first = again(
    pick(
      columns,
      range(0, 20).filter((row) => row !== 10),
    ),
    undefined,
    { keep: 5 },
  );
  const second = again(columns, first.state);
  expect(second.summary).toMatchObject({ scored: 19, state: { backfilled: 1 } });
  expect(second.forecasts.value(10)).toBe(
    blend(forecastTable(columns), { rule: "mean" }).forecasts.value(10),
  );
});

test("dates filled in ahead of their forecasts are blended when the forecasts come", () => {
  const columns = daily(20);
  const blank = (list) => list.map((x, row) => (row < 10 ? x : null));
  const first = again({ ...mapExperts(columns, blank), outcomes: blank(columns.outcomes) }, undefined, {
    timing: { delay: 1 },
  });
  expectSameTotals(again(columns, first.state), blend(forecastTable(columns), { timing: { delay: 1 } }));
});

test.each([
  [{ rule: "boa" }, /`rule` eg, but this run has `rule` boa/],
  [{ loss: "absolute" }, /`loss` square, but this run has `loss` absolute/],
  [{ eta: 2 }, /`eta` 1, but this run has `eta` 2/],
  [{ timing: { delay: 2 } }, /`delay` 0, but this run has `delay` 2/],
  [{ timing: { block: "week" } }, /no `block`, but this run has `block` week/],
  [{ pool: true }, /no `pool`, but this run has `pool`/],
])("settings that contradict the state are refused: %j", (options, message) => {
  const { state } = again(daily(5), undefined, { rule: "eg", eta: 1 });
  expect(() => again(daily(6), state, options)).toThrow(message);
});

test("a table of another shape, or without times, is refused", () => {
  const { state } = again(daily(5));
  expect(() => again(daily(5, { kind: "quantiles" }), state)).toThrow(
    /point forecasts, but this run has quantiles/,
  );
  expect(() => again({ ...daily(5), series: Array(5).fill("a") }, state)).toThrow(/no series column/);
  expect(() => again({ ...daily(5), time: undefined })).toThrow(/needs a time column/);
});

test("any change to a saved state is a clear error", () => {
  const text = JSON.stringify(again(daily(5)).state);
  const random = createRandom("damage");
  const letters = [...text.matchAll(/[a-y1-8]/gi)].map(({ index }) => index);
  for (const _ of range(0, 100)) {
    const at = letters[random.integer(letters.length)];
    expect(() => parseState(JSON.parse(`${text.slice(0, at)}9${text.slice(at + 1)}`))).toThrow(InputError);
  }
  for (const json of [null, [], {}, "state"]) expect(() => parseState(json)).toThrow(/not a noregret state/);
  expect(() => parseState({ ...JSON.parse(text), version: 4 })).toThrow(/Upgrade/);
  expect(() => parseState({ ...JSON.parse(text), parts: 3 })).toThrow(/"parts"/);
});

test("a blender and a state that are taken for each other are named as what they are", () => {
  const blender = createBlender({ experts: ["a", "b"] }).save();
  expect(() => parseState(blender)).toThrow(/is a saved blender/);
  expect(() => restoreBlender(again(daily(5)).state)).toThrow(/is the state of a daily job/);
});

// These files were written by format version 1, and stay as they are for good. Each has the rows that follow,
// with the forecasts and totals that the release which wrote it gave for them.
describe("a version 1 state opens whole", () => {
  const saved = JSON.parse(readFileSync(new URL("fixtures/state-v1.json", import.meta.url), "utf8"));
  test.each(saved)("$name", ({ state, next, forecasts, scored, meanLoss }) => {
    const dates = (name) => next[name]?.map((time) => new Date(time));
    const result = again({ ...next, time: dates("time"), cutoff: dates("cutoff") }, state);
    expectClose(vectors(result.forecasts), forecasts);
    expect(result.summary.scored).toBe(scored);
    expectClose(result.summary.meanLoss, meanLoss);
  });
});
