import { requireFinite, requireNonNegative, requirePositive, uniform } from "@noregret/core";
import { softmax } from "@noregret/kernels";
import { checkedSpread, type GameSize, type Player, requireSize } from "./game.ts";

/**
 * [eg] Exponentiated gradient on any convex functions of the simplex: weights in proportion to
 * `exp(-eta sum of subgradients)`. On linear losses it is Hedge. It keeps the sums, so a weight that has
 * underflowed can recover.
 *
 * @example
 * const player = new ExponentiatedGradient(2, Math.LN2);
 * player.update([1, 0]);
 * player.weights; // [1/3, 2/3]
 */
export class ExponentiatedGradient implements Player {
  readonly weights: Float64Array;
  private readonly prior: Float64Array;
  private readonly gains: Float64Array;
  private squaredSpreads = 0;

  constructor(
    experts: number,
    readonly eta: number,
  ) {
    requireNonNegative(requireFinite(eta, "eta"), "eta");
    this.prior = uniform(experts);
    this.weights = uniform(experts);
    this.gains = new Float64Array(experts);
  }

  update(gradient: ArrayLike<number>): void {
    const { weights, gains } = this;
    this.squaredSpreads += checkedSpread(gradient, gains.length) ** 2;
    for (let k = 0; k < gains.length; k++) gains[k] -= gradient[k];
    const total = softmax(weights, this.prior, gains, this.eta);
    for (let k = 0; k < gains.length; k++) weights[k] /= total;
  }

  /** [eg-spread] A bound on the regret so far to any fixed weights, from the subgradients that were met. */
  get spreadBound(): number {
    if (this.gains.length === 1) return 0;
    return Math.log(this.gains.length) / this.eta + (this.eta / 8) * this.squaredSpreads;
  }
}

/** A game whose subgradients are bounded in advance. */
export interface BoundedGame extends GameSize {
  /**
   * G: no entry exceeds it in size. Adding one number to all entries changes nothing, so it is enough that
   * the entries of each subgradient lie within 2G of each other.
   */
  gradientBound: number;
}

/** [eg-bound] The rate `sqrt(2 ln N/T)/G`, which makes the bound least. */
export function egRate(game: BoundedGame): number {
  requireSize(game);
  return (
    Math.sqrt((2 * Math.log(game.experts)) / game.rounds) /
    requirePositive(game.gradientBound, "gradientBound")
  );
}

/** [eg-bound] Regret is at most `ln N/eta + eta G^2 T/2`. At the tuned rate, the default, that is `G sqrt(2 T ln N)`. */
export function egBound(game: BoundedGame, eta?: number): number {
  const { rounds, experts, gradientBound } = game;
  const tuned = egRate(game);
  if (experts === 1) return 0;
  const rate = requirePositive(eta ?? tuned, "eta");
  return Math.log(experts) / rate + (rate * gradientBound * gradientBound * rounds) / 2;
}
