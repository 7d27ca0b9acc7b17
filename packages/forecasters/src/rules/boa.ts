import { type Allocator, bernsteinStep, type Stretch } from "@noregret/core/kernels";
import { extend } from "../state/plain.ts";
import { copyOf, type Guarantee, type Rule, type RuleFactory } from "./rule.ts";
import { softmaxAmong } from "./softmax.ts";

class Boa implements Rule {
  readonly memory;
  /** Some expert may not have had a regret yet. */
  private untried = true;

  constructor(
    private prior: Float64Array,
    vector: Allocator,
  ) {
    const zeros = (): Float64Array => vector(prior.length);
    this.memory = {
      variance: zeros(),
      corrected: zeros(),
      // pi_k/sqrt(W_k) and Q_k/sqrt(W_k), which is -Infinity until an expert has had a regret.
      factor: zeros(),
      exponent: zeros().fill(-Infinity) as Float64Array,
      scores: copyOf(prior, vector),
    };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  rescore(activity: Float64Array): Float64Array {
    return softmaxAmong(activity, this.memory.factor, this.memory.exponent, 1);
  }

  update(regrets: Float64Array): void {
    const { prior } = this;
    const { variance, corrected, factor, exponent, scores } = this.memory;
    if (this.untried) dropNoise(regrets, variance);
    bernsteinStep(scores, factor, exponent, corrected, variance, prior, regrets);
    if (!this.untried) return;
    this.untried = variance.includes(0);
    for (let k = 0; k < scores.length; k++) if (variance[k] === 0) scores[k] = prior[k];
  }

  reach({ rows }: Stretch): number {
    return this.untried ? 0 : rows;
  }

  playStretch(stretch: Stretch): void {
    const { variance, corrected, factor, exponent, scores } = this.memory;
    stretch.play("bernsteinStretch", [scores, factor, exponent, corrected, variance, this.prior]);
  }

  join(prior: Float64Array): void {
    const { memory } = this;
    for (const name of ["variance", "corrected", "factor"] as const)
      memory[name] = extend(memory[name], prior.length);
    memory.exponent = extend(memory.exponent, prior.length, -Infinity);
    memory.scores = prior.map((mass, k) => memory.scores[k] ?? mass);
    this.prior = prior;
    this.untried = true;
  }

  guarantee(): Guarantee {
    return {
      reason: "this form of BOA sets its rates from the current round, which its theorem does not cover",
    };
  }
}

/** A first regret that is only rounding would give its expert a vast rate, and with it all the weight. */
function dropNoise(regrets: Float64Array, variance: Float64Array): void {
  let largest = 0;
  for (let k = 0; k < regrets.length; k++) largest = Math.max(largest, Math.abs(regrets[k]));
  for (let k = 0; k < regrets.length; k++)
    if (variance[k] === 0 && Math.abs(regrets[k]) < 1e-9 * largest) regrets[k] = 0;
}

/**
 * Bernstein online aggregation (Wintenberger 2017) in the form that opera uses: with `W_k = 2.2 V_k` and
 * `Q_k += r_k - r_k^2/sqrt(W_k)`, scores are `pi_k exp(Q_k/sqrt(W_k))/sqrt(W_k)`. Experts who have had no
 * regret keep their prior. An expert with one small regret behind it can take most of the weight for a while.
 */
export const boa: RuleFactory = (prior, vector) => new Boa(prior, vector);
