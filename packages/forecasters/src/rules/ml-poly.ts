import { type Allocator, polynomialStep, results, type Stretch } from "@noregret/core/kernels";
import { extend } from "../state/plain.ts";
import type { Guarantee, Rule, RuleFactory } from "./rule.ts";

// Keeps a rate finite while every regret is 0. It is lost in rounding beside any regret above 1e-140.
const FLOOR = 1e-300;

class MlPoly implements Rule {
  readonly memory;

  constructor(
    private prior: Float64Array,
    vector: Allocator,
  ) {
    const zeros = (): Float64Array => vector(prior.length);
    this.memory = { regret: zeros(), variance: zeros(), scores: zeros(), largest: FLOOR, potential: 0 };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  update(regrets: Float64Array): void {
    const { memory } = this;
    polynomialStep(memory.scores, memory.regret, memory.variance, this.prior, regrets, memory.largest);
    memory.largest = results[0];
    memory.potential += results[1];
  }

  reach({ rows }: Stretch): number {
    return rows;
  }

  playStretch(stretch: Stretch): void {
    const { memory } = this;
    const vectors = [memory.scores, memory.regret, memory.variance, this.prior];
    stretch.play("polynomialStretch", vectors, memory.largest, memory.potential);
    memory.largest = results[0];
    memory.potential = results[1];
  }

  join(prior: Float64Array): void {
    this.prior = prior;
    for (const name of ["regret", "variance", "scores"] as const) {
      this.memory[name] = extend(this.memory[name], prior.length);
    }
  }

  // max(R + r, 0)^2 <= max(R, 0)^2 + 2 max(R, 0) r + r^2 and the rates only fall, so the potential
  // stays above sum_k rate_k max(R_k, 0)^2 whatever the regrets were.
  guarantee(): Guarantee {
    const { variance, largest, potential } = this.memory;
    const root = Math.sqrt(Math.max(0, potential));
    return variance.map((squares, k) => Math.sqrt((largest + squares) / this.prior[k]) * root);
  }
}

/**
 * Polynomial weights with a rate for each expert (Gaillard, Stoltz and van Erven 2014), in the form that
 * opera uses: `u_k = pi_k max(R_k, 0)/(B + V_k)`, with R and V the sums of the regrets and of their squares,
 * and B the largest square so far. It has no parameter, and gives no weight to an expert it is ahead of.
 */
export const mlPoly: RuleFactory = (prior, vector) => new MlPoly(prior, vector);
