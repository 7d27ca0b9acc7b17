import { InputError, LimitError } from "@noregret/core";
import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import {
  ExponentiatedGradient,
  exponentialWeights,
  fairCoins,
  median,
  mixture,
  mlPoly,
  playAdversaries,
  RULE_NAMES,
  regretAgainst,
  regretBounds,
} from "../index.ts";

const size = { rounds: 60, experts: 4 };
const coins = fairCoins({ ...size, seed: 1 });

test.each([...RULE_NAMES, "leader"])("%s cannot beat the lower bounds", (rule) => {
  const { adversaries } = playAdversaries({ ...size, rule, runs: 60 });
  for (const { lower, meanRegret, standardError } of adversaries.slice(0, 3)) {
    expect(meanRegret + 4 * standardError).toBeGreaterThan(lower);
  }
  const [fair] = adversaries;
  expect(fair.lower).toBe(regretBounds(size.rounds, size.experts).lower.binomial);
  expect(fair.standardError).toBeLessThan(fair.lower / 4);
});

test("exponential weights at the bound's rate stay under the upper bound in every game", () => {
  const eta = regretBounds(size.rounds, size.experts).rate;
  const { adversaries, curve } = playAdversaries({ ...size, rule: "hedge", eta, runs: 100 });
  for (const { worst, upper } of adversaries) expect(worst).toBeLessThanOrEqual(upper);
  expect(curve.at(-1)).toMatchObject({ rounds: size.rounds, meanRegret: adversaries[0].meanRegret });
});

test.each([2, 5])(
  "among %i experts, alternating defeats the leader, and a perfect expert the mean",
  (experts) => {
    const regrets = (rule) => {
      const { adversaries } = playAdversaries({ rounds: 100, experts, rule, runs: 2 });
      return Object.fromEntries(adversaries.map(({ adversary, meanRegret }) => [adversary, meanRegret]));
    };
    // The leader loses its share of the first 1/2 and then every round. The first camp loses 49.5.
    const first = (0.5 * Math.ceil(experts / 2)) / experts;
    expectClose(regrets("leader").alternating, first + 99 - 49.5);
    expectClose(regrets("leader")["perfect-expert"], 1 - 1 / experts);
    expectClose(regrets("mean")["perfect-expert"], 100 * (1 - 1 / experts));
  },
);

test("the mean and its standard error are those of the games, which the seed fixes", () => {
  const [fair] = playAdversaries({ ...size, rule: "mean", runs: 2, seed: 5 }).adversaries;
  const [a, b] = [0, 1].map((run) =>
    regretAgainst("mean", fairCoins({ ...size, seed: `5 fair-coins ${run}` })),
  );
  expectClose(
    [fair.meanRegret, fair.standardError, fair.worst],
    [(a + b) / 2, Math.abs(a - b) / 2, Math.max(a, b)],
  );
});

test("a rule has one regret as a player, a factory, a started rule, a learner and a name", () => {
  const hedge = regretAgainst(new ExponentiatedGradient(size.experts, 0.3), coins);
  expectClose(regretAgainst(exponentialWeights({ eta: 0.3 }), coins), hedge, 1e-12);
  const losses = [...coins].map((round, t) => round.map((loss, k) => 0.1 + loss / (2 + ((t + k) % 3))));
  const regret = regretAgainst(mlPoly, losses);
  const others = [mlPoly(new Float64Array(4).fill(1)), { name: "mine", learner: mixture(mlPoly) }, "ml-poly"];
  for (const contestant of others) expectClose(regretAgainst(contestant, losses), regret, 1e-9);
});

test.each([[null], [{}], [median], [exponentialWeights], ["best"]])(
  "what is not a rule is refused (%#)",
  (contestant) => {
    expect(() => regretAgainst(contestant, coins)).toThrow(InputError);
  },
);

test("what cannot be played is refused at once", () => {
  expect(() => regretAgainst("mean", [[0, -1]])).toThrow("from 0 to 1");
  expect(() => playAdversaries({ ...size, rule: "leader", eta: 1 })).toThrow("has no `eta`");
  expect(() => playAdversaries({ ...size, runs: 1 })).toThrow(InputError);
  expect(() => playAdversaries({ ...size, runs: 1e9 })).toThrow(LimitError);
  expect(() => playAdversaries({ rounds: 1e9, experts: 2 })).toThrow(LimitError);
});
