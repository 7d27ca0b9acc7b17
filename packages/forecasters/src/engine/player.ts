import { RoundReader } from "../learners/round.ts";
import { checkForecasts } from "../losses/check-table.ts";
import { BLANK } from "../memory/fields.ts";
import type { Agenda } from "../schedule/agenda.ts";
import type { TimeAxis } from "../schedule/panel-axis.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { RowStatus } from "../schedule/status.ts";
import type { RunningCertificate } from "../stages/account.ts";
import { Rows } from "../table/rows.ts";
import { hasForecast } from "../table/select-rows.ts";
import { BLEND, type Forecaster } from "./forecaster.ts";
import type { ReplayOptions, Resuming } from "./options.ts";
import { Pipeline, type Timeline } from "./pipeline.ts";
import type { Learned, SeriesSnapshot } from "./snapshot.ts";
import { Trace } from "./trace.ts";

const PROGRESS_ROWS = 4096;

/** The final weights and certificate of a series, or of a pool. */
export interface Ending {
  /** The effective weights of a next forecast. */
  weights: Float64Array;
  certificate: RunningCertificate;
}

/** Plays the issues and arrivals of an {@link Agenda} through the stages, and keeps track of what each memory knows. */
export class AgendaPlayer implements Timeline {
  readonly pipeline: Pipeline;
  readonly status: Uint8Array;
  readonly weights: Rows | undefined;
  readonly uncorrected: Rows | undefined;
  readonly unreconciled: Float64Array | undefined;
  readonly weightSums: Float64Array | undefined;
  /** One for each series, or for the pool. */
  readonly traces: Trace[] | undefined;
  /** Some forecast has been made from a memory that had learned an outcome. */
  informed = false;
  /** For each series, the fields of the same names in {@link SeriesSnapshot}. */
  private readonly learnedThrough: Float64Array;
  private readonly issuedThrough: Float64Array;
  private panelLearnedThrough = -Infinity;
  /** For each series or for the pool, its last forecast row, or -1. `nextWeights` holds what `ending` returns. */
  private readonly latest: Int32Array;
  private readonly nextWeights: Float64Array;
  /** A round in which all experts are present, and agree. */
  private readonly unanimous: RoundReader;
  private axis: TimeAxis;
  private done = 0;

  constructor(
    private readonly schedule: Schedule,
    private readonly forecaster: Forecaster,
    private readonly options: ReplayOptions,
  ) {
    const { series, time, issued, table } = schedule;
    const { method, prior, account } = forecaster;
    const { width } = method.loss;
    const sizes = method.rule.pooled ? [time.length] : series.map(({ length }) => length);
    this.status = new Uint8Array(time.length);
    this.weights = options.weights ? Rows.empty(time.length, prior.length) : undefined;
    const { corrector } = method.rule.stages;
    this.uncorrected = this.weights && corrector && Rows.empty(time.length, 1 + corrector.given.length);
    this.unreconciled = this.weights && method.hierarchy && new Float64Array(time.length);
    this.weightSums = options.weightSums ? new Float64Array(series.length * prior.length) : undefined;
    this.traces = options.trace ? sizes.map((size) => new Trace(size)) : undefined;
    this.learnedThrough = new Float64Array(series.length).fill(-Infinity);
    this.issuedThrough = this.learnedThrough.slice();
    this.latest = new Int32Array(sizes.length).fill(-1);
    this.nextWeights = new Float64Array(sizes.length * prior.length);
    this.unanimous = new RoundReader(prior.length, width).read(
      new Float64Array(prior.length * width).fill(1 / width),
      0,
    );
    this.axis = { known: time, issued };
    this.pipeline = new Pipeline(
      forecaster,
      table,
      this,
      {
        issued: options.resuming?.issued,
        uncorrected: this.uncorrected,
        unreconciled: this.unreconciled,
        keepWeights:
          this.weights || this.weightSums ? (row, weights) => this.keepWeights(row, weights) : undefined,
        onBlended: () => this.advance(1),
        onLearned: this.traces && ((row) => this.traces?.[this.accountOf(row)].learned(row, account)),
      },
      options.averages,
    );
  }

