import { fading } from "../learners/arrivals.ts";
import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import { NewtonRegression } from "./newton.ts";
import { clip } from "./numbers.ts";

const KEPT = fading(14);

/** A distance in units of the scale, which levels off at 10. */
const bounded = (distance: number, scale: number): number => 10 * Math.tanh(distance / (10 * scale));

/**
 * Part 2: how far the centre of the outcomes lies from the blend. It is a regression on the series' latest error,
 * and on the blend's distance from the stream's latest outcome and from its recent ones.
 */
export class Shift {
  private readonly stream;
  private readonly series;
  private readonly regression: NewtonRegression;
  private readonly features: Float64Array;

  constructor(own: Context, shared: Context) {
    this.stream = own.per("step").remember({ outcomes: 0, weight: 0, latest: 0 });
    this.series = own.remember({ error: 0 });
    this.regression = new NewtonRegression(shared.member("regression"), [0, 0, 0], 100);
    this.features = own.ticket("features", 3);
  }

  /** How far the stream's recent outcomes lie above a blend. */
  gap(blend: number): number {
    const { outcomes, weight } = this.stream;
    return weight > 0 ? outcomes / weight - blend : 0;
  }

  predict(blend: number, scale: number): number {
    const { stream, features } = this;
    features.fill(0);
    if (stream.weight === 0) return 0;
    features[0] = bounded(this.series.error, scale);
    features[1] = bounded(this.gap(blend), scale);
    features[2] = bounded(stream.latest - blend, scale);
    return scale * this.regression.predict(features);
  }

  /** `usual` is the stream's usual scale. A row with a larger one has more loss at stake, and counts for more. */
  update(round: Round, outcome: number, blend: number, scale: number, usual: number): void {
    const { stream, features, regression } = this;
    if (scale > 0) {
      const residual = (outcome - blend) / scale - regression.fitBefore(round, features);
      regression.add(features, (scale / usual) * clip(2 * residual, 1), (0.7 * scale) / usual);
    }
    stream.outcomes = KEPT * stream.outcomes + outcome;
    stream.weight = KEPT * stream.weight + 1;
    stream.latest = outcome;
    this.series.error = outcome - blend;
  }
}
