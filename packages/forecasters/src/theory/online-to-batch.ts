import { InputError, LimitError, uniform } from "@noregret/core";
import { adaHedge } from "../rules/adahedge.ts";
import { ExponentiatedGradient, egBound, egRate } from "./exponentiated-gradient.ts";
import { checkedSpread, type GameSize, type Player, requireSize } from "./game.ts";

/** The most that `rounds^2 (numbers read in a round + 4)` may be under `stationary`: about a minute. */
const STATIONARY_WORK = 2e9;

/** What the observations are taken to be. */
export type BatchMethod = "iid" | "stationary";

/** A sample of `rounds` observations, and a loss on each that is convex in the weights. */
export interface BatchProblem extends GameSize {
  method: BatchMethod;
  /** Writes a subgradient at `weights` of the loss on the observation `round`, counted from 0. */
  subgradient(round: number, weights: Float64Array, gradient: Float64Array): void;
  /** G as in {@link egBound}, known before the sample was seen. Without it the rate tunes itself, with no bound. */
  gradientBound?: number;
  /** How many numbers one subgradient reads, for the limit on `stationary`. Default `experts`. */
  cost?: number;
  onProgress?(done: number, total: number): void;
}

export interface BatchWeights {
  weights: number[];
  /** The rate that was played. Null where it tuned itself. */
  eta: number | null;
  /**
   * `G sqrt(2 ln N/T)`. The expected loss on the next observation exceeds that of the best fixed weights by no
   * more. The expectation covers the sample too, so this is no promise about one data set.
   */
  excessRiskBound: number | null;
}

function selfTuned(experts: number): Player {
  const weights = uniform(experts);
  const rule = adaHedge(uniform(experts));
  const regrets = new Float64Array(experts);
  const present = new Float64Array(experts).fill(1);
  return {
    weights,
    update(gradient) {
      let suffered = 0;
      for (let k = 0; k < experts; k++) suffered += weights[k] * gradient[k];
      for (let k = 0; k < experts; k++) regrets[k] = suffered - gradient[k];
      rule.update(regrets, present);
      const { scores } = rule;
      let total = 0;
      for (let k = 0; k < experts; k++) total += scores[k];
      for (let k = 0; k < experts; k++) weights[k] = scores[k] / total;
    },
  };
}

function requireFeasible({ method, rounds, experts, cost = experts }: BatchProblem): void {
  if (method !== "iid" && method !== "stationary") {
    throw new InputError(`method must be "iid" or "stationary"; got ${JSON.stringify(method)}.`);
  }
  const most = Math.floor(Math.sqrt(STATIONARY_WORK / (cost + 4)));
  if (method === "iid" || rounds <= most) return;
  throw new LimitError(
    `The stationary method's work grows with the square of the sample. Here it takes at most ${most} observations, and there are ${rounds}. Keep the latest ${most}, or use iid if they are independent.`,
  );
}

/**
 * Fixed weights from a sample, by exponentiated gradient.
 *
 * - [batch-iid] The mean of the weights played in one pass. Its bound fails on dependent data.
 * - [batch-stationary] The mean, over m, of the final weights of a fresh run on the last m observations.
 *   Its bound needs only a stationary sample, and it takes `T (T - 1)/2` steps.
 */
export function onlineToBatch(problem: BatchProblem): BatchWeights {
  requireSize(problem);
  requireFeasible(problem);
  const { method, rounds, experts, gradientBound, subgradient, onProgress } = problem;
  const game = gradientBound === undefined ? undefined : { rounds, experts, gradientBound };
  const eta = game ? egRate(game) : null;
  const widest = 2 * (gradientBound ?? Infinity) * (1 + 1e-12);
  const gradient = new Float64Array(experts);
  const start = (): Player => (eta === null ? selfTuned(experts) : new ExponentiatedGradient(experts, eta));
  const learn = (player: Player, round: number): void => {
    subgradient(round, player.weights, gradient);
    if (checkedSpread(gradient, experts) > widest) {
      throw new InputError(
        `The subgradient of observation ${round + 1} breaks gradientBound ${gradientBound}.`,
      );
    }
    player.update(gradient);
  };

  // If no bound is claimed, the first tenth of the weights is not averaged: it would keep weight on very bad experts.
  const unripe = game ? 0 : Math.floor(rounds / 10);
  const totals = unripe === 0 ? uniform(experts) : new Float64Array(experts);
  let player = start();
  for (let seen = 1; seen < rounds; seen++) {
    if (method === "iid") learn(player, seen - 1);
    else {
      player = start();
      for (let round = rounds - seen; round < rounds; round++) learn(player, round);
      onProgress?.(seen * seen, rounds * rounds);
    }
    if (seen >= unripe) for (let k = 0; k < experts; k++) totals[k] += player.weights[k];
  }
  const mass = totals.reduce((total, weight) => total + weight);
  return {
    weights: Array.from(totals, (weight) => weight / mass),
    eta,
    excessRiskBound: game ? egBound(game) / rounds : null,
  };
}
