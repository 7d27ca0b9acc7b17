import { type Allocator, middles, plainVector, results, type Vector } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import { mix } from "./mix.ts";

// What an infinite log loss counts as when learning: more than any finite one, which is at most 745.
const IMPOSSIBLE = 1000;

/**
 * One row of forecasts, read in place. A single Round is pointed at row after row, and works out the
 * mean, the median and the experts' losses at most once for all the learners that ask.
 */
export class Round {
  /** Expert k's forecast starts at `values[at + k * width]`. Where its activity is 0, it must not be read. */
  values: Vector;
  at = 0;
  readonly activity: Float64Array;
  /** How many experts have an activity above 0. */
  present: number;
  /** Every activity is 1. */
  complete = true;
  /** The place of the row in its block, or its horizon. */
  step = 0;
  /** While learning. A field, because a number passed from call to call may be boxed on the heap. */
  outcome = Number.NaN;
  /** Set by the guard to the round that it put in this one's place. */
  pulled: Round | undefined;
  /** Where the first of `columns()` starts. */
  columnsAt = 0;
  /** Room for a loss's slope. */
  readonly slope: Float64Array;
  /** After `median()`: for each coordinate, the lower and the upper middle value. */
  readonly middles: Float64Array;
  /** After `median()`: the furthest that any coordinate of a forecast is from it. */
  furthest = 0;

  readonly ones: Float64Array;
  private readonly cache: Record<"columns" | "mean" | "median" | "losses", Float64Array>;
  private hasColumns = false;
  private hasMean = false;
  private hasMedian = false;
  private lossesFor = Number.NaN;

  constructor(
    readonly experts: number,
    readonly width: number,
    vector: Allocator = plainVector,
  ) {
    this.values = new Float64Array(0);
    this.present = experts;
    this.ones = vector(experts).fill(1);
    this.activity = vector(experts).fill(1);
    this.slope = new Float64Array(width);
    this.middles = new Float64Array(2 * width);
    this.cache = {
      mean: new Float64Array(width),
      median: new Float64Array(width),
      losses: vector(experts),
      columns: vector(experts * width),
    };
  }

  /** Points at a row with the same activity as the last. */
  point(values: Float64Array, at: number): this {
    this.values = values;
    this.at = at;
    this.pulled = undefined;
    this.hasColumns = false;
    this.hasMean = false;
    this.hasMedian = false;
    this.lossesFor = Number.NaN;
    return this;
  }

  /** Points at a row in which NaN marks a missing forecast, with the activities from `given[givenAt]` on, or 1. */
  read(values: Float64Array, at: number, given: Float64Array = this.ones, givenAt = 0): this {
    const { activity, experts, width } = this;
    let present = 0;
    let complete = true;
    for (let k = 0; k < experts; k++) {
      const level = Number.isNaN(values[at + k * width]) ? 0 : given[givenAt + k];
      activity[k] = level;
      if (level > 0) present++;
      if (level < 1) complete = false;
    }
    this.present = present;
    this.complete = complete;
    return this.point(values, at);
  }

  /** The forecasts as the kernels read them: from `columnsAt` on, a coordinate at a time, with 0 for the absent. */
  columns(): Vector {
    if (this.complete && this.width === 1 && this.values.address !== undefined) {
      this.columnsAt = this.at;
      return this.values;
    }
    this.columnsAt = 0;
    if (!this.hasColumns) this.transpose();
    return this.cache.columns;
  }

  private transpose(): void {
    const { values, activity, experts, width, at } = this;
    const { columns } = this.cache;
    for (let k = 0; k < experts; k++) {
      for (let d = 0; d < width; d++)
        columns[d * experts + k] = activity[k] > 0 ? values[at + k * width + d] : 0;
    }
    this.hasColumns = true;
  }

  /** The mean of the forecasts, weighted by activity. */
  mean(): Float64Array {
    if (!this.hasMean) mix(this, this.ones, this.cache.mean, 0);
    this.hasMean = true;
    return this.cache.mean;
  }

  /** For each coordinate, the median of the forecasts present. */
  median(): Float64Array {
    const { median } = this.cache;
    if (this.hasMedian) return median;
    const columns = this.columns();
    this.furthest = 0;
    for (let d = 0; d < this.width; d++) {
      middles(this.activity, columns, this.columnsAt + d * this.experts);
      this.middles[2 * d] = results[0];
      this.middles[2 * d + 1] = results[1];
      median[d] = (results[0] + results[1]) / 2;
      this.furthest = Math.max(this.furthest, median[d] - results[2], results[3] - median[d]);
    }
    this.hasMedian = true;
    return median;
  }

  /** Each expert's loss at `outcome`, for learning: 0 if it is absent, and never infinite. */
  losses(loss: Loss): Float64Array {
    const { outcome } = this;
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
