import { clip } from "../../intervals/numbers.ts";
import { fading } from "../../learners/arrivals.ts";
import { FadingMean } from "../../learners/fading-mean.ts";
import type { Context } from "../../learners/learner.ts";
import type { Round } from "../../learners/round.ts";
import { LARGEST_VALUE } from "../../losses/check-table.ts";
import type { Issue } from "../stage.ts";

const HALF_LIFE = 10;
const KEPT = fading(HALF_LIFE);

export interface CorrectorOptions {
  /** Use the latest known error and outcome. They are look-ahead if the forecasts reach further than the timing says. */
  latest: boolean;
  /** The names of the table's further columns to learn from. */
  given: readonly string[];
}

/** The inputs of the corrector's regression, all in the unit of the outcomes, and what they are made from. */
export class Inputs {
  /** A ticket. The inputs from the given columns come first, in their order. */
  readonly values: Float64Array;
  private readonly size: FadingMean;
  private readonly series;
  private readonly stream;

  constructor(
    context: Context,
    private readonly options: CorrectorOptions,
  ) {
    const { length } = options.given;
    this.values = context.ticket("inputs", length + (options.latest ? 6 : 3));
    this.size = new FadingMean(context.member("size"), HALF_LIFE);
    const [counts, means] = [new Float64Array(length), new Float64Array(length)];
    this.series = context.remember({ error: 0, outcome: 0, step: Infinity, firstBlend: 0, counts, means });
    this.stream = context.per("step").remember({ weight: 0, errors: 0, outcomes: 0 });
  }

  /** The series' recent mean absolute error. */
  get scale(): number {
    return this.size.value;
  }

  /** How far a value of the given column k is from the ordinary, which is its mean so far in the series. */
  private departure(k: number, value: number): number {
    const { counts, means } = this.series;
    if (!(Math.abs(value) <= LARGEST_VALUE)) return 0;
    means[k] += (value - means[k]) / ++counts[k];
    // A flag is often written as 1 on its days and left blank on the others.
    return value === 1 && means[k] === 1 ? 1 : value - means[k];
  }

  /** Writes the inputs for a row's blend. While the timing is only assumed, those from the latest outcome are 0. */
  read({ table: { extra }, stepOf }: Issue, row: number, blend: number, assumesTiming = false): void {
    const { values, series, stream, scale } = this;
    const { given, latest } = this.options;
    let at = 0;
    for (; at < given.length; at++) {
      const column = extra ? extra.names.indexOf(given[at]) : -1;
      const value = extra && column >= 0 ? extra.values[row * extra.names.length + column] : Number.NaN;
      values[at] = scale * this.departure(at, value);
    }
    values[at++] = stream.errors / (stream.weight + 1);
    values[at++] = stream.weight > 0 ? stream.outcomes / stream.weight - blend : 0;
    // This is a constant, except for small counts, whose bias grows with the blend.
    values[at++] = clip(blend, scale);
    if (!latest) return;
    // Steps rise within an issue, so a step that does not rise begins the next one.
    if (stepOf(row) <= series.step) series.firstBlend = blend;
    series.step = stepOf(row);
    if (assumesTiming) return;
    values[at++] = series.error;
    values[at++] = series.outcome - blend;
    values[at] = series.outcome - series.firstBlend;
  }

  update(round: Round, blend: number, error: number): void {
    const { series, stream, size } = this;
    size.fade(round);
    size.add(Math.abs(error));
    series.error = error;
    series.outcome = blend + error;
    stream.weight = KEPT * stream.weight + 1;
    stream.errors = KEPT * stream.errors + error;
    stream.outcomes = KEPT * stream.outcomes + series.outcome;
  }
}
