import { describe, expect, test } from "vitest";
import { blend, forecastTable, parseState, resume } from "../src/index.ts";
import { loadCheckpoint, memoryReader } from "../src/state/checkpoint.ts";
import { JsonStore } from "../src/state/saved-state.ts";
import { day, LAYOUTS, laidOut, pick, randomColumns, range, vectors } from "./tables.ts";

const ASKED = { level: [80], cost: [3, 1] };
const stored = (state) => parseState(JSON.parse(JSON.stringify(state)));
const daily = (seed, rows = 60) => ({ ...randomColumns(seed, { rows }), time: range(0, rows).map(day) });
const goOn = (columns, from, to, last, options) =>
  resume(forecastTable(pick(columns, range(from, to))), last && stored(last.state), options);

describe.each(["auto", "ml-poly"])(
  "under %s, a run in pieces gives the quantiles and scores of an unbroken one",
  (rule) => {
    test.each(Object.entries(LAYOUTS).filter(([name]) => name !== "rows"))("%s", (name, layout) => {
      const columns = laidOut(randomColumns(name, { rows: 100 }), layout);
      const options = { ...ASKED, rule, loss: "pinball:0.6", timing: layout.timing, pool: layout.pool };
      const whole = blend(forecastTable(columns), options);
      const runs = [];
      for (const from of [0, 20, 40, 60, 80])
        runs.push(goOn(columns, from, from + 20, runs.at(-1), from === 0 ? options : {}));
      expect(runs.flatMap(({ quantiles }) => vectors(quantiles))).toEqual(vectors(whole.quantiles));
      expect(runs.flatMap(({ rough }) => [...rough])).toEqual([...whole.rough]);
      for (const field of ["coverage", "decision", "belowBlend"])
        expect(runs[4].summary[field]).toEqual(whole.summary[field]);
    });
  },
);

test("quantiles can be started on a state, changed and stopped, and the blend never notices", () => {
  const columns = daily("levels", 100);
  const asked = [{}, { level: [80] }, { level: [80, 95] }, { level: [95] }, { level: [] }];
  const runs = [];
  for (const [i, options] of asked.entries())
    runs.push(goOn(columns, 20 * i, 20 * i + 20, runs.at(-1), options));
  expect(runs.flatMap(({ forecasts }) => forecasts.values())).toEqual(
    blend(forecastTable(columns)).forecasts.values(),
  );
  // A new level is calibrated on the whole log.
  expect(
    runs.map(({ summary }) => summary.coverage?.map(({ nominal, rounds }) => `${nominal}: ${rounds}`)),
  ).toEqual([undefined, ["0.8: 40"], ["0.8: 60", "0.95: 60"], ["0.95: 80"], undefined]);
  expect(vectors(runs[3].quantiles)).toEqual(
    vectors(blend(forecastTable(columns), asked[3]).quantiles).slice(60, 80),
  );
  expect(runs.slice(1, 4).every(({ quantiles }) => quantiles.buffer.every(Number.isFinite))).toBe(true);
});

test("after a correction, new quantiles are an unbroken run's, and coverage is of those that were issued", () => {
  const columns = daily("typo");
  const first = goOn({ ...columns, outcomes: columns.outcomes.with(45, 5000) }, 0, 50, undefined, ASKED);
  const second = goOn(columns, 0, 60, first);
  expect(vectors(second.quantiles).slice(50)).toEqual(
    vectors(blend(forecastTable(columns), ASKED).quantiles).slice(50),
  );
  const issued = [...vectors(first.quantiles), ...vectors(second.quantiles).slice(50)];
  const held = issued.filter((q, row) => q[0] <= columns.outcomes[row] && columns.outcomes[row] <= q[4]);
  const cost = issued.reduce(
    (sum, q, row) => sum + Math.max(3 * (columns.outcomes[row] - q[3]), q[3] - columns.outcomes[row]),
    0,
  );
  expect(second.summary.coverage[0].observed).toBe(held.length / 60);
  expect(second.summary.decision.meanCost).toBeCloseTo(cost / 60, 9);
});

test("a forecast of an earlier run is carried with its quantiles", () => {
  const columns = daily("carried");
  const waiting = { ...columns, outcomes: columns.outcomes.with(29, null) };
  const first = goOn(waiting, 0, 30, undefined, ASKED);
  expect(goOn(waiting, 30, 31, first).carried).toMatchObject([
    { quantiles: first.quantiles.vector(29), rough: false },
  ]);
});

test("the memory of a short series takes little room, and that of a long one stops growing", () => {
  const columns = daily("size", 1500);
  const size = (rows) => {
    const store = new JsonStore(goOn(columns, 0, rows, undefined, ASKED).state);
    return memoryReader(store, loadCheckpoint(store, rows))(0).memory.own.length;
  };
  expect(size(30)).toBeLessThan(size(1100) / 8);
  expect(size(1500)).toBe(size(1100));
});
