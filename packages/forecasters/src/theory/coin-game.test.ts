import { expectClose } from "@noregret/tooling/testing";
import { expect, test } from "vitest";
import { coinGame } from "./coin-game.ts";

const ROUNDS = 8;
const games = Array.from({ length: 2 ** ROUNDS }, (_, bits) =>
  coinGame(
    ROUNDS,
    Array.from({ length: ROUNDS }, (_, round) => Boolean((bits >> round) & 1)),
  ),
);
const [{ lower, upper }] = games;

test("over all tosses, every rule's mean regret at each round is the lower bound", () => {
  for (let player = 0; player < 4; player++) {
    const means = lower.map(
      (_, t) => games.reduce((sum, game) => sum + game.players[player].regrets[t], 0) / games.length,
    );
    expectClose(means, lower);
  }
});

test("hedge stays under the upper bound, and Cover's strategy always ends on the lower one", () => {
  for (const {
    players: [, , hedge, cover],
  } of games) {
    expect(hedge.regrets.every((regret, t) => regret <= upper[t])).toBe(true);
    expectClose(cover.regrets.at(-1), lower.at(-1));
  }
  expectClose(upper.at(-1), Math.sqrt((ROUNDS * Math.LN2) / 2));
});

test("a game in progress says how each rule will bet, and a game cannot run over", () => {
  const [leader, mean] = coinGame(10, [true, false, true]).players;
  expect([leader, mean]).toEqual([
    { rule: "leader", regrets: [0.5, 0.5, 1], onHeads: 1 },
    { rule: "mean", regrets: [0.5, 0, 0.5], onHeads: 0.5 },
  ]);
  expect(() => coinGame(1, [true, true])).toThrow("cannot have 2 tosses");
});
