import { type Distribution, entropyTerm } from "@noregret/core";
import type { ProcessState } from "../process.ts";

/** The formula behind a quantity, where it has one that exact methods can use. */
export type QuantityForm =
  | { kind: "relative-entropy" }
  /** `factor * sum (p - q)^2`. */
  | { kind: "squared-distance"; factor: number }
  /** On two letters: for a given p, constant in q[1] between the increasing `breaks`. */
  | { kind: "steps"; breaks: readonly number[] };

/** One more thing to add up over the steps, from the true law `p` of the next letter and the believed `q`. */
export interface Quantity {
  value(p: Distribution, q: Distribution): number;
  readonly form?: QuantityForm;
  /** Roughly how many numbers `value` touches, for budgets. */
  readonly work?: number;
}

// Below this, a probability may have lost its digits, or all of itself, to underflow.
const UNDERFLOW = 1e-290;

// Two probabilities within this share of each other differ only by the rounding of a few operations.
const ROUNDING = 16 * Number.EPSILON;

/**
 * The believed law `q`, or `p` if the two differ only by rounding. A mixture whose components all equal the truth
 * predicts it only to 16 digits, and the last digit would otherwise add up to an error.
 */
export function withoutRounding(p: Distribution, q: Distribution): Distribution {
  for (let x = 0; x < p.length; x++) if (!(Math.abs(p[x] - q[x]) <= ROUNDING * p[x])) return q;
  return p;
}

/** [stage-error] `TV(p, q)`, for laws that need no checking. */
export function stageError(p: Distribution, q: Distribution): number {
  let total = 0;
  for (let x = 0; x < p.length; x++) total += Math.abs(p[x] - q[x]);
  return total / 2;
}

/** `d(p||q)`, where q is the prediction of `belief`, whose logs tell a tiny probability from 0. */
export function stageEntropy(p: Distribution, q: Distribution, belief?: ProcessState): number {
  let total = 0;
  for (let x = 0; x < p.length; x++) {
    const logQ = q[x] < UNDERFLOW && p[x] > 0 && belief?.score ? belief.fork?.().score?.(x) : undefined;
    total += logQ === undefined ? entropyTerm(p[x], q[x]) : p[x] * (Math.log(p[x]) - logQ - 1) + q[x];
  }
  return Math.max(0, total);
}

/** The value of `quantity` at a step whose relative entropy is known; 0 if there is no quantity. */
export function stageQuantity(
  quantity: Quantity | undefined,
  p: Distribution,
  q: Distribution,
  entropy: number,
): number {
  if (!quantity) return 0;
  return quantity.form?.kind === "relative-entropy" ? entropy : quantity.value(p, q);
}
