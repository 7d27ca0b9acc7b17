import type { Approximation, Bound, Diagnostics } from "@noregret/processes";
import type { Needed } from "../cost/needed.ts";
import type { Constants } from "../problems/problem.ts";

/** One quantity beside its bounds. Every list runs along `LearnCurves.n`, or along `DiscountedCurves.delta`. */
export interface Curve {
  /** May hold 0 and Infinity. */
  value: number[];
  /** Null where the quantity is exact. */
  standardError: number[] | null;
  /** The least bound of Gossner and Tomala (2008); null where none applies. */
  paper: (number | null)[];
  /** The least bound of all, so never above `paper`; null where none applies. */
  sharp: (number | null)[];
}

/** The three quantities as curves. */
export interface Curves {
  relativeEntropy: Curve;
  meanTV: Curve;
  /** Null without a payoff. */
  cost: Curve | null;
}

/** Discounted results, at a dozen discount factors that rise to the one that was asked for. */
export interface DiscountedCurves extends Curves {
  delta: number[];
}

/** Undiscounted results over the first n steps, at up to about 200 values of n spread on a log scale. */
export interface LearnCurves extends Curves {
  n: number[];
  /** Only with a discount factor. */
  discounted?: DiscountedCurves;
}

/** The fields of a result that hold a computed quantity. */
export type LearnField = "relativeEntropy" | "meanTV" | "discountedKL" | "discountedTV" | "cost";

/** A decision problem's name and constants; null where a constant does not exist. */
export interface PayoffSummary extends Constants {
  name: string;
}

/** What the bounds say is enough for a cost of at most `epsilon`; null where they promise nothing. */
export interface Sufficient {
  epsilon: number;
  observations: Needed;
  /** Discount factors. */
  patience: Needed;
}

/** How fast a belief learns the truth, and what that costs. Plain data; entropies are in nats. */
export interface LearnResult {
  /** The two processes, in words. */
  truth: string;
  belief: string;
  letters: number;
  payoff: PayoffSummary | null;
  /** The number of steps. Absent when discounted. */
  n?: number;
  /** D_n, a total. Absent when discounted. */
  relativeEntropy?: number;
  /** E_n. Absent when discounted. */
  meanTV?: number;
  /** The discount factor, if there is one. */
  delta?: number;
  discountedKL?: number;
  discountedTV?: number;
  /** Where the discounted sums stop, and the weight of the steps left out. Bounds allow for those. */
  truncation?: { steps: number; weight: number };
  /** C_n or C_delta. Null without a payoff. */
  cost: number | null;
  /** `exact` only if every quantity is. */
  method: "exact" | "simulation";
  /** How the values were obtained and why, in a sentence or two. */
  how: string;
  /** The budget of states for a forward pass, and how many a successful one used. */
  states: { budget: number; used: number | null };
  simulation: { runs: number; seed: number | string } | null;
  /** An entry for each simulated field. A field without one is exact. */
  standardErrors: Partial<Record<LearnField, number>>;
  /** Theorems only: none rests on a simulated value. */
  bounds: Bound<LearnField>[];
  /** Not guarantees: asymptotic formulas, and bounds evaluated at a simulated relative entropy. */
  approximations: Approximation<LearnField>[];
  diagnostics: Diagnostics;
  sufficient: Sufficient | null;
  curves: LearnCurves;
}
