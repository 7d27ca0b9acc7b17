import type { Context } from "../learners/learner.ts";
import type { Blend, Distribution } from "./distribution.ts";

/**
 * The distribution that a blend of quantiles states, with straight lines between its `own` levels. The centre is its
 * median, and the scale the mean distance of its quantiles from that.
 */
export class BetweenQuantiles implements Distribution {
  readonly errors: Float64Array;
  /** The experts' quantiles need no outcome to mean something. */
  readonly rough = false;
  private readonly sorted: Float64Array;
  /** The ticket: the centre and the scale. */
  private readonly noted: Float64Array;

  constructor(
    context: Context,
    private readonly blend: Blend,
    private readonly own: readonly number[],
    private readonly levels: readonly number[],
  ) {
    this.errors = new Float64Array(levels.length);
    this.sorted = new Float64Array(own.length);
    this.noted = context.ticket("place", 2);
  }

  get centre(): number {
    return this.noted[0];
  }

  get point(): number {
    return this.centre;
  }

  get scale(): number {
    return this.noted[1];
  }

  predict(): void {
    const { own, levels, errors, sorted, noted } = this;
    sorted.set(this.blend.forecast);
    sorted.sort();
    for (let i = 0, d = 0; i < levels.length; i++) {
      while (d < own.length - 1 && own[d + 1] <= levels[i]) d++;
      const isBetween = d < own.length - 1 && levels[i] > own[d];
      const part = isBetween ? (levels[i] - own[d]) / (own[d + 1] - own[d]) : 0;
      errors[i] = isBetween ? sorted[d] + part * (sorted[d + 1] - sorted[d]) : sorted[d];
    }
    const centre = errors[levels.length >> 1];
    for (let i = 0; i < levels.length; i++) errors[i] -= centre;
    let distance = 0;
    for (let d = 0; d < own.length; d++) distance += Math.abs(sorted[d] - centre) / own.length;
    noted[0] = centre;
    noted[1] = distance > 1e-9 * Math.abs(centre) + 1e-300 ? distance : 0;
  }

  update(): void {}
}
