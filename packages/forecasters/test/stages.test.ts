import { readFileSync } from "node:fs";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, createBlender, forecastTable, parseState, restoreBlender, resume } from "../src/index.ts";
import { seriesShare } from "../src/internal.ts";
import { loadHead } from "../src/state/head.ts";
import { JsonStore } from "../src/state/saved-state.ts";
import { day, LAYOUTS, laidOut, mapExperts, pick, randomColumns, range, vectors } from "./tables.ts";

const guide = readFileSync(new URL("../../../CONTRIBUTING.md", import.meta.url), "utf8");
const debias = new Function(`return ${/^const debias = (.*?^\});/ms.exec(guide)[1]}`)();

/** Moves every blend of an issue to their mean plus the row's further column, so it depends on all the other rows. */
const flatten = () => ({
  predict({ rows, blends, table }) {
    const mean = rows.reduce((total, row) => total + blends[row], 0) / rows.length;
    for (const row of rows) blends[row] = mean + (table.extra?.values[row] ?? 0);
  },
});
const shift = (by) => () => ({
  predict({ rows, blends }) {
    for (const row of rows) blends[row] += by;
  },
});
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** 20 issues of 3 steps for 2 series, which overlap, so that rows are pending at every checkpoint. */
const panel = {
  ...randomColumns("stages", { rows: 120 }),
  series: range(0, 120).map((row) => (row % 6 < 3 ? "north" : "south")),
  cutoff: range(0, 120).map((row) => day(Math.floor(row / 6))),
  time: range(0, 120).map((row) => day(Math.floor(row / 6) + 1 + (row % 3))),
};
const price = range(0, 120).map((row) => row % 7);
const part = (rows) =>
  forecastTable({ ...pick(panel, rows), extra: { price: rows.map((row) => price[row]) } });

test("the stage that CONTRIBUTING shows takes away the mean error", () => {
  const table = forecastTable({ outcomes: [14, 16, null], experts: { a: [9, 9, 9], b: [11, 11, 11] } });
  const { forecasts, offsets } = blend(table, { rule: "mean", stages: { debias }, weights: true });
  expectClose(forecasts.values(), [10, 12, 10 + 10 / 3]);
  expectClose(offsets.values(), [0, 2, 10 / 3]);
});

describe.each(["auto", "ml-poly"])("after %s", (rule) => {
  const table = part(range(0, 120));

  test("a stage is given every step of every series at once, with keys and further columns but no outcomes", () => {
    const seen = [];
    const spy = () => ({
      predict: ({ rows, table, stepOf }) => seen.push({ rows: [...rows], steps: rows.map(stepOf), table }),
    });
    const { forecasts, summary } = blend(table, { rule, stages: { spy } });
    expect(seen.map(({ rows }) => rows)).toEqual(range(0, 20).map((i) => range(6 * i, 6 * i + 6)));
    expect(seen[5].steps).toEqual([1, 2, 3, 1, 2, 3]);
    expect(seen[0].table).toMatchObject({ series: { keys: table.series.keys }, extra: table.extra });
    expect(seen[0].table).not.toHaveProperty("outcomes");
    const alone = blend(table, { rule });
    expect([forecasts, summary]).toEqual([alone.forecasts, alone.summary]);
    expect(seriesShare(table, { rule, stages: { spy } })).toBe(true);
  });

  test("nothing flows back to the blend, and intervals are calibrated around the last stage", () => {
    const [plain, moved] = [{}, { up: shift(3), again: shift(4) }].map((stages) =>
      blend(table, { rule, stages, weights: true, level: [80] }),
    );
    expect(moved.weights).toEqual(plain.weights);
    expectClose(
      moved.forecasts.values(),
      plain.forecasts.values().map((value) => value + 7),
    );
    expectClose(moved.quantiles.value(0, 1), plain.quantiles.value(0, 1) + 7);
  });

  test("the harm that a stage does is measured, and added to the bound", () => {
    const [plain, harmed] = [{}, { up: shift(100) }].map(
      (stages) => blend(table, { rule, stages, correct: false }).summary.certificate,
    );
    expect(harmed.regret).toBeGreaterThan(10 * plain.bound);
    expect(harmed.regret).toBeLessThanOrEqual(harmed.bound);
    expectClose(harmed.bound - harmed.measured, plain.bound - (plain.measured ?? 0));
    expect(harmed).not.toHaveProperty("replayed");
  });

  test("stages survive a saved state, with their memory, their tickets and the further columns", () => {
    const options = { rule, stages: { debias, flatten }, level: [80], hindsight: false };
    const whole = blend(table, options);
    let last = {};
    for (const issue of range(0, 20)) {
      const rows = range(6 * issue, 6 * issue + 6);
      last = resume(part(rows), last.state && parseState(throughJson(last.state)), options);
      expectClose(
        last.forecasts.values(),
        rows.map((row) => whole.forecasts.value(row)),
        1e-12,
      );
      expectClose(
        vectors(last.quantiles),
        rows.map((row) => whole.quantiles.vector(row)),
        1e-12,
      );
    }
    const figures = ({ summary }) => [
      summary.meanLoss,
      summary.certificate.bound,
      summary.certificate.measured,
    ];
    expectClose(figures(last), figures(whole));
    expect(last.summary.certificate).not.toHaveProperty("replayed");
  });

  test("a blender that restarts at every step runs them as a whole table does", () => {
    const columns = randomColumns("blender", { rows: 20 });
    const options = { rule, stages: { debias }, level: [80] };
    const whole = blend(forecastTable(columns), { ...options, timing: { delay: 2 } });
    let blender = createBlender({ ...options, experts: Object.keys(columns.experts) });
    const tickets = [];
    for (const row of range(0, 23)) {
      blender = restoreBlender(throughJson(blender.save()), { stages: { debias } });
      if (row >= 3) blender.learn(tickets[row - 3], columns.outcomes[row - 3]);
      if (row >= 20) continue;
      const {
        forecast,
        columns: ends,
        ticket,
      } = blender.predict(mapExperts(columns, (list) => list[row]).experts);
      expect([forecast, ends["blend-hi-80"]]).toEqual([
        whole.forecasts.value(row),
        whole.quantiles.value(row, 2),
      ]);
      tickets.push(throughJson(ticket));
    }
    expect(blender.certificate()).toEqual({ ...whole.summary.certificate, regret: null });
  });
});

