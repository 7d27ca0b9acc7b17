import type { Loss } from "../losses/loss.ts";
import { dot, total } from "../rules/vectors.ts";
import type { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { medianOf } from "./median-of.ts";

// What an infinite log loss counts as when learning: more than any finite one, which is at most 745.
const IMPOSSIBLE = 1000;

/** One row of forecasts, as a learner sees it. Nothing in it may be changed, or kept after the call. */
export type Round = Readonly<Omit<RoundReader, "read" | "readRow" | "recall">>;

/** A reusable view of one row at a time. It caches the mean, median and losses, which many learners ask for. */
export class RoundReader {
  /** Expert k's forecast starts at `values[at + k * width]`. Where its activity is 0, it must not be read. */
  values: Float64Array = new Float64Array(0);
  at = 0;
  /** The same a coordinate at a time, `columns[d * experts + k]`, with 0 for the absent. */
  readonly columns: Float64Array;
  readonly activity: Float64Array;
  /** For each coordinate, the range of the forecasts present. */
  readonly low: Float64Array;
  readonly high: Float64Array;
  /** How many experts have an activity above 0. */
  present = 0;
  /** Every activity is 1. */
  complete = true;
  /** While learning: a number that is the same for outcomes that became known together, and rises with time. */
  arrival = 0;

  private readonly scratch: Float64Array;
  private readonly cache: Record<"mean" | "median" | "losses", Float64Array>;
  private hasMean = false;
  private hasMedian = false;
  private lossesFor = Number.NaN;

  constructor(
    readonly experts: number,
    readonly width: number,
  ) {
    const vector = (length: number): Float64Array => new Float64Array(length);
    this.columns = vector(experts * width);
    this.activity = vector(experts);
    this.low = vector(width);
    this.high = vector(width);
    this.scratch = vector(experts);
    this.cache = { mean: vector(width), median: vector(width), losses: vector(experts) };
  }

  /** Points at a row in which NaN marks a missing forecast, with the activities from `given[givenAt]` on, or 1. */
  read(values: Float64Array, at: number, given?: Float64Array, givenAt = 0): this {
    const { activity, columns, experts, width } = this;
    this.present = 0;
    this.complete = true;
    for (let k = 0; k < experts; k++) {
      activity[k] = Number.isNaN(values[at + k * width]) ? 0 : given ? given[givenAt + k] : 1;
      if (activity[k] > 0) this.present++;
      if (activity[k] < 1) this.complete = false;
    }
    for (let d = 0; d < width; d++) {
      let low = Infinity;
      let high = -Infinity;
      for (let k = 0; k < experts; k++) {
        const value = activity[k] > 0 ? values[at + k * width + d] : 0;
        columns[d * experts + k] = value;
        if (activity[k] === 0) continue;
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      this.low[d] = low;
      this.high[d] = high;
    }
    this.values = values;
    this.at = at;
    this.hasMean = false;
    this.hasMedian = false;
    this.lossesFor = Number.NaN;
    return this;
  }

  readRow({ experts, activity }: Pick<ForecastTable, "experts" | "activity">, row: number): this {
    return this.read(experts.values, row * this.experts * this.width, activity, row * this.experts);
  }

  /** Fills the cache with the current row's mean and median from columns that were computed beforehand. */
  recall({ mean, median }: Record<"mean" | "median", Rows>, row: number): void {
    for (let d = 0; d < this.width; d++) {
      this.cache.mean[d] = mean.buffer[row * this.width + d];
      this.cache.median[d] = median.buffer[row * this.width + d];
    }
    this.hasMean = true;
    this.hasMedian = true;
  }

  /** The nearest number to `value` within the range of a coordinate. */
  clamp(value: number, coordinate = 0): number {
    return Math.min(this.high[coordinate], Math.max(this.low[coordinate], value));
  }

  /**
   * Writes the mean of the forecasts, weighted by score times activity, and returns the sum of those weights.
   * Rounding never takes it out of the row's range, so equal forecasts give regrets of 0.
   */
  mix(scores: Float64Array | undefined, forecast: Float64Array): number {
    const { activity, experts, scratch } = this;
    if (scores && !this.complete) for (let k = 0; k < experts; k++) scratch[k] = scores[k] * activity[k];
    const weights = !scores ? activity : this.complete ? scores : scratch;
    const mass = total(weights);
    for (let d = 0; d < this.width; d++)
      forecast[d] = this.clamp(dot(weights, this.columns, d * experts) / mass, d);
    return mass;
  }

  /** Adds `share` times the weights that `mix` gives these scores. */
  addWeights(scores: Float64Array | undefined, into: Float64Array, share: number): void {
    const { activity } = this;
    const mass = scores ? dot(scores, activity) : total(activity);
    for (let k = 0; k < this.experts; k++)
      into[k] += share * (((scores ? scores[k] : 1) * activity[k]) / mass);
  }

  /** The mean of the forecasts, weighted by activity. */
  mean(): Float64Array {
    if (!this.hasMean) this.mix(undefined, this.cache.mean);
    this.hasMean = true;
    return this.cache.mean;
  }

  /** For each coordinate, the median of the forecasts present. */
  median(): Float64Array {
    const { activity, columns, experts, scratch } = this;
    for (let d = 0; d < this.width && !this.hasMedian; d++) {
      let count = 0;
      for (let k = 0; k < experts; k++) if (activity[k] > 0) scratch[count++] = columns[d * experts + k];
      this.cache.median[d] = medianOf(scratch, count);
    }
    this.hasMedian = true;
    return this.cache.median;
  }

  /** Each expert's loss, for learning: 0 if it is absent, and never infinite. */
  losses(loss: Loss, outcome: number): Float64Array {
    const { losses } = this.cache;
    if (this.lossesFor === outcome) return losses;
    for (let k = 0; k < this.experts; k++) {
      const value = this.activity[k] > 0 ? loss.value(this.values, this.at + k * this.width, outcome) : 0;
      losses[k] = value === Infinity ? IMPOSSIBLE : value;
    }
    this.lossesFor = outcome;
    return losses;
  }
}
