import type { Forecaster, RunningCertificate } from "../learners/forecaster.ts";
import { addWeights } from "../learners/mix.ts";
import { Round } from "../learners/round.ts";
import type { Vintage } from "../table/table.ts";
import { inOrder } from "../time/order.ts";
import { overlapOf } from "./overlap.ts";
import { RowStatus, type TracePoint } from "./result.ts";
import type { Run } from "./run.ts";

const TRACE_POINTS = 200;

/** In place of a row: the moment after the last issue, when every outcome is known. */
const END = -1;

const publishedBy = (versions: readonly Vintage[], time: number): Vintage | undefined =>
  versions.findLast(({ asOf }) => asOf <= time);

/** Where a stream ended. */
export interface Ending {
  /** The effective weights of a next forecast. */
  weights: Float64Array;
  certificate: RunningCertificate;
}

/** Plays the rows that share one forecaster in the order things happened: before each issue, what is known is learned. */
export class Stream {
  /** The time of the newest outcome learned. */
  learnedThrough = -Infinity;
  /** How many rows came after outcomes that they could not have known were learned. */
  backfilled = 0;
  /** Rows that were due, but whose outcome had not been published. */
  private unpublished: number[] = [];
  /** The rows in the order in which their outcomes become known, and how far that has got. */
  private readonly byTime: Int32Array;
  private next = 0;
  private arrived = false;
  private readonly byIssue: Int32Array;
  private readonly trace: TracePoint[] = [];
  private latest = -1;
  private lastLearned = -1;

  constructor(
    private readonly run: Run,
    rows: Int32Array,
    readonly forecaster: Forecaster,
    /** The rows before this one were forecast by an earlier run, which left their tickets. */
    private readonly firstNew = 0,
  ) {
    const { time, issued } = run.timeline;
    const { origin } = run.table;
    const byTime = inOrder(rows, time);
    this.byIssue =
      issued === time ? byTime : inOrder(origin ? inOrder(byTime, origin.values) : byTime, issued);
    this.byTime = issued === time ? byTime : inOrder(this.byIssue, time);
    if (run.options.trace) run.trace.push(this.trace);
  }

  /** Forecasts every new row. Outcomes that no forecast could use are left for `finish`, or for a later run. */
  play(): void {
    const { run, byIssue } = this;
    const { status } = run;
    const { issued } = run.timeline;
    for (let i = 0; i < byIssue.length; i++) {
      const row = byIssue[i];
      if (row < this.firstNew) {
        this.latest = row;
        continue;
      }
      if (run.isEmpty(row)) status[row] = RowStatus.empty;
      else if (issued[row] <= this.learnedThrough) this.backfill(row);
      else {
        if (!run.timeline.isLate(row)) this.learnBefore(row);
        const played = this.next === i ? this.playStretch(i) : 0;
        if (played === 0) this.predict(row);
        else {
          i += played - 1;
          run.done += played - 1;
        }
      }
      if (++run.done >= run.reported + 4096) run.report();
    }
    if (issued !== run.timeline.time) run.overlap = Math.max(run.overlap, overlapOf(run, byIssue));
  }

  /** Learns every outcome that is left, and says where that leaves the forecaster. */
  finish(): Ending {
    this.learnBefore(END);
    if (this.run.options.trace) this.record();
    return { certificate: this.forecaster.certificate(), weights: this.finalWeights() };
  }

  /** The rows whose outcome is still to be learned. */
  pending(): Set<number> {
    const { status } = this.run;
    const open = this.byTime.filter(
      (row, i) => status[row] === RowStatus.awaiting || (status[row] === RowStatus.scored && i >= this.next),
    );
    return new Set([...this.unpublished, ...open]);
  }

  /** The forecaster knows too much for this row, so it gets the plain mean. Only a resumed run has such rows. */
  private backfill(row: number): void {
    const { run } = this;
    const round = run.read(row);
    run.forecasts.buffer.set(round.mean(), row * round.width);
    const weights = run.weights?.buffer.subarray(row * round.experts, (row + 1) * round.experts);
    if (weights) addWeights(round, new Float64Array(round.experts).fill(1), weights.fill(0), 1);
    run.status[row] = RowStatus.late;
    this.backfilled++;
  }

