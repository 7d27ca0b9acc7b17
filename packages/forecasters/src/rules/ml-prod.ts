import { softmax } from "@noregret/kernels";
import { complexities, type Guarantee, perExpert, type Rule, type RuleFactory } from "./rule.ts";
import { softmaxAmong } from "./softmax.ts";

// With w_k = exp(eta_k Q_k), a round multiplies w_k by 1 + eta_k r_k, and lowering the rate from eta to eta'
// adds at most (eta/eta' - 1)/e to it. `logPotential` is the log of the resulting bound on sum pi_k w_k.
// As ln(1 + z) >= z - z^2 for z >= -1/2, R_k <= Q_k + `slack`_k, which also holds what clipping removed.
class MlProd implements Rule {
  readonly memory;

  constructor(private readonly prior: Float64Array) {
    this.memory = {
      variance: perExpert(prior),
      rate: perExpert(prior, Infinity),
      logWeight: perExpert(prior),
      slack: perExpert(prior),
      scores: prior.slice() as Float64Array,
      range: 0,
      absentVariance: 0,
      logPotential: 0,
    };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  rescore(activity: Float64Array): Float64Array {
    const { rate, logWeight } = this.memory;
    const factor = this.prior.map((mass, k) => mass * rate[k]);
    return softmaxAmong(activity, factor, logWeight, 1);
  }

  private rateAt(variance: number): number {
    const { range } = this.memory;
    const price = Math.log(Math.max(2, this.prior.length));
    return Math.min(1 / (2 * range), Math.sqrt(price / (range * range + variance)));
  }

  update(regrets: Float64Array, activity: Float64Array): void {
    const { memory, prior } = this;
    const { variance, rate, logWeight, slack, scores } = memory;
    const count = regrets.length;
    const known = memory.range;
    let [squares, active, mass, weight, pull] = [0, 0, 0, 0, 0];
    for (let k = 0; k < count; k++) {
      memory.range = Math.max(memory.range, Math.sqrt(regrets[k] * regrets[k]));
      squares += regrets[k] * regrets[k];
      active += activity[k];
      mass += prior[k];
      weight += scores[k] / rate[k];
      pull += scores[k] * regrets[k];
    }
    // A regret beyond the range that the rates were set for is scaled back into it.
    const clip = memory.range > 0 ? known / memory.range : 0;
    let relaxed = 0;
    for (let k = 0; k < count; k++) {
      const r = clip * regrets[k];
      slack[k] += regrets[k] - r;
      // An absent expert's variance grows by the active ones' mean, or its high rate would later win all the weight.
      variance[k] += regrets[k] * regrets[k] + ((1 - activity[k]) * squares) / active;
      const lowered = Math.min(rate[k], this.rateAt(variance[k]));
      if (known > 0) {
        slack[k] += rate[k] * r * r;
        logWeight[k] = (logWeight[k] + Math.log1p(rate[k] * r)) * (lowered / rate[k]);
        relaxed += ((prior[k] / mass) * (rate[k] / lowered - 1)) / Math.E;
      }
      rate[k] = lowered;
    }
    memory.absentVariance += squares / active;
    if (known > 0) {
      memory.logPotential += Math.log1p(Math.max(0, (clip * pull) / weight));
      memory.logPotential += Math.log1p(relaxed * Math.exp(-memory.logPotential));
    }
    this.refresh();
  }

  private refresh(): void {
    const { scores, rate, logWeight, range } = this.memory;
    softmax(scores, this.prior, logWeight, 1);
    if (range > 0) for (let k = 0; k < scores.length; k++) scores[k] *= rate[k] * range;
  }

  join(_prior: Float64Array, known: number): void {
    const { variance, rate, absentVariance } = this.memory;
    variance.fill(absentVariance, known);
    rate.fill(this.rateAt(absentVariance), known);
    this.refresh();
  }

  guarantee(): Guarantee {
    const { rate, slack, logPotential } = this.memory;
    return complexities(this.prior).map((price, k) => (price + logPotential) / rate[k] + slack[k]);
  }
}

/**
 * Adapt-ML-Prod (Gaillard, Stoltz and van Erven 2014): weights are multiplied by `1 + eta_k r_k`, at a rate
 * `min(1/(2B), sqrt(ln N/(B^2 + V_k)))` for each expert. The paper knows the range B of the regrets in advance;
 * here it is the largest so far, and the first round only sets it.
 */
export const mlProd: RuleFactory = (prior) => new MlProd(prior);
