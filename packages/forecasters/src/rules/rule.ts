import { sum } from "@noregret/core";
import type { Memory } from "../memory/fields.ts";

/** For each expert, a number that its total regret does not exceed; or why there is none. */
export type Guarantee = Float64Array | { reason: string };

/**
 * A rule turns regrets into scores, and knows nothing of forecasts, losses or time.
 * An absent expert's regret is 0. Under delay the regrets come from a blend of older scores,
 * so a guarantee may not assume that the scores and the regrets are orthogonal.
 */
export interface Rule {
  /** Everything that the rule remembers. One instance serves every series, whose values are swapped in and out. */
  readonly memory: Memory;
  /** Non-negative, on any scale. An expert's weight is its score times its activity, normalised. */
  readonly scores: Float64Array;
  /** Recomputes the scores among the active experts alone. It is needed when all their scores have underflowed to 0. */
  rescore?(activity: Float64Array): Float64Array;
  /** `regrets` is scratch space: the rule may change it, and must not keep it. */
  update(regrets: Float64Array, activity: Float64Array): void;
  /** Called when experts are added after the first `known`. Needed only if the starting values do not suit them. */
  join?(prior: Float64Array, known: number): void;
  guarantee?(): Guarantee;
}

/** Starts a rule from a prior: a positive mass for each expert, on any scale. */
export type RuleFactory = (prior: Float64Array) => Rule;

/** A vector with `value` for each expert. */
export function perExpert(prior: Float64Array, value = 0): Float64Array {
  return new Float64Array(prior.length).fill(value);
}

/** `ln(1/pi_k)` for each expert, where `pi` is the normalised prior. Regret bounds have this term. */
export function complexities(prior: Float64Array): Float64Array {
  const total = sum(prior);
  return prior.map((mass) => Math.log(total / mass));
}
