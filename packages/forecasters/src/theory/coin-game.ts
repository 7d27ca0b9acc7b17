import { InputError, uniform } from "@noregret/core";
import { coverStrategy, coverValue } from "./cover.ts";
import { ExponentiatedGradient, egBound } from "./exponentiated-gradient.ts";
import type { Player } from "./game.ts";
import { followTheLeader } from "./leader.ts";
import { regretsOfPlayer } from "./regret-against.ts";
import { regretBounds } from "./regret-bounds.ts";

/** A game of heads and tails, as far as it has been played. Each list starts with the value after round 1. */
export interface CoinGame {
  rounds: number;
  /** True for heads. */
  tosses: readonly boolean[];
  players: {
    rule: "leader" | "mean" | "hedge" | "cover";
    regrets: number[];
    /** Its weight on heads in the coming round. Null once the game is over. */
    onHeads: number | null;
  }[];
  /** [cover] Against any rule, some tosses force this regret at that round. */
  lower: number[];
  /** [eg-bound] The regret that `hedge`, whose rate is tuned for the whole game, never exceeds at that round. */
  upper: number[];
}

/**
 * Plays four rules against `tosses` that someone chooses. One expert always says heads and the other always says
 * tails, and the one who is wrong loses 1.
 *
 * @example
 * coinGame(4, [true, false, true, false]).players[0].regrets; // following the leader: 0.5, 0.5, 1, 1
 */
export function coinGame(rounds: number, tosses: readonly boolean[]): CoinGame {
  const { rate } = regretBounds(rounds, 2);
  if (tosses.length > rounds)
    throw new InputError(`A game of ${rounds} rounds cannot have ${tosses.length} tosses.`);
  const losses = tosses.map((isHeads) => (isHeads ? [0, 1] : [1, 0]));
  const players: [CoinGame["players"][number]["rule"], Player][] = [
    ["leader", followTheLeader(2)],
    ["mean", { weights: uniform(2), update() {} }],
    ["hedge", new ExponentiatedGradient(2, rate)],
    ["cover", coverStrategy(rounds)],
  ];
  const soFar = Array.from({ length: rounds }, (_, round) => round + 1);
  return {
    rounds,
    tosses,
    players: players.map(([rule, player]) => {
      const regrets = [...regretsOfPlayer(() => player, losses)];
      return { rule, regrets, onHeads: tosses.length < rounds ? player.weights[0] : null };
    }),
    lower: soFar.map(coverValue),
    upper: soFar.map((played) => egBound({ rounds: played, experts: 2, gradientBound: 0.5 }, rate)),
  };
}
