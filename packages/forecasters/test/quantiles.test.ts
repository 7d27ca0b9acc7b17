import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, createBlender, forecastTable, RULE_NAMES, restoreBlender } from "../src/index.ts";
import { blendPart, joinParts, splitSeries } from "../src/internal.ts";
import { expectileOf } from "../src/intervals/as-quantile.ts";
import { LAYOUTS, LEVELS, laidOut, mapExperts, randomColumns, range, vectors } from "./tables.ts";

const ASKED = { level: [80], quantiles: [0.25], cost: [19, 1] };
const run = (columns, options) => blend(forecastTable(columns), { hindsight: false, ...ASKED, ...options });
const isRising = (values) => values.every((value, i) => Number.isFinite(value) && !(value < values[i - 1]));

/** Two experts who forecast the mean, 100, of outcomes that `draw` gives. */
function aroundMean(rows, draw) {
  const random = createRandom("mean");
  const near = () => range(0, rows).map(() => 100 + 0.3 * random.normal());
  return { outcomes: range(0, rows).map((t) => draw(random, t)), experts: { a: near(), b: near() } };
}

describe.each(Object.entries(LAYOUTS))("laid out as %s", (name, layout) => {
  const columns = laidOut(randomColumns(name, { gaps: 0.1 }), layout);
  const options = { timing: layout.timing, pool: layout.pool };

  test("the blend and its certificate are what they are without quantiles", () => {
    for (const rule of RULE_NAMES.filter((each) => each !== "aggregating")) {
      const [plain, calibrated] = [
        blend(forecastTable(columns), { ...options, rule, hindsight: false }),
        run(columns, { ...options, rule }),
      ];
      expect(calibrated.forecasts).toEqual(plain.forecasts);
      expect(calibrated.summary.certificate).toEqual(plain.summary.certificate);
      expect(vectors(calibrated.quantiles).every(isRising)).toBe(true);
    }
  });

  test("an outcome changes no quantile that was issued before it was known", () => {
    const before = vectors(run(columns, options).quantiles);
    const knows = layout.knowsInPanel ?? layout.knows;
    for (const changed of [3, 22, 41]) {
      const after = vectors(
        run({ ...columns, outcomes: columns.outcomes.with(changed, -7.5) }, options).quantiles,
      );
      const unaware = range(0, before.length).filter((row) => !knows(row, changed));
      expect(unaware.map((row) => after[row])).toEqual(unaware.map((row) => before[row]));
      expect(after).not.toEqual(before);
    }
  });
});

test("a blender that restarts at every step gives the quantiles and scores of the whole table", () => {
  const columns = randomColumns("doors");
  const whole = run(columns, { timing: { delay: 2 } });
  let blender = createBlender({ experts: Object.keys(columns.experts), ...ASKED });
  const issued = [];
  for (const row of range(0, 63)) {
    if (row >= 3) blender.learn(issued[row - 3].ticket, columns.outcomes[row - 3]);
    blender = restoreBlender(JSON.parse(JSON.stringify(blender.save())));
    if (row < 60) issued.push(blender.predict(mapExperts(columns, (list) => list[row]).experts));
  }
  expect(whole.summary.intervals.levels).toEqual([0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95]);
  expect(issued.map((each) => each.columns)).toEqual(
    vectors(whole.quantiles).map((q) => ({
      "blend_q0.25": q[2],
      "blend-lo-80": q[1],
      "blend-hi-80": q[5],
      decision: q[6],
    })),
  );
  expect(issued.flatMap(({ rough }, row) => (rough ? row : []))).toEqual([0, 1, 2]);
  expect([...whole.rough]).toEqual(issued.map(({ rough }) => Number(rough)));
  expect(whole.summary).toMatchObject(blender.calibration());
});

test("the unit does not matter", () => {
  const columns = randomColumns("unit");
  const { buffer } = run(columns).quantiles;
  for (const unit of [1e-30, 1e-9, 1e9]) {
    const scaled = (list) => list.map((value) => value * unit);
    const { quantiles } = run({ ...mapExperts(columns, scaled), outcomes: scaled(columns.outcomes) });
    expectClose([...quantiles.buffer], scaled([...buffer]), 1e-9);
  }
});

