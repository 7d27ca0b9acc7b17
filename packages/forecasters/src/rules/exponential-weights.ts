import { requirePositive } from "@noregret/core";
import { type Allocator, exponentialStep, results, type Stretch, softmax } from "@noregret/core/kernels";
import { extend } from "../state/plain.ts";
import { complexities, copyOf, type Guarantee, type Rule, type RuleFactory } from "./rule.ts";
import { leaders, softmaxAmong } from "./softmax.ts";

/** A learning rate: fixed, or `scale/sqrt(sum of squared spreads)`, which falls and follows the unit of the data. */
export type Rate = { eta: number } | { scale: number };

export function rateAfter(rate: Rate, squaredSpreads: number): number {
  return "eta" in rate ? rate.eta : rate.scale / Math.sqrt(squaredSpreads);
}

export function requireRate(rate: Rate): Rate {
  requirePositive(rateAfter(rate, 1), "eta");
  return rate;
}

/**
 * Scores `pi_k exp(eta R_k)` at a rate that never rises. The potential `(1/eta) ln sum pi_k exp(eta R_k)` can
 * only fall with the rate, and is at least `R_k - ln(1/pi_k)/eta`. Subclasses choose the rate, and add to
 * `potential` no less than it can have grown. Each addition is at least 0, so it covers late joiners too.
 * The drift of a round is the mean regret under the current scores: at most 0, but for delay.
 */
export abstract class ExponentialFamily implements Rule {
  readonly memory;

  constructor(
    protected prior: Float64Array,
    vector: Allocator,
    eta: number,
  ) {
    const regret: Float64Array = vector(prior.length);
    this.memory = { regret, scores: copyOf(prior, vector), eta, tuning: 0, potential: 0 };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  rescore(activity: Float64Array): Float64Array {
    return softmaxAmong(activity, this.prior, this.memory.regret, this.memory.eta);
  }

  abstract update(regrets: Float64Array): void;

  protected refresh(): void {
    const { scores, regret, eta } = this.memory;
    if (eta === Infinity) leaders(scores, this.prior, regret);
    else softmax(scores, this.prior, regret, eta);
  }

  join(prior: Float64Array): void {
    this.prior = prior;
    this.memory.regret = extend(this.memory.regret, prior.length);
    this.memory.scores = new Float64Array(prior.length);
    this.refresh();
  }

  guarantee(): Guarantee {
    return complexities(this.prior).map((price) => price / this.memory.eta + this.memory.potential);
  }
}

class ExponentialWeights extends ExponentialFamily {
  /** 0 at a fixed rate. */
  private readonly scale: number;

  constructor(prior: Float64Array, vector: Allocator, rate: Rate) {
    super(prior, vector, rateAfter(rate, 0));
    this.scale = "eta" in rate ? 0 : rate.scale;
  }

  private takeResults(): void {
    const { memory } = this;
    memory.eta = results[0];
    memory.tuning = results[1];
    memory.potential = results[2];
  }

  update(regrets: Float64Array): void {
    const { memory } = this;
    exponentialStep(memory.scores, memory.regret, this.prior, regrets, this.scale, memory);
    this.takeResults();
    if (memory.eta === Infinity) this.refresh();
  }

  reach({ rows }: Stretch): number {
    return this.memory.eta === Infinity ? 0 : rows;
  }

  playStretch(stretch: Stretch): void {
    const { scores, regret, eta, tuning, potential } = this.memory;
    stretch.play("exponentialStretch", [scores, regret, this.prior], this.scale, eta, tuning, potential);
    this.takeResults();
  }
}

/**
 * Exponential weights: Hedge on plain regrets, exponentiated gradient on linearised ones.
 * At a fixed rate and without delay its guarantee is [eg-spread], `ln(1/pi_k)/eta + (eta/8) sum s_t^2`.
 * Under delay that can fail, and the mean regret of the current scores is added for each round.
 */
export function exponentialWeights(rate: Rate): RuleFactory {
  requireRate(rate);
  return (prior, vector) => new ExponentialWeights(prior, vector, rate);
}
