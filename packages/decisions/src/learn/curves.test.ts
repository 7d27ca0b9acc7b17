import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { learn } from "./spec.ts";

test.each([
  ["coin:0.3", "laplace"],
  ["dyadic-blocks", "coin:0.5"],
])("each point of the discounted curves of %s against %s is the result at that factor", (truth, belief) => {
  const at = (delta) => learn({ truth, belief, payoff: "guess", delta });
  const { delta, cost, meanTV, relativeEntropy } = at(0.9).curves.discounted;
  expect(delta.at(-1)).toBe(0.9);
  for (const [i, each] of delta.entries()) {
    const alone = at(each);
    expectClose(
      [cost.value[i], meanTV.value[i], relativeEntropy.value[i]],
      [alone.cost, alone.discountedTV, alone.discountedKL],
    );
    expect(cost.sharp[i]).toBeGreaterThanOrEqual(cost.value[i]);
  }
});

test.each(["exact", "simulation"])(
  "a mixture of copies of the truth has no error at all, by the method %s",
  (method) => {
    const belief = { type: "mixture", weights: [0.125, 0.875], components: ["coin:0.3", "coin:0.3"] };
    const { meanTV, relativeEntropy, cost } = learn({
      truth: "coin:0.3",
      belief,
      payoff: "brier",
      n: 300,
      method,
      runs: 5,
    });
    expect([meanTV, relativeEntropy, cost]).toEqual([0, 0, 0]);
  },
);

test.each([
  ["iid:0.7,0.3", "dirichlet:14,6"],
  ["iid:0.3,0.7", "dirichlet:6,14"],
])("%s costs exactly nothing while the prior %s cannot yet be outvoted", (truth, belief) => {
  const { value } = learn({ truth, belief, payoff: "guess", n: 9 }).curves.cost;
  expect(value.slice(0, 8)).toEqual(Array(8).fill(0));
  expectClose(value[8], (0.3 ** 8 * 0.4) / 9);
});
