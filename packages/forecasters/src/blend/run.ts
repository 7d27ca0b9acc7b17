import { type Allocator, Stretch } from "@noregret/core/kernels";
import { Forecaster, priorOf } from "../learners/forecaster.ts";
import { offsetOf } from "../learners/mix.ts";
import { type Recipe, resolveRule } from "../learners/recipe.ts";
import { Round } from "../learners/round.ts";
import type { Loss } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import { allRows, rowsBySeries } from "../table/series.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable } from "../table/table.ts";
import { TableCheck } from "../table/validate.ts";
import { inOrder } from "../time/order.ts";
import { settleTiming } from "../time/settle.ts";
import { Timeline } from "../time/timeline.ts";
import type { SettledTiming } from "../time/timing.ts";
import type { BlendOptions } from "./options.ts";
import type { BlendResult, TracePoint } from "./result.ts";
import { Rows } from "./rows.ts";
import { Stretches } from "./stretches.ts";
import { Tickets } from "./tickets.ts";
import { Window } from "./window.ts";

/** Past this, a round is long enough for the cost of its calls not to matter. */
const MOST_IN_STRETCH = 4096;

/** One pass over a table: what is settled before it starts, and the per-row results that its streams fill in. */
export class Run {
  /** With quantiles in order. */
  readonly table: ForecastTable;
  readonly sorted: number;
  /** The rows of each series. */
  readonly series: Int32Array[];
  readonly loss: Loss;
  readonly recipe: Recipe;
  readonly timing: SettledTiming;
  readonly timeline: Timeline;
  readonly tickets: Tickets;
  readonly forecasts: Rows;
  readonly status: Uint8Array;
  readonly weights: Rows | undefined;
  readonly trace: TracePoint[][] = [];
  /** The rows in which the guard acted. */
  readonly guarded = new Set<number>();
  /** The forecasts and outcomes that were learned from, where they are not those of the table. */
  readonly learnedForecasts = new Map<number, Float64Array>();
  readonly learnedOutcomes = new Map<number, number>();
  overlap = 0;
  done = 0;
  reported = 0;
  readonly check: TableCheck;
  /** Room for many rows at once, if they are point forecasts that count in full or not at all. */
  readonly stretch: Stretch | undefined;
  /** Present if rows may be played in stretches. */
  readonly stretches: Stretches | undefined;
  private readonly round: Round;
  private readonly window: Window;
  private current = -1;

  constructor(
    given: ForecastTable,
    readonly options: BlendOptions,
    vector: Allocator,
  ) {
    this.loss = resolveLoss(options.loss, given.target);
    this.recipe = resolveRule(options.rule, options);
    this.check = new TableCheck(given, this.loss);
    ({ table: this.table, sorted: this.sorted } = sortQuantiles(given));
    this.series = rowsBySeries(given);
    const rows = given.outcomes.length;
    const { names } = given.experts;
    this.timing = settleTiming(given, options.timing, options.pool);
    this.timeline = new Timeline(given, this.timing);
    this.tickets = new Tickets(rows);
    this.round = new Round(names.length, this.loss.width, vector);
    this.window = new Window(this.table.experts.values, names.length * this.loss.width, vector);
    this.forecasts = Rows.empty(rows, this.loss.width);
    this.status = new Uint8Array(rows);
    this.weights = options.weights ? Rows.empty(rows, names.length) : undefined;
    const plain = this.loss.width === 1 && !given.activity && names.length <= MOST_IN_STRETCH;
    this.stretch = plain ? new Stretch(names.length, vector) : undefined;
    this.stretches = this.stretch && Stretches.suit(this) ? new Stretches(this, this.stretch) : undefined;
    if (!this.stretches) this.check.finish();
  }

  /** The rows that share a learner. A pool takes its series by name, so their order in the table does not matter. */
  streams(): Int32Array[] {
    const { table } = this;
    if (!this.options.pool) return this.series;
    if (!table.series || !table.time) return [allRows(table)];
    const { names, index } = table.series;
    const rank = new Map([...names].sort().map((name, i) => [name, i]));
    return [
      inOrder(
        allRows(table),
        index.map((s) => rank.get(names[s]) as number),
      ),
    ];
  }

  /** A fresh forecaster for the table's experts, or for the first `count` of them. */
  forecaster(vector: Allocator, count?: number): Forecaster {
    return new Forecaster(this.recipe.learner, this.loss, this.prior().slice(0, count), vector);
  }

  prior(): Float64Array {
    return priorOf(this.table.experts.names, this.options.prior);
  }

  report(): void {
    this.reported = this.done;
    this.options.onProgress?.(this.done);
  }

  /** Once the table has been played: every expert took full part in every row. */
  get complete(): boolean {
    return this.check.complete;
  }

  /** False of most rows, without reading them. */
  mayBeEmpty(row: number): boolean {
    const { activity, experts } = this.table;
    return (
      activity !== undefined || Number.isNaN(experts.values[row * experts.names.length * this.loss.width])
    );
  }

  /** No expert takes part in the row. */
  isEmpty(row: number): boolean {
    return this.mayBeEmpty(row) && this.read(row).present === 0;
  }

  /** Points the run's one Round at a row. */
  read(row: number): Round {
    const { round } = this;
    round.pulled = undefined;
    return row === this.current ? round : this.move(row);
  }

  private move(row: number): Round {
    const { round, table, window } = this;
    this.check.reach(row);
    this.current = row;
    const found = window.find(row);
    const values = found < 0 ? table.experts.values : window.values;
    const at = found < 0 ? row * round.experts * round.width : found;
    round.step = this.timeline.stepOf(row);
    if (this.complete) return round.point(values, at);
    return round.read(values, at, table.activity, table.activity ? row * round.experts : 0);
  }

  /** What the weights leave of each blend, or nothing if that is only rounding. */
  private offsets(weights: Rows): Rows | undefined {
    const { width } = this.loss;
    const offsets = Rows.empty(weights.length, width);
    let any = false;
    for (let row = 0; row < weights.length; row++) {
      if (weights.value(row) === null) continue;
      const round = this.read(row);
      for (let d = 0, at = row * width; d < width; d++, at++) {
        offsets.buffer[at] = offsetOf(
          round,
          d,
          this.forecasts.buffer[at],
          weights.buffer,
          row * round.experts,
        );
        any ||= offsets.buffer[at] !== 0;
      }
    }
    return any ? offsets : undefined;
  }

  /** The per-row part of a result. */
  rows(): Omit<BlendResult, "summary"> {
    const { loss, forecasts, status, weights, overlap } = this;
    const trace = this.options.trace ? this.trace : undefined;
    const offsets = weights && this.offsets(weights);
    return { loss, forecasts, status, issued: this.timeline.issued, overlap, weights, offsets, trace };
  }
}
