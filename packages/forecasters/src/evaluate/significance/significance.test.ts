import { createRandom } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { blend, forecastTable, significance } from "../../index.ts";
import { mergeRivalLosses, rivalLosses, testGain, testRivals } from "../../internal.ts";

const random = createRandom("significance");
const times = (length, make) => Array.from({ length }, (_, t) => make(t));
const around = (outcomes, noise) => outcomes.map((y) => y + noise * random.normal());
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

function tested(columns, options = { rule: "ml-poly" }) {
  const table = forecastTable(columns);
  const result = blend(table, options);
  return { table, result, ...result.summary, tests: significance(table, result) };
}

const outcomes = times(300, () => 10 * random.normal());
const experts = { poor: around(outcomes, 6), good: around(outcomes, 1), fair: around(outcomes, 3) };

test("the differences are those of the summary's mean losses, and clear gaps get a verdict", () => {
  const compared = {
    oracle: around(outcomes, 0.1),
    partial: around(outcomes, 9).map((x, t) => (t % 3 ? x : null)),
  };
  const { tests, meanLoss, baselines, compared: scores } = tested({ outcomes, experts, compared });
  expect(tests.mean).toMatchObject({
    verdict: "better",
    rounds: 300,
    issues: 300,
    hindsight: false,
  });
  expectClose(tests.mean.difference, meanLoss - baselines.mean);
  expect(tests.bestExpert).toMatchObject({ name: "good", hindsight: true });
  expectClose(tests.bestExpert.difference, meanLoss - baselines.bestExpert);
  expect(tests.compared).toMatchObject([
    { name: "oracle", verdict: "worse" },
    { name: "partial", verdict: "better", rounds: 200, issues: 200 },
  ]);
  expectClose(tests.compared[1].difference, scores[1].blendMeanLoss - scores[1].meanLoss);
});

test("rounding is not taken for skill, even far from zero", () => {
  const shift = (column) => column.map((x) => x + 1e9);
  const far = { a: shift(experts.poor), b: shift(experts.good), c: shift(experts.fair) };
  const { tests } = tested({ outcomes: shift(outcomes), experts: far }, { rule: "mean" });
  expect(tests.mean).toMatchObject({ difference: 0, verdict: "undecided", reason: "identical" });
  const twins = tested({ outcomes: shift(outcomes), experts: { a: far.b, b: far.b, c: far.b } }, {}).tests;
  expect([twins.mean.reason, twins.bestExpert.reason]).toEqual(["identical", "identical"]);
});

test("copies of a series add rows but no evidence", () => {
  const time = times(300, (t) => t);
  const thrice = (column) => [...column, ...column, ...column];
  const copies = tested({
    outcomes: thrice(outcomes),
    experts: Object.fromEntries(Object.entries(experts).map(([name, column]) => [name, thrice(column)])),
    time: thrice(time),
    series: times(900, (row) => `s${Math.floor(row / 300)}`),
  });
  expect(copies.tests.mean).toMatchObject({ rounds: 900, issues: 300 });
  expectClose(copies.tests.mean.interval, tested({ outcomes, experts, time }).tests.mean.interval);
});

test("the losses of an issue time are summed, and a delay is allowed for", () => {
  const { tests, result } = tested(
    { outcomes, experts },
    { rule: "ml-poly", timing: { block: 7, delay: 5 } },
  );
  const sums = (forecast) =>
    times(43, (issue) =>
      outcomes
        .slice(7 * issue, 7 + 7 * issue)
        .reduce((sum, y, i) => sum + (forecast(7 * issue + i) - y) ** 2, 0),
    );
  const evidence = {
    rounds: 300,
    blend: sums((t) => result.forecasts.value(t)),
    rival: sums((t) => mean(Object.values(experts).map((column) => column[t]))),
  };
  expect(tests.mean.issues).toBe(43);
  expectClose(tests.mean.interval, testGain(evidence, 5).interval);
});

test("with gaps, neither easy rounds nor one lucky forecast make the best expert", () => {
  const noise = (t) => (t % 3 ? 1 : 30);
  const forecast = (skill) => outcomes.map((y, t) => y + skill * noise(t) * random.normal());
  const gappy = {
    shirker: forecast(3).map((x, t) => (noise(t) > 1 ? null : x)),
    lucky: outcomes.map((y, t) => (t === 100 ? y : null)),
    steady: forecast(1),
    weak: forecast(3),
  };
  expect(tested({ outcomes, experts: gappy }).tests.bestExpert.name).toBe("steady");
});

test("crossed quantiles are scored sorted, as the blend scores them", () => {
  const quantiles = (noise) => outcomes.map((y) => times(3, () => y + noise * random.normal()));
  const target = { kind: "quantiles", levels: [0.1, 0.5, 0.9] };
  const { tests, meanLoss, baselines } = tested({
    outcomes,
    target,
    experts: { a: quantiles(1), b: quantiles(4) },
  });
  expectClose(tests.mean.difference, meanLoss - baselines.mean);
  expectClose(tests.bestExpert.difference, meanLoss - baselines.bestExpert);
});

test("an infinite loss gives no interval and no NaN", () => {
  const columns = {
    outcomes: times(20, () => 1),
    experts: { a: times(20, () => 0.6) },
    compared: { sure: times(20, (t) => t / 20) },
  };
  const { table, result, tests } = tested(columns, { loss: "log" });
  expect(tests.compared[0]).toMatchObject({ difference: -Infinity, interval: null, reason: "infinite-loss" });
  expect(testRivals(rivalLosses(table, result))).toEqual(tests);
});

test("with nothing scored there is nothing to test", () => {
  const { tests } = tested({ outcomes: [null], experts: { a: [1], b: [2] } });
  expect(tests).toMatchObject({
    mean: { rounds: 0, difference: null, verdict: "undecided" },
    bestExpert: null,
  });
  expect(testRivals(mergeRivalLosses([]))).toEqual(tests);
});

test("tables with different series, times and column orders merge to the test of their union", () => {
  const part = (from, to, names) => ({
    outcomes: outcomes.slice(from, to),
    experts: Object.fromEntries(names.map((name) => [name, experts[name].slice(from, to)])),
    time: times(to - from, (i) => (from + i < 180 ? from + i : from + i - 90)),
    series: times(to - from, (i) => (from + i < 180 ? "north" : "south")),
  });
  const parts = [part(0, 180, ["poor", "good", "fair"]), part(180, 300, ["fair", "poor", "good"])].map(
    (columns) => {
      const { table, result } = tested(columns);
      return JSON.parse(JSON.stringify(rivalLosses(table, result)));
    },
  );
  const merged = testRivals(mergeRivalLosses(parts));
  const whole = tested(part(0, 300, ["poor", "good", "fair"])).tests;
  for (const rival of ["mean", "median", "bestExpert"]) {
    const { name, rounds, verdict, interval } = whole[rival];
    expect(merged[rival]).toMatchObject({ name, rounds, verdict, issues: 210 });
    expectClose(merged[rival].interval, interval);
  }
});