  seriesOf(row: number): number {
    return this.schedule.table.series?.index[row] ?? 0;
  }

  private accountOf(row: number): number {
    return this.forecaster.method.rule.pooled ? 0 : this.seriesOf(row);
  }

  stepOf(row: number): number {
    return this.schedule.stepOf(row);
  }

  /** In a resumed run, a memory may hold outcomes from a row's future. That row is forecast from blank memory. */
  mayUse(row: number, owner: "series" | "panel"): boolean {
    if (owner === "panel") return this.axis.issued[row] > this.panelLearnedThrough;
    return this.schedule.issued[row] > this.learnedThrough[this.seriesOf(row)];
  }

  /** Records that the fused loop has forecast and learned the rows `first` to `last` of one series. */
  notePlayed(first: number, last: number): void {
    const { time, issued } = this.schedule;
    const series = this.seriesOf(first);
    this.informed ||= this.learnedThrough[series] > -Infinity || issued[last] > issued[first];
    this.learnedThrough[series] = time[last];
    this.advance(last + 1 - first);
  }

  private advance(rows: number): void {
    this.done += rows;
    if (this.done % PROGRESS_ROWS < rows) this.options.onProgress?.(this.done);
  }

  private keepWeights(row: number, weights: Float64Array): void {
    const { weightSums } = this;
    this.weights?.buffer.set(weights, row * weights.length);
    if (!weightSums || this.status[row] !== RowStatus.scored) return;
    const at = this.seriesOf(row) * weights.length;
    for (let k = 0; k < weights.length; k++) weightSums[at + k] += weights[k];
  }

  private markIfAwaiting(row: number): void {
    if (Number.isNaN(this.schedule.table.outcomes[row])) this.status[row] = RowStatus.awaiting;
  }

  /** Checks a new row and gives it its status. True if the stages are to forecast it. */
  private admit(row: number): boolean {
    const { schedule, status, pipeline, issuedThrough } = this;
    const series = this.seriesOf(row);
    const issued = schedule.issued[row];
    checkForecasts(schedule.table.experts, this.forecaster.method.loss, row, row + 1);
    if (!hasForecast(schedule.table, row, schedule.table.activity)) {
      status[row] = RowStatus.empty;
      return false;
    }
    // A row inserted into its series' past gets the plain mean, since the memory already holds later outcomes.
    const through = Math.min(this.learnedThrough[series], issuedThrough[series]);
    const isInserted = through > -Infinity && issued <= through;
    if (isInserted) {
      const round = pipeline.round(row);
      const blend = round.mean().map((value) => pipeline.bounds.clamp(row, value));
      pipeline.blends.set(blend, row * round.width);
      const weights = this.weights?.buffer.subarray(row * round.experts, (row + 1) * round.experts);
      if (weights) round.addWeights(undefined, weights.fill(0), 1);
    }
    if (isInserted || schedule.isLate(row)) status[row] = RowStatus.late;
    else {
      issuedThrough[series] = Math.max(issuedThrough[series], issued);
      this.markIfAwaiting(row);
    }
    return !isInserted;
  }

  /** Plays the issue that starts at position `start` of an agenda and ends before `end`. */
  playIssue(agenda: Agenda, start: number, end: number): void {
    let rows: number[] = [];
    let hasLearned = false;
    this.axis = agenda.axis;
    for (let i = start; i < end; i++) {
      const row = agenda.issues[i];
      const hasTicket = this.pipeline.slots[row] !== BLANK;
      if (!hasTicket && !this.admit(row)) continue;
      this.latest[this.accountOf(row)] = row;
      if (hasTicket) continue;
      // A late row, whose period was over when it was forecast, must not trigger the learning of new outcomes.
      if (!hasLearned && !this.schedule.isLate(row)) {
        if (rows.length > 0) this.predict(rows);
        rows = [];
        this.learnBefore(agenda, i);
        hasLearned = true;
      }
      rows.push(row);
    }
    this.predict(rows);
  }