test.each(Object.entries(LAYOUTS))(
  "no stage can use an outcome that was unknown at the issue: %s",
  (name, layout) => {
    const columns = laidOut(randomColumns(name, { rows: 40 }), layout);
    const options = { stages: { debias, flatten }, timing: layout.timing, pool: layout.pool };
    const knows = layout.knowsInPanel ?? layout.knows;
    const [row, before] = [26, blend(forecastTable(columns), options)];
    const changed = (isChanged) =>
      blend(
        forecastTable({ ...columns, outcomes: columns.outcomes.map((y, j) => (isChanged(j) ? y + 9 : y)) }),
        options,
      );
    expect(changed((j) => !knows(row, j)).forecasts.value(row)).toBe(before.forecasts.value(row));
    expect(changed((j) => knows(row, j)).forecasts.value(row)).not.toBe(before.forecasts.value(row));
  },
);

test("a state keeps the stages that it began with", () => {
  const [first, second] = [range(0, 60), range(60, 120)].map(part);
  const { state } = resume(first, undefined, { stages: { debias } });
  expect(loadHead(new JsonStore(state)).recipe.stages).toMatchObject([
    { use: "bound" },
    { use: "correct" },
    { use: "own", name: "debias" },
  ]);
  expect(() => resume(second, state)).toThrow(/made with .*"debias", but this run has no /);
  expect(() => resume(second, resume(first, undefined).state, { stages: { debias } })).toThrow(
    /made with no /,
  );
});

test("a state keeps the keys of a series that is missing today, and blends a row again if a further column changes", () => {
  const table = (store, promotion) =>
    forecastTable({
      series: { store, item: store.map(() => "tea / 1kg") },
      time: store.map(() => 1),
      outcomes: store.map(() => null),
      experts: { a: store.map(() => 10) },
      extra: { promotion },
    });
  const stages = { flatten };
  const { state } = resume(table(["north / east", "south"], [0, 0]), undefined, { stages });
  const next = resume(table(["south"], [5]), parseState(throughJson(state)), { stages });
  expect(next.forecasts.values()).toEqual([15]);
  expect(loadHead(new JsonStore(next.state)).shape.series.keys).toEqual([
    { name: "store", values: ["north / east", "south"] },
    { name: "item", values: ["tea / 1kg", "tea / 1kg"] },
  ]);
});

test("a blend that cannot be scored is an error that names the row", () => {
  const table = forecastTable({ outcomes: [1, 0], experts: { a: [0.2, 0.7] } });
  expect(() => blend(table, { stages: { lost: shift(Number.NaN) } })).toThrow(
    "Row 1: a stage made the blend NaN",
  );
  expect(() => blend(table, { loss: "brier", stages: { up: shift(0.5) } })).toThrow(
    "Row 2: a stage made the blend 1.2",
  );
});