test("quantiles are finite and in order on degenerate and extreme input", () => {
  const values = [0, 0, 0, 1, -1, 5e-324, 1e-310, 1e-150, 1e60, -1e60];
  for (const seed of range(0, 40)) {
    const random = createRandom(`extreme ${seed}`);
    const some = range(0, 1 + (seed % 4)).map(() => values[Math.floor(random.uniform() * values.length)]);
    const column = () => range(0, 40).map(() => some[Math.floor(random.uniform() * some.length)]);
    for (const loss of ["square", "pinball:0.9", "expectile:0.1"]) {
      const result = run({ outcomes: column(), experts: { a: column(), b: column() } }, { loss });
      expect(vectors(result.quantiles).filter((each) => each.length === 0 || !isRising(each))).toEqual([]);
      const [{ observed, atLeast }] = result.summary.coverage;
      expect(observed).toBeGreaterThanOrEqual(atLeast);
    }
  }
});

test("counts get whole quantiles from 0 up, until an outcome shows that they are not counts", () => {
  const columns = mapExperts(
    aroundMean(300, (random) => Number(random.uniform() < 0.3)),
    (list) => list.map((x) => x - 99.7),
  );
  columns.outcomes[200] = 0.5;
  columns.outcomes[250] = -1;
  const rows = vectors(run(columns).quantiles);
  expect(
    rows
      .slice(1, 201)
      .flat()
      .every((q) => Number.isInteger(q) && q >= 0),
  ).toBe(true);
  expect(Math.min(...rows.slice(201, 251).flat())).toBe(0);
  expect(rows[201].every(Number.isInteger)).toBe(false);
  expect(Math.min(...rows.slice(251).flat())).toBeLessThan(0);
});

test("the limit on coverage holds of the outcomes that are scored, where others were learned", () => {
  const rows = range(0, 1000);
  const columns = aroundMean(rows.length, (random) => 100 + random.normal());
  const table = forecastTable({ ...columns, time: rows, cutoff: rows.map((t) => t - 1) });
  const vintages = rows.map((t) => [
    { asOf: t, value: table.outcomes[t] },
    { asOf: 2000, value: 200 },
  ]);
  const [first] = blend(table, { level: [80] }).summary.coverage;
  const [revised] = blend({ ...table, outcomes: table.outcomes.map(() => 200), vintages }, { level: [80] })
    .summary.coverage;
  expect(first.atLeast).toBeGreaterThan(0.7);
  expect(revised).toMatchObject({ observed: 0, atLeast: 0 });
});

test("the decision is the quantile at the critical ratio, and its cost is set against the blend's", () => {
  const columns = aroundMean(1500, (random) => 100 + 10 * random.normal());
  const { quantiles, forecasts, summary } = run(columns, { level: [], quantiles: [], cost: [9, 1] });
  const meanCost = (quantity) =>
    columns.outcomes.reduce((sum, y, row) => sum + Math.max(9 * (y - quantity(row)), quantity(row) - y), 0) /
    1500;
  expect(summary.intervals.levels).toEqual([0.1, 0.5, 0.9]);
  expectClose(
    summary.decision.meanCost,
    meanCost((row) => quantiles.value(row, 2)),
    1e-12,
  );
  expectClose(
    summary.decision.pointMeanCost,
    meanCost((row) => forecasts.value(row)),
    1e-12,
  );
  // The least possible is 10 times the density of the outcome at its 90% quantile, times its variance.
  expectClose(summary.decision.meanCost, 17.55, 0.06);
});

