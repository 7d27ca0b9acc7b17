import { expect, test } from "vitest";
import { blend, forecastTable, RULE_NAMES, resume } from "../src/index.ts";
import { LEVELS, pick, randomColumns, range, vectors } from "./tables.ts";

const dwindling = (outcomes) =>
  forecastTable({ outcomes, experts: { a: [-1, -2, -2, -2], b: [-3, -4, -4, -4] } });

test("the default stops at 0 while a series has had outcomes and never a negative one, unless a minimum is set", () => {
  const signs = (outcomes, options) => blend(dwindling(outcomes), options).forecasts.values().map(Math.sign);
  expect(signs([0, 0, 0, null])).toEqual([-1, 0, 0, 0]);
  expect(signs([0, 0, -5, null])).toEqual([-1, 0, 0, -1]);
  expect(signs([0, 0, 0, null], { min: -9 })).toEqual([-1, -1, -1, -1]);
  expect(signs([0, 0, 0, null], { rule: "mean" })).toEqual([-1, -1, -1, -1]);
});

test.each(RULE_NAMES.filter((rule) => rule !== "aggregating"))(
  "min and max bound the blend, its quantiles and the decision: %s",
  (rule) => {
    const table = forecastTable(randomColumns("bounds"));
    const { forecasts, quantiles, summary } = blend(table, {
      rule,
      min: 45,
      max: 55.5,
      level: [95],
      cost: [4, 1],
    });
    for (const { buffer } of [forecasts, quantiles])
      expect([Math.min(...buffer), Math.max(...buffer)]).toEqual([45, 55.5]);
    expect(summary.bounds).toEqual({ min: 45, max: 55.5 });
    expect(summary.coverage[0].observed).toBeGreaterThanOrEqual(summary.coverage[0].atLeast);
  },
);

test("blended quantiles are bounded level by level, and class probabilities not at all", () => {
  const { forecasts } = blend(forecastTable(randomColumns("levels", { kind: "quantiles" })), { max: 50 });
  expect(vectors(forecasts)[8]).toEqual(LEVELS.map(() => 50));
  expect(() => blend(forecastTable(randomColumns("classes", { kind: "classes" })), { max: 0.9 })).toThrow(
    /add up to 1/,
  );
  expect(() => blend(dwindling([0, 0, 0, 0]), { min: 2, max: 1 })).toThrow(/is above/);
});

test("a state without stages can take up a bound, and then remembers it", () => {
  const columns = { ...randomColumns("state", { rows: 60 }), time: range(0, 60) };
  const [first, second, third] = [0, 20, 40].map((from) =>
    forecastTable(pick(columns, range(from, from + 20))),
  );
  const { state } = resume(first, undefined, { rule: "mean", timing: { delay: 9 } });
  const [bounded, loose] = [{ max: 50 }, { max: 1000 }].map((options) => resume(second, state, options));
  expect(Math.max(...resume(third, bounded.state).forecasts.values())).toBe(50);
  expect(loose.summary.certificate).toEqual(resume(second, state).summary.certificate);
});
