import { fading, newArrivals } from "../learners/arrivals.ts";
import type { Context } from "../learners/learner.ts";
import { rowStart, solveRidge } from "../learners/normal-equations.ts";
import type { Round } from "../learners/round.ts";
import { dot } from "../rules/vectors.ts";
import { shareOf } from "./numbers.ts";

const KEPT = fading(180);

/**
 * A regression that takes one ridge Newton step for each arrival, and slowly forgets. n outcomes that arrive
 * together count as `sqrt(n)`.
 */
export class NewtonRegression {
  private readonly memory;
  private readonly isNew: (round: Round) => boolean;
  /** The coefficients after the latest arrival's step, from position 1 on. They are worked out when first needed. */
  private readonly stepped: Float64Array;
  private isStepped = false;
  private readonly equations: Float64Array;
  private readonly work: Float64Array;

  constructor(
    context: Context,
    private readonly start: readonly number[],
    private readonly ridge: number,
  ) {
    // Triangles as in normal-equations.ts, with the gradient in the place of the target.
    const triangle = (): Float64Array => new Float64Array(rowStart(start.length + 1));
    const onLoad = (): void => {
      this.isStepped = false;
    };
    this.memory = context.remember(
      { coefficients: Float64Array.from(start), curvature: triangle(), latest: triangle(), rows: 0 },
      { onLoad },
    );
    this.isNew = newArrivals(context);
    this.stepped = new Float64Array(start.length + 1);
    this.equations = triangle();
    this.work = triangle();
  }

  private step(): Float64Array {
    const { equations, stepped, start, ridge } = this;
    if (this.isStepped) return stepped;
    const { coefficients, curvature, latest, rows } = this.memory;
    const share = shareOf(rows);
    for (let at = 0; at < equations.length; at++) equations[at] = curvature[at] + share * latest[at];
    for (let i = 0; i < start.length; i++) {
      const at = rowStart(i + 1);
      equations[at] = share * latest[at] - (1 - KEPT) * ridge * (coefficients[i] - start[i]);
    }
    solveRidge(equations, stepped.length, ridge, ridge, this.work, stepped);
    for (let i = 0; i < start.length; i++) stepped[i + 1] += coefficients[i];
    this.isStepped = true;
    return stepped;
  }

  predict(features: Float64Array): number {
    return dot(features, this.step(), 1);
  }

  /** The fit before any outcome of this round's arrival, at which its gradient is to be taken. */
  fitBefore(round: Round, features: Float64Array): number {
    const { memory } = this;
    if (this.isNew(round)) {
      memory.coefficients.set(this.step().subarray(1));
      for (let at = 0; at < memory.curvature.length; at++) memory.curvature[at] = KEPT * this.equations[at];
      memory.latest.fill(0);
      memory.rows = 0;
      this.isStepped = false;
    }
    return dot(features, memory.coefficients);
  }

  /** Adds a row, whose loss falls at the rate `descent` as its fit rises. */
  add(features: Float64Array, descent: number, curvature: number): void {
    const { latest } = this.memory;
    for (let i = 0, at = 1; i < features.length; i++) {
      latest[at++] += descent * features[i];
      for (let j = 0; j <= i; j++) latest[at++] += curvature * features[i] * features[j];
    }
    this.memory.rows++;
    this.isStepped = false;
  }
}
