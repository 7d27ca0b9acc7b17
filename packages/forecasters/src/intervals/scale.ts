import { fading, newArrivals } from "../learners/arrivals.ts";
import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import { NewtonRegression } from "./newton.ts";
import { clip, shrunkMean } from "./numbers.ts";

const KEPT = fading(30);
/** Before any outcome, errors are taken to be this many times the experts' spread. */
const FIRST_RATIO = 1.5;
/** A step without outcomes usually lies further ahead than the others, and may have this many times their errors. */
const FURTHER = 2;
/** A scale below this share of the blend would be lost to rounding. */
const FINEST = 1e-9;

/** The logarithm of a ratio, softened so that neither 0 nor a wild value counts for much. */
const softLog = (ratio: number): number => Math.log((0.25 + Math.min(ratio, 20)) / 1.25);

/**
 * Part 1: the size of error to expect. The `usual` size is the stream's recent mean error, which starts from the
 * experts' spread times the ratio of error to spread at this step in all series. A regression then allows for the
 * latest errors, for today's spread, and for how far the blend is from the recent outcomes.
 */
export class Scale {
  private readonly stream;
  private readonly series;
  private readonly step;
  private readonly anyStep;
  private readonly isNew: (round: Round) => boolean;
  private readonly regression: NewtonRegression;
  private readonly features: Float64Array;
  /** The ticket: the experts' spread, the same or a tenth of the blend if it is 0, and the usual size of error. */
  private readonly noted: Float64Array;

  constructor(own: Context, shared: Context) {
    this.stream = own.per("step").remember({ errors: 0, spreads: 0, weight: 0, allErrors: 0, outcomes: 0 });
    this.series = own.remember({ allErrors: 0, outcomes: 0, latestErrors: 0, latestRows: 0 });
    this.step = shared.member("ratio").per("step").remember({ sum: 0, count: 0, outcomes: 0 });
    this.anyStep = shared.member("any ratio").remember({ sum: 0, count: 0 });
    this.isNew = newArrivals(own);
    this.regression = new NewtonRegression(shared.member("regression"), [0, 0.1, 0.2, 0], 10);
    this.features = own.ticket("features", 4);
    this.noted = own.ticket("sizes", 3);
  }

  /** How many outcomes the stream has had. */
  get outcomes(): number {
    return this.stream.outcomes;
  }

  /** Whether any outcome of this step has been seen, in this series or in one that it learns from. */
  get isInformed(): boolean {
    return this.step.outcomes + this.stream.outcomes > 0;
  }

  get usual(): number {
    return this.noted[2];
  }

  /** The stream's errors over those of its whole series. */
  get relativeSize(): number {
    const { stream, series } = this;
    const whole = series.allErrors / series.outcomes;
    return whole > 1e-300 ? shrunkMean(stream.allErrors, stream.outcomes, whole, 5) / whole : 1;
  }

  /**
   * The error that goes with a spread. A ratio that was measured where the experts agreed is far too large once they
   * part, so in a stream with outcomes the ratio cannot raise the guess above the errors that have been seen. A step
   * without any outcome borrows the ratio of the other steps, and may go somewhat beyond its series' errors.
   */
  private errorFor(spread: number): number {
    const { stream, series, step } = this;
    const { sum, count } = step.count > 0 ? step : this.anyStep;
    const byRatio = shrunkMean(sum, count, FIRST_RATIO, 1) * spread;
    if (stream.outcomes === 0 && (step.count > 0 || series.outcomes === 0)) return byRatio;
    const ofSeries = series.allErrors / series.outcomes;
    const seen = stream.outcomes > 0 ? Math.max(stream.errors / stream.weight, ofSeries) : FURTHER * ofSeries;
    return Math.min(byRatio, Math.max(FIRST_RATIO * spread, seen));
  }

  /** The scale for a blend that lies `gap` from the recent outcomes, or 0 if nothing gives one. */
  predict(blend: number, spread: number, gap: number): number {
    const { stream, series, features, noted } = this;
    const guess = spread > 0 ? spread : 0.1 * Math.abs(blend);
    const expected = this.errorFor(shrunkMean(stream.spreads, stream.weight, guess, 1));
    const usual = Math.max(
      shrunkMean(stream.errors, stream.weight, expected, 2),
      (0.05 * stream.allErrors) / Math.max(1, stream.outcomes),
      FINEST * Math.abs(blend),
    );
    noted[0] = spread;
    noted[1] = guess;
    noted[2] = usual;
    if (usual < 1e-300) return 0;
    const usualSpread = shrunkMean(stream.spreads, stream.weight, spread, 1);
    features[0] = 1;
    features[1] = series.latestRows > 0 ? softLog(series.latestErrors / series.latestRows) : 0;
    features[2] = usualSpread > 0 ? softLog(spread / usualSpread) : 0;
    features[3] = stream.outcomes > 0 ? softLog(Math.abs(gap) / (2 * usual)) : 0;
    return usual * Math.exp(clip(this.regression.predict(features), 3));
  }

  /**
   * Learns the size of an error. The regression learns only from rows that were `calibrated`: they had a scale, and it was
   * no guess. A wrong guess is put right by the ratio of error to spread, and would otherwise be put right twice.
   */
  update(round: Round, size: number, calibrated: boolean): void {
    const { stream, series, step, anyStep, features, noted, regression, usual } = this;
    if (calibrated) {
      const ratio = Math.min(10, size / (usual * Math.exp(clip(regression.fitBefore(round, features), 3))));
      regression.add(features, ratio - 1, (1 + ratio) / 2);
      if (this.isNew(round)) series.latestErrors = series.latestRows = 0;
      series.latestErrors += Math.min(10, size / usual);
      series.latestRows++;
    }
    if (noted[1] > 0) {
      const ratio = Math.min(20, size / noted[1]);
      step.sum += ratio;
      step.count++;
      anyStep.sum += ratio;
      anyStep.count++;
    }
    step.outcomes++;
    stream.errors = KEPT * stream.errors + size;
    stream.spreads = KEPT * stream.spreads + noted[0];
    stream.weight = KEPT * stream.weight + 1;
    stream.allErrors += size;
    stream.outcomes++;
    series.allErrors += size;
    series.outcomes++;
  }
}
