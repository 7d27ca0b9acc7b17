import type { Seed } from "@noregret/core";
import type { Approximation, Bound } from "../bounds/bound.ts";
import type { MergingField } from "../bounds/merging-bounds.ts";

/** An expectation under the truth. */
export interface Estimate {
  value: number;
  /** Null if the value is exact. */
  standardError: number | null;
}

/** The three things that are added up over the steps. */
export interface Expectations {
  /** D_n, a total in nats; discounted, K_delta. */
  relativeEntropy: Estimate;
  /** E_n, the mean prediction error. */
  meanTV: Estimate;
  /** The mean of the extra quantity, if one was given. */
  quantity: Estimate | null;
}

/** The first `n` steps. */
export interface MergingPoint extends Expectations {
  n: number;
  /** Theorems only: none rests on a simulated value. */
  bounds: Bound<MergingField>[];
}

/** Discounted sums over the first steps. The steps left out have a weight of at most `omitted`. */
export interface DiscountedPoint extends Expectations {
  delta: number;
  omitted: number;
}

/** How fast a belief merges with the truth. Plain data. */
export interface Merging extends MergingPoint {
  /** `exact` only if every value is. */
  method: "exact" | "simulation";
  /** How the values were obtained and why. */
  how: string;
  states: { budget: number; used: number | null };
  simulation: { runs: number; seed: Seed } | null;
  /** With a discount factor: sums over the first `n` steps. */
  discounted: DiscountedPoint | null;
  approximations: Approximation<MergingField>[];
  diagnostics: Diagnostics;
  /** The same for shorter runs, at up to about 200 values of n. */
  points: MergingPoint[];
  /** With a discount factor: the same for some smaller ones, and last for that one. */
  discountedPoints: DiscountedPoint[];
}

/** The value of an estimate, if it is exact. */
export function exactly(estimate: Estimate | null): number | undefined {
  return estimate?.standardError === null ? estimate.value : undefined;
}

/** Merging is a matter of limits, which no run can settle. These describe the run and what is proved. */
export interface Diagnostics {
  /** Slopes of E_n and D_n/n on log-log axes, over the last tenfold of n; null where one is 0 or infinite. */
  decay: { meanTV: number | null; entropyRate: number | null };
  /** The case of [merge-entropy] proved by the result `by`, which holds for every n; null if none is. */
  established: { case: 2 | 3; by: string; statement: string } | null;
}
