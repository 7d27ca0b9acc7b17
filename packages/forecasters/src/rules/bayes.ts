import { ExponentialFamily } from "./exponential-weights.ts";
import type { RuleFactory } from "./rule.ts";
import { addTo } from "./vectors.ts";

class Bayes extends ExponentialFamily {
  update(regrets: Float64Array): void {
    addTo(this.memory.regret, regrets);
    this.refresh();
  }
}

/**
 * Exponential weights at rate 1, with the bound `R_k <= ln(1/pi_k)`. The bound holds only for a blend from the
 * current scores that mixes the loss. The aggregating learner ensures that, so do not use this rule alone.
 */
export const bayes: RuleFactory = (prior) => new Bayes(prior, 1);