  /** Plays as many rows at once as need no ticket, and says how many that was. */
  private playStretch(i: number): number {
    const { run, byIssue } = this;
    const played = run.stretches?.play(this.forecaster, byIssue, i) ?? 0;
    if (played === 0) return 0;
    this.next += played;
    this.learnedThrough = run.timeline.time[byIssue[this.next - 1]];
    return played;
  }

  private predict(row: number): void {
    const { run } = this;
    const { learner } = this.forecaster;
    const { tickets, forecasts, weights, status } = run;
    const round = run.read(row);
    const at = tickets.open(row, learner.ticketSize);
    learner.predict(round, tickets.buffer, at);
    for (let d = 0; d < round.width; d++) forecasts.buffer[row * round.width + d] = tickets.buffer[at + d];
    if (weights) {
      learner.explain(
        round,
        weights.buffer.subarray(row * round.experts, (row + 1) * round.experts).fill(0),
        1,
      );
    }
    if (round.pulled) run.guarded.add(row);
    this.latest = row;
    if (run.timeline.isLate(row)) {
      status[row] = RowStatus.late;
      tickets.close(row);
    } else if (Number.isNaN(run.table.outcomes[row])) status[row] = RowStatus.awaiting;
  }

  /** Learns the outcomes that were known when the row `issue` was forecast. */
  private learnBefore(issue: number): void {
    const { byTime } = this;
    const { status, timeline } = this.run;
    const limit = issue === END ? Infinity : timeline.issued[issue];
    this.arrived = false;
    if (this.unpublished.length > 0) this.retryUnpublished(issue);
    while (this.next < byTime.length && timeline.time[byTime[this.next]] < limit) {
      const row = byTime[this.next++];
      if (status[row] === RowStatus.scored && !this.learnIfPublished(row, issue)) this.unpublished.push(row);
    }
  }

  private retryUnpublished(issue: number): void {
    this.unpublished = this.unpublished.filter((row) => !this.learnIfPublished(row, issue));
  }

  private learnIfPublished(row: number, issue: number): boolean {
    const { outcomes, origin, vintages } = this.run.table;
    const round = this.run.read(row);
    round.outcome = outcomes[row];
    if (vintages && origin && issue !== END && vintages[row].length > 0) {
      const version = publishedBy(vintages[row], origin.values[issue]);
      if (!version) return false;
      round.outcome = version.value;
    }
    this.learn(row, round);
    return true;
  }

  private learn(row: number, round: Round): void {
    const { run, forecaster } = this;
    const { tickets } = run;
    if (!this.arrived) forecaster.learner.arrive();
    this.arrived = true;
    forecaster.learn(round, tickets.buffer, tickets.at(row));
    tickets.close(row);
    this.learnedThrough = Math.max(this.learnedThrough, run.timeline.time[row]);
    const { pulled } = round;
    if (pulled) {
      run.guarded.add(row);
      run.learnedForecasts.set(row, pulled.values);
    }
    const learned = (pulled ?? round).outcome;
    if (learned !== run.table.outcomes[row]) run.learnedOutcomes.set(row, learned);
    this.lastLearned = row;
    if (run.options.trace && forecaster.rounds % Math.ceil(this.byTime.length / (TRACE_POINTS - 1)) === 0)
      this.record();
  }

  private record(): void {
    const { forecaster, trace, lastLearned: row } = this;
    if (row < 0 || trace.at(-1)?.row === row) return;
    const { linearised, bound } = forecaster.certificate();
    trace.push({ row, rounds: forecaster.rounds, linearised, bound });
  }

  /**
   * The effective weights of a next forecast: with every expert present or, where the weights depend on the
   * forecasts, on those of the latest row. That may move the guard, so it is the stream's last act.
   */
  private finalWeights(): Float64Array {
    const { run, latest: row } = this;
    const { learner } = this.forecaster;
    const count = run.table.experts.names.length;
    const { width } = run.loss;
    const round =
      run.recipe.rowDependent && row >= 0
        ? run.read(row)
        : new Round(count, width).point(new Float64Array(count * width).fill(1 / width), 0);
    const weights = new Float64Array(count);
    learner.predict(round, new Float64Array(learner.ticketSize), 0);
    learner.explain(round, weights, 1);
    return weights;
  }
}