test("under auto, pinball and expectile loss reach their level from experts who forecast the mean", () => {
  const columns = aroundMean(1500, (random) => 100 + 10 * random.normal());
  const played = (loss, rule) =>
    blend(forecastTable(columns), { loss, rule, weights: true, hindsight: false });
  const late = ({ forecasts }) =>
    forecasts
      .values()
      .slice(500)
      .reduce((a, b) => a + b) / 1000;
  const quantile = played("pinball:0.9");
  expectClose(quantile.summary.belowBlend.observed, 0.9, 0.02);
  expectClose(late(quantile), 112.82, 0.01);
  expect(quantile.offsets.value(1400)).toBeGreaterThan(5);
  expect(quantile.summary.certificate.linearised).toBeLessThanOrEqual(quantile.summary.certificate.bound);
  // The standard normal's expectile at 0.9 is 0.8616.
  expectClose(late(played("expectile:0.9")), 108.62, 0.01);
  expect(played("pinball:0.9", "ml-poly").summary.belowBlend.observed).toBeLessThan(0.6);
});

test("an expectile balances the weighted distances on its two sides", () => {
  expectClose(expectileOf(Float64Array.of(0, 1), 0.8), 0.8, 1e-12);
  expectClose(expectileOf(Float64Array.of(1, 2, 9), 0.5), 4, 1e-12);
  expectClose(expectileOf(Float64Array.of(1, 2, 9), 0.1), 20 / 11, 1e-12);
});

test("blended quantiles start as they are, with lines between their levels, and are widened if too narrow", () => {
  const random = createRandom("narrow");
  const narrow = range(0, 1500).map(() => LEVELS.map((level) => 100 + level - 0.5));
  const columns = {
    outcomes: narrow.map(() => 100 + random.normal()),
    experts: { narrow },
    target: { kind: "quantiles", levels: LEVELS },
  };
  const { quantiles, summary } = blend(forecastTable(columns), { level: [60] });
  expectClose(quantiles.vector(0), [99.6, 99.7, 99.75, 100, 100.25, 100.3, 100.4], 1e-12);
  expect(blend(forecastTable(columns)).summary.coverage[1].observed).toBeLessThan(0.35);
  expect(summary.coverage.map(({ nominal }) => nominal)).toEqual([0.5, 0.6, 0.8]);
  for (const { nominal, observed } of summary.coverage)
    expect(Math.abs(observed - nominal)).toBeLessThan(0.04);
  expect(() => blend(forecastTable(columns), { level: [95] })).toThrow(/only run from 0.1 to 0.9/);
});

test("series that are blended apart and merged give the result of one run", () => {
  const table = forecastTable(laidOut(randomColumns("parts"), LAYOUTS.series));
  const options = { ...ASKED, separate: true, loss: "pinball:0.7" };
  const parts = [...splitSeries(table, 2)].map((part) => blendPart({ ...part, options }));
  const whole = blend(table, options);
  const merged = joinParts(table, whole.loss, parts);
  expect(parts).toHaveLength(2);
  for (const field of ["quantiles", "rough", "summary"]) expect(merged[field]).toEqual(whole[field]);
});

test.each([
  [{ level: [100] }, /`level` is in percent/],
  [{ level: [0] }, /`level` is in percent/],
  [{ level: [Number.NaN] }, /`level` is in percent/],
  [{ level: [0.9] }, /For 90%, write 90/],
  [{ level: 80 }, /must be a list/],
  [{ quantiles: [5] }, /below 1/],
  [{ cost: [0, 1] }, /two positive numbers/],
  [{ cost: [-1, -1] }, /two positive numbers/],
  [{ cost: [4] }, /two positive numbers/],
  [{ loss: "brier" }, /these are probabilities/],
])("%j is refused", (options, cause) => {
  expect(() => run({ outcomes: [1], experts: { a: [0.5] } }, options)).toThrow(cause);
});

test("experts who agreed at first and then part do not get intervals far wider than any error so far", () => {
  // The first errors are 10, which is 20 times the spread. Then the spread is 10 too.
  const apart = [0.5, 0.5, 10];
  const experts = { low: apart.map((by) => 100 - by), high: apart.map((by) => 100 + by) };
  const table = forecastTable({ outcomes: [110, 90, null], experts });
  const [low, , high] = blend(table, { rule: "mean", level: [80] }).quantiles.vector(2);
  expect((high - low) / 2).toBeGreaterThan(10);
  expect((high - low) / 2).toBeLessThan(30);
});