  private predict(rows: readonly number[]): void {
    if (rows.length > 0) this.pipeline.predict(rows);
    this.restoreQuantiles(rows);
    const { tickets } = this.forecaster;
    const { resuming } = this.options;
    for (const row of rows) {
      if (resuming)
        tickets.copy(this.pipeline.slots[row], resuming.tickets, resuming.places[row] * tickets.size);
      if (this.status[row] === RowStatus.late) this.pipeline.release(row);
      this.informed ||=
        this.mayUse(row, "series") &&
        (this.learnedThrough[this.seriesOf(row)] > -Infinity ||
          (this.mayUse(row, "panel") && this.panelLearnedThrough > -Infinity));
    }
  }

  private restoreQuantiles(rows: readonly number[]): void {
    const { resuming } = this.options;
    if (!resuming || !this.pipeline.calibrated) return;
    const { buffer, width } = this.pipeline.calibrated.quantiles;
    for (const row of rows) resuming.restoreQuantiles(row, buffer.subarray(row * width, (row + 1) * width));
  }

  /** Learns the outcomes that have become known by the issue at position `i`; past the last issue, all that are left. */
  learnBefore(agenda: Agenda, i: number): void {
    const { rows, outcomes, arrival } = agenda.arrivalBefore(i, this.status);
    if (rows.length > 0) this.pipeline.update(rows, outcomes, arrival);
    const isShared = !this.forecaster.panel.isEmpty;
    const learnedAt = this.options.resuming?.learnedAt;
    for (const row of rows) {
      if (learnedAt) learnedAt[row] = arrival;
      const series = this.seriesOf(row);
      this.learnedThrough[series] = Math.max(this.learnedThrough[series], this.schedule.time[row]);
      if (isShared) this.panelLearnedThrough = Math.max(this.panelLearnedThrough, agenda.axis.known[row]);
    }
  }

  /**
   * The certificate of a series or pool, and the weights of a next forecast: with every expert present or, where
   * they depend on the forecasts, on those of its latest row.
   */
  ending(series: number): Ending {
    const { forecaster } = this;
    const { learner, account, tickets, prior } = forecaster;
    const row = learner.traits?.rowDependent ? this.latest[series] : -1;
    const round = row < 0 ? this.unanimous : this.pipeline.round(row);
    forecaster.select(BLEND, series, row < 0 ? 0 : this.stepOf(row), false);
    tickets.select(BLEND, BLANK, true);
    this.traces?.[series].record(account);
    const weights = this.nextWeights.subarray(series * prior.length, (series + 1) * prior.length);
    learner.predict(round);
    learner.weights(round, weights, 1);
    return { weights, certificate: account.certificate() };
  }

  savePanel(): Learned {
    return { memory: this.forecaster.panel.save(0), learnedThrough: this.panelLearnedThrough };
  }

  saveSeries(series: number): SeriesSnapshot {
    const [learnedThrough, issuedThrough] = [this.learnedThrough[series], this.issuedThrough[series]];
    return { memory: this.forecaster.series.save(series), learnedThrough, issuedThrough };
  }

  /** Restores the panel, and makes a function that restores a series with its pending rows. */
  restore({ from, pending, ticketsOf }: Resuming): ((series: number) => void) | undefined {
    if (!from) return undefined;
    const { forecaster, pipeline } = this;
    const { layouts, panel } = from;
    forecaster.panel.restorer(layouts.panel, layouts.experts)(0, panel.memory);
    this.panelLearnedThrough = panel.learnedThrough;
    const restoreMemory = forecaster.series.restorer(layouts.series, layouts.experts);
    const restoreTicket = forecaster.tickets.restorer(forecaster.tickets.layout, layouts.experts);
    return (series) => {
      const snapshot = from.series(series);
      if (!snapshot) return;
      restoreMemory(series, snapshot.memory);
      this.learnedThrough[series] = snapshot.learnedThrough;
      this.informed ||= snapshot.learnedThrough > -Infinity;
      this.issuedThrough[series] = snapshot.issuedThrough;
      const own = this.schedule.series[series].filter((row) => pending[row]);
      const [rows, tickets] = [Array.from(own), ticketsOf(own)];
      for (const [i, row] of rows.entries()) {
        pipeline.slots[row] = restoreTicket(tickets, i * forecaster.tickets.size);
        this.markIfAwaiting(row);
      }
      pipeline.recall(rows);
      this.restoreQuantiles(rows);
    };
  }
}
