import { argmin, expertLosses, type Hindsight } from "../oracles/hindsight.ts";
import { temperedWeights } from "../oracles/solvers/any-convex.ts";
import type { BatchProblem } from "./online-to-batch.ts";

/** An expert counts as wild if it is over this many times the median distance from the best expert. */
const WILD = 3;

/** A problem on tamed experts, and the way from their weights back to those of the real ones. */
export interface Tamed {
  subgradient: BatchProblem["subgradient"];
  restore(weights: ArrayLike<number>): Float64Array;
}

/**
 * Replaces each wild expert by a blend of it and the best expert that is no longer wild. One learning rate
 * serves all experts, and a wild one would otherwise set it so low that the rest are never told apart.
 */
export function tame(hindsight: Hindsight, subgradient: BatchProblem["subgradient"]): Tamed {
  const best = argmin(expertLosses(hindsight));
  const tempered = temperedWeights(hindsight, best);
  const kept = tempered.map((weight) => Math.min(1, (WILD * weight) / tempered[best]));
  const real = new Float64Array(kept.length);
  const restore = (weights: ArrayLike<number>): Float64Array => {
    let freed = 0;
    for (let k = 0; k < kept.length; k++) {
      real[k] = kept[k] * weights[k];
      freed += weights[k] - real[k];
    }
    real[best] += freed;
    return real;
  };
  return {
    restore,
    subgradient(round, weights, gradient) {
      subgradient(round, restore(weights), gradient);
      for (let k = 0; k < kept.length; k++)
        gradient[k] = kept[k] * gradient[k] + (1 - kept[k]) * gradient[best];
    },
  };
}
