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
