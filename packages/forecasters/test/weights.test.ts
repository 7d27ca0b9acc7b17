import { expectClose } from "@noregret/tooling/testing";
import { describe, expect, test } from "vitest";
import { blend, forecastTable, mean, mixture, mlPoly, resolveLoss } from "../src/index.ts";
import { autoRecipe, build } from "../src/internal.ts";
import { LEVELS, METHODS, mapExperts, problemsFor, randomColumns, range, vectors } from "./tables.ts";

// A result's `offsets` are whatever its weights leave of the blend, so nothing here may use them to check the weights.

const run = (columns, options) => blend(forecastTable(columns), { weights: true, ...options });

/** The forecasts of a row, weighted. */
function weighted(columns, row, weights) {
  const given = Object.values(columns.experts).map((list) => list[row] && [list[row]].flat());
  return (given.find(Boolean) ?? []).map((_, d) =>
    given.reduce((sum, x, k) => sum + weights[k] * (x?.[d] ?? 0), 0),
  );
}

function expectWeightsToReproduce(columns, options) {
  const { forecasts, weights, offsets } = run(columns, options);
  const reproduced = vectors(weights).map((each, row) => weighted(columns, row, each));
  expectClose(reproduced, vectors(forecasts), 1e-12, 1e-15);
  expect(offsets).toBeUndefined();
}

/** A rule that ranks the experts at each level or class has one set of weights only if they rank alike at all. */
function inParallel(columns) {
  const spread = (x) => x && LEVELS.map((level) => x[2] + 4 * (level - 0.5));
  return mapExperts(columns, (list) => list.map(spread));
}

/** The default without the parts that add an offset on purpose, which are checked below. */
function withoutOffsets({ of, ...recipe }) {
  if (recipe.use === "quantile" || recipe.use === "expectile") return withoutOffsets(of[0]);
  return { ...recipe, of: of?.filter(({ name }) => name !== "step regression").map(withoutOffsets) };
}
const linearAuto = (loss) => ({
  rule: { name: "linear", learner: build(withoutOffsets(autoRecipe(loss, false))) },
});

test.each(METHODS)("the weights alone reproduce each blend: %s", (_, method) => {
  const ranks = method.rule === "auto" || method.rule === "median";
  for (const { kind, loss } of problemsFor(method)) {
    if (method.rule === "aggregating" && loss === "brier") continue;
    // With two classes, whoever is in the middle for one is so for the other.
    const given = randomColumns(loss, { kind: ranks && kind === "classes" ? "binary" : kind, gaps: 0.3 });
    const twoClasses = {
      ...mapExperts(given, (list) => list.map((p) => p && [1 - p, p])),
      target: { kind, classes: ["no", "yes"] },
    };
    const columns =
      (ranks && { quantiles: () => inParallel(given), classes: () => twoClasses }[kind]?.()) || given;
    const options = method.rule === "auto" ? linearAuto(resolveLoss(loss, columns.target)) : method;
    expectWeightsToReproduce(columns, { ...options, loss });
  }
});

describe("that check fails", () => {
  const columns = randomColumns("false", { gaps: 0.3 });

  test("for a learner that reports equal weights, though they are valid and its offsets make up the rest", () => {
    const learner = (setting) => ({
      ...mixture(mlPoly)(setting),
      weights: mean(setting.member("mean")).weights,
    });
    const options = { rule: { name: "false", learner } };
    const { forecasts, weights, offsets } = run(columns, options);
    expectClose(weighted(columns, 40, weights.vector(40))[0] + offsets.value(40), forecasts.value(40));
    expect(() => expectWeightsToReproduce(columns, options)).toThrow();
  });

  test("for weights that are a millionth off", () => {
    const learner = (setting) => {
      const inner = mixture(mlPoly)(setting);
      return { ...inner, weights: (round, into, share) => inner.weights(round, into, share * (1 + 1e-6)) };
    };
    expect(() => expectWeightsToReproduce(columns, { rule: { name: "false", learner } })).toThrow();
  });
});

test("what the weights leave of the default's blend is its correction", () => {
  const columns = randomColumns("intercept", { rows: 80 });
  const biased = { ...columns, outcomes: columns.outcomes.map((y) => y + 3) };
  const [corrected, plain] = [true, false].map((correct) => run(biased, { correct }));
  expect(corrected.weights).toEqual(plain.weights);
  expect(plain.offsets).toBeUndefined();
  expectClose(
    corrected.offsets.values(),
    range(0, 80).map((row) => corrected.forecasts.value(row) - plain.forecasts.value(row)),
    1e-9,
    1e-9,
  );
});

test.each(["binary", "classes"])(
  "under Brier loss, the aggregating algorithm has Bayes' weights: %s",
  (kind) => {
    const columns = randomColumns("bayes", { kind });
    const loss = resolveLoss("brier", columns.target);
    const { weights } = run(columns, { rule: "aggregating", loss });
    const masses = Object.values(columns.experts).map(() => 1);
    for (const [row, outcome] of columns.outcomes.entries()) {
      const total = masses.reduce((a, b) => a + b);
      expectClose(
        weights.vector(row),
        masses.map((mass) => mass / total),
        1e-9,
      );
      for (const [k, list] of Object.values(columns.experts).entries())
        masses[k] *= Math.exp(-loss.value(Float64Array.from([list[row]].flat()), 0, outcome));
    }
  },
);

test.each(["quantile", "expectile"])(
  "the move to the %s leaves the weights of the blend that it starts from",
  (use) => {
    const columns = randomColumns(use);
    const inner = { use: "ml-poly" };
    const [moved, plain] = [{ use, with: { tau: 0.8 }, of: [inner] }, inner].map((recipe) =>
      run(columns, { rule: { name: use, learner: build(recipe) }, loss: "pinball:0.8" }),
    );
    expect(moved.weights).toEqual(plain.weights);
    expect(moved.forecasts).not.toEqual(plain.forecasts);
  },
);
