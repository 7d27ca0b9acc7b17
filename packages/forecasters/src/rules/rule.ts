import { sum } from "@noregret/core";
import type { Allocator, Stretch } from "@noregret/core/kernels";
import type { Memory } from "../state/plain.ts";

/** For each expert, what a theorem says its total regret cannot exceed; or why no theorem applies. */
export type Guarantee = Float64Array | { reason: string };

/**
 * A rule turns regrets into scores, and knows nothing of forecasts, losses or time.
 * An absent expert's regret is 0. Under delay the regrets come from a blend of older scores,
 * so a guarantee may not assume that the scores and the regrets are orthogonal.
 */
export interface Rule {
  readonly memory: Memory;
  /** Non-negative, on any scale. An expert's weight is its score times its activity, normalised. */
  readonly scores: Float64Array;
  /** Scores computed among the active experts alone, for when theirs have all underflowed. */
  rescore?(activity: Float64Array): Float64Array;
  /** `regrets` is scratch space: the rule may change it, and must not keep it. */
  update(regrets: Float64Array, activity: Float64Array): void;
  /** As for a learner. The regrets of a stretch are linearised. */
  reach?(stretch: Stretch): number;
  playStretch?(stretch: Stretch): void;
  /** Takes on the experts at the end of a longer prior. */
  join(prior: Float64Array): void;
  guarantee(): Guarantee;
}

/** Starts a rule from a prior: a positive mass for each expert, on any scale. Kernels are fastest on what `vector` makes. */
export type RuleFactory = (prior: Float64Array, vector: Allocator) => Rule;

export function copyOf(values: Float64Array, vector: Allocator): Float64Array {
  const copy = vector(values.length);
  copy.set(values);
  return copy;
}

/** `ln(1/pi_k)`: the price of singling out each expert. */
export function complexities(prior: Float64Array): Float64Array {
  const total = sum(prior);
  return prior.map((mass) => Math.log(total / mass));
}
