import { ExponentialFamily } from "./exponential-weights.ts";
import type { RuleFactory } from "./rule.ts";
import { addTo, driftOf, spreadOf } from "./vectors.ts";

class AdaHedge extends ExponentialFamily {
  /** The potential `(1/eta) ln sum pi_k exp(eta R_k)`, up to a constant. */
  private level(): number {
    const { scores, regret, eta } = this.memory;
    let top = -Infinity;
    let mass = 0;
    for (let k = 0; k < scores.length; k++) {
      if (regret[k] > top) top = regret[k];
      mass += scores[k];
    }
    return top + Math.log(mass) / eta;
  }

  update(regrets: Float64Array): void {
    const { memory } = this;
    const drift = driftOf(memory.scores, regrets);
    const spread = spreadOf(regrets);
    const before = this.level();
    addTo(memory.regret, regrets);
    this.refresh();
    // Equal regrets have a gap of exactly 0. Computing it from the potentials would let rounding set the first rate.
    const gap = spread === 0 ? 0 : Math.max(0, this.level() - before - drift);
    memory.tuning += gap;
    memory.potential += gap + Math.max(0, drift);
    if (memory.tuning > 0) memory.eta = Math.min(memory.eta, Math.log(regrets.length) / memory.tuning);
    this.refresh();
  }
}

/**
 * AdaHedge (de Rooij, van Erven, Grünwald and Koolen 2014): exponential weights at the rate `ln N/Delta`,
 * where Delta is the sum of the mixability gaps so far. With a uniform prior and no delay, `R_k <= 2 Delta`.
 */
export const adaHedge: RuleFactory = (prior) => new AdaHedge(prior, Infinity);
