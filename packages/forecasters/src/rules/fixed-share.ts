import { normalise, requireProbability, sum } from "@noregret/core";
import { softmax } from "@noregret/kernels";
import { exponentialWeights, type Rate, rateAfter, requireRate } from "./exponential-weights.ts";
import type { Guarantee, Rule, RuleFactory } from "./rule.ts";
import { driftOf, rescale, spreadOf } from "./vectors.ts";

/** `ln(1/u)` for the smallest share u. */
function depth(shares: Float64Array): number {
  let least = 1;
  for (let k = 0; k < shares.length; k++) if (shares[k] < least) least = shares[k];
  return -Math.log(least);
}

// Each round, r_k <= drift + eta s^2/8 + (ln u'_k - ln u_k - ln(1 - alpha + alpha/N))/eta. The logarithms
// telescope, but for each rise of 1/eta times the depth at that time. `bound` adds up the rest.
class FixedShare implements Rule {
  readonly memory;

  constructor(
    prior: Float64Array,
    private readonly rate: Rate,
    private readonly alpha: number,
  ) {
    this.memory = { scores: normalise(prior), squaredSpreads: 0, inverseRate: 0, bound: 0 };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  update(regrets: Float64Array): void {
    const { memory, alpha } = this;
    const { scores } = memory;
    const count = scores.length;
    const drift = driftOf(scores, regrets);
    const spread = spreadOf(regrets);
    memory.squaredSpreads += spread * spread;
    memory.bound += Math.max(0, drift);
    const eta = rateAfter(this.rate, memory.squaredSpreads);
    if (eta === Infinity) {
      // The spread is 0, or too small to square.
      memory.bound += spread;
      return;
    }
    memory.bound += (1 / eta - memory.inverseRate) * depth(scores) + (eta * spread * spread) / 8;
    memory.bound -= Math.log1p(alpha / count - alpha) / eta;
    memory.inverseRate = 1 / eta;
    const total = softmax(scores, scores, regrets, eta);
    for (let k = 0; k < count; k++) scores[k] = alpha / count + (1 - alpha) * (scores[k] / total);
  }

  join(prior: Float64Array, known: number): void {
    const { memory } = this;
    const shares = normalise(prior);
    const kept = sum(shares.subarray(0, known));
    rescale(memory.scores.subarray(0, known), kept);
    // This one term of the bound pays both for a new expert's small share and for the weight that the others lose.
    memory.bound += memory.inverseRate * (depth(shares) - Math.log(kept));
  }

  guarantee(): Guarantee {
    return this.memory.scores.map(() => this.memory.bound);
  }
}

/**
 * Fixed share (Herbster and Warmuth 1998): an exponential update, after which a share `alpha` of the weight
 * is spread evenly, so that an expert who was bad can come back quickly.
 */
export function fixedShare(rate: Rate, alpha: number): RuleFactory {
  // With nothing shared, weights must be kept as logarithms to recover from underflow.
  if (requireProbability(alpha, "alpha") < 1e-100) return exponentialWeights(rate);
  requireRate(rate);
  return (prior) => new FixedShare(prior, rate, alpha);
}
