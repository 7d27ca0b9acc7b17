import { normalise, requirePositive } from "@noregret/core";
import type { Guarantee, Rule, RuleFactory } from "./rule.ts";

/** Moves `point` to the nearest point of the simplex, by Michelot's method. */
function project(point: Float64Array): void {
  const count = point.length;
  // Subtracting the largest coordinate keeps the leading ones exact after a huge step.
  let top = -Infinity;
  for (let k = 0; k < count; k++) if (point[k] > top) top = point[k];
  let threshold = -1;
  for (let kept = count + 1; ; ) {
    let total = 0;
    let above = 0;
    for (let k = 0; k < count; k++) {
      if (point[k] - top <= threshold) continue;
      total += point[k] - top;
      above++;
    }
    if (above >= kept) break;
    kept = above;
    threshold = (total - 1) / above;
  }
  for (let k = 0; k < count; k++) point[k] = Math.max(0, point[k] - top - threshold);
}

// Zinkevich's bound for steps that never grow, on a set of squared diameter 2:
// R_k <= 1/eta_T + sum of (eta_t |g_t|^2/2 + the mean regret of the current scores).
class Ogd implements Rule {
  readonly memory;

  constructor(
    prior: Float64Array,
    private readonly eta?: number,
  ) {
    this.memory = { scores: normalise(prior), squaredNorms: 0, steps: 0 };
  }

  get scores(): Float64Array {
    return this.memory.scores;
  }

  private get step(): number {
    return this.eta ?? 1 / Math.sqrt(this.memory.squaredNorms);
  }

  update(regrets: Float64Array): void {
    const { memory } = this;
    const { scores } = memory;
    const count = scores.length;
    let offset = 0;
    let drift = 0;
    for (let k = 0; k < count; k++) {
      offset += regrets[k] - regrets[0];
      drift += scores[k] * regrets[k];
    }
    // The projection ignores a shift common to all, so only the centred gradient should set the step.
    const mean = regrets[0] + offset / count;
    let squaredNorm = 0;
    for (let k = 0; k < count; k++) squaredNorm += (regrets[k] - mean) * (regrets[k] - mean);
    memory.steps += Math.max(0, drift);
    if (squaredNorm === 0) {
      // The regrets are equal, or differ by too little to square.
      for (let k = 0; k < count; k++) memory.steps += Math.abs(regrets[k] - mean);
      return;
    }
    memory.squaredNorms += squaredNorm;
    const { step } = this;
    memory.steps += (step * squaredNorm) / 2;
    for (let k = 0; k < count; k++) scores[k] += step * (regrets[k] - mean);
    project(scores);
  }

  // A newcomer starts at 0, which leaves every distance in the proof as it was.
  join(_prior: Float64Array, known: number): void {
    this.memory.scores.fill(0, known);
  }

  guarantee(): Guarantee {
    return this.memory.scores.map(() => 1 / this.step + this.memory.steps);
  }
}

/**
 * Online gradient descent on the simplex (Zinkevich 2003), with the constant step `eta` or, without one,
 * the step `1/sqrt(sum |g|^2)` over the centred gradients so far.
 */
export function ogd(eta?: number): RuleFactory {
  if (eta !== undefined) requirePositive(eta, "eta");
  return (prior) => new Ogd(prior, eta);
}
