import {
  createRandom,
  fanoExact,
  InputError,
  LimitError,
  type Random,
  requireInteger,
  requireNonNegative,
  type Seed,
} from "@noregret/core";
import type { ForecastTable } from "../table/table.ts";
import { checkedSpread, type GameSize, requireSize } from "./game.ts";

const MAX_EXPERTS = 1e7;
const MAX_CELLS = 1e8;

/** Losses from 0 to 1, fixed in advance. Iterating gives a vector for each round, and the same ones every time. */
export interface Adversary extends GameSize, Iterable<Float64Array> {
  /** The seed from which {@link adversaryTable} draws the outcomes. */
  seed?: Seed;
}

export interface AdversaryOptions extends GameSize {
  seed: Seed;
}

function adversary(
  { rounds, experts, seed }: AdversaryOptions,
  lossOf: (random: Random, expert: number, earlier: Float64Array, round: number) => number,
): Adversary {
  requireSize({ rounds, experts });
  if (experts > MAX_EXPERTS) throw new LimitError(`An adversary has at most 1e7 experts; got ${experts}.`);
  return {
    rounds,
    experts,
    seed,
    *[Symbol.iterator]() {
      const random = createRandom(seed);
      for (let round = 0; round < rounds; round++) {
        const losses = new Float64Array(experts);
        for (let k = 0; k < experts; k++) losses[k] = lossOf(random, k, losses, round);
        yield losses;
      }
    },
  };
}

/**
 * [lower-binomial] Every loss is a fair toss, so nothing can be learned: every forecaster's expected regret is
 * `regretBounds(rounds, experts).lower.binomial`. With `paired`, each second expert loses exactly when the one
 * before does not, which is [lower-paired].
 *
 * @example
 * regretAgainst(coverStrategy(100), fairCoins({ rounds: 100, experts: 2, seed: 1, paired: true })); // 3.979
 */
export function fairCoins(options: AdversaryOptions & { paired?: boolean }): Adversary {
  return adversary(options, (random, k, earlier) =>
    options.paired && k % 2 === 1 ? 1 - earlier[k - 1] : random.integer(2),
  );
}

/**
 * [alternating] The experts form two camps, which take turns to lose 1. The first round costs only 1/2, so the camps
 * never tie, and the one that leads is always the next to lose. Following the leader has a regret of about T/2.
 */
export function alternating(options: AdversaryOptions): Adversary {
  return adversary(options, (_random, k, _earlier, round) =>
    (round + k) % 2 === 1 ? 0 : round === 0 ? 0.5 : 1,
  );
}

/** The first expert never loses, and the others always do. The plain mean has a regret of `T (1 - 1/N)`. */
export function perfectExpert(options: AdversaryOptions): Adversary {
  return adversary(options, (_random, k) => Number(k > 0));
}

function requireEdge(epsilon: number): number {
  if (requireNonNegative(epsilon, "epsilon") <= 0.5) return epsilon;
  throw new InputError(`epsilon must be from 0 to 0.5; got ${epsilon}.`);
}

/** [planted-kl] The relative entropy between the laws of all losses under two different planted experts. */
export function plantedDivergence(rounds: number, epsilon: number): number {
  return 2 * requireInteger(rounds, "rounds", 1) * requireEdge(epsilon) * Math.atanh(2 * epsilon);
}

/** Fair losses, but for one expert who is slightly better. */
export interface PlantedAdversary extends Adversary {
  /** The position of that expert, drawn from the seed. */
  planted: number;
  /** Its mean loss is `1/2 - epsilon`. */
  epsilon: number;
  /**
   * [planted] with [fano-exact]: any forecaster's expected regret is at least this for some position of the
   * planted expert, and so for every position if it treats the experts alike.
   */
  lower: number;
  /**
   * The same for a forecaster that sees the forecasts in {@link adversaryTable} and need not average them, as a
   * median does not. Its correlations with the experts then have squares, not values, that add up to at most 1.
   */
  lowerOnTable: number;
}

/** [planted] By default `epsilon` is that of [lower-fano], too small for the expert to be found in time. */
export function plantedExpert(options: AdversaryOptions & { epsilon?: number }): PlantedAdversary {
  requireSize(options);
  const { rounds, experts, seed } = options;
  const hidden = Math.min(0.1, Math.sqrt((0.8446 * Math.log(experts)) / (5 * rounds)));
  const epsilon = requireEdge(options.epsilon ?? hidden);
  const planted = createRandom(seed).split("planted").integer(experts);
  const found = experts === 1 ? 1 : fanoExact(experts, plantedDivergence(rounds, epsilon));
  const losses = adversary(options, (random, k) =>
    Number(random.uniform() < (k === planted ? 0.5 - epsilon : 0.5)),
  );
  const [lower, lowerOnTable] = [found, Math.sqrt(found)].map((share) => rounds * epsilon * (1 - share));
  return { ...losses, planted, epsilon, lower, lowerOnTable };
}

/**
 * An adversary as a table for `blend` under absolute loss. Each outcome is a fair toss of 0 or 1, and each forecast
 * misses it by the expert's loss. So a convex blend loses the weighted mean of the losses, as in the game, and a
 * rule that may leave the experts' range, such as ridge, has no pattern in the outcomes to learn instead.
 */
export function adversaryTable(losses: Adversary): ForecastTable {
  const { rounds, experts } = losses;
  if (rounds * experts > MAX_CELLS) {
    throw new LimitError(
      `A table holds at most 1e8 losses; got ${rounds} by ${experts}. Play them round by round.`,
    );
  }
  const values = new Float64Array(rounds * experts);
  const random = createRandom(losses.seed ?? 1).split("outcomes");
  const outcomes = Float64Array.from({ length: rounds }, () => random.integer(2));
  let row = 0;
  for (const round of losses) {
    checkedSpread(round, experts);
    for (let k = 0; k < experts; k++) {
      if (round[k] < 0 || round[k] > 1)
        throw new InputError(`A table needs losses from 0 to 1; got ${round[k]}.`);
      values[row * experts + k] = Math.abs(outcomes[row] - round[k]);
    }
    row++;
  }
  const names = Array.from({ length: experts }, (_, k) => `expert ${k + 1}`);
  return { target: { kind: "point" }, experts: { names, values }, outcomes };
}
