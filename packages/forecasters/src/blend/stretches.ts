import { type Allocator, Stretch } from "@noregret/core/kernels";
import type { Forecaster } from "../learners/forecaster.ts";
import { square } from "../losses/point.ts";
import { LARGEST_VALUE } from "../table/validate.ts";
import type { Run } from "./run.ts";

/** Past this, a round is long enough for the cost of its calls not to matter. */
const MOST_EXPERTS = 4096;
const LONGEST_PAUSE = 1024;

/** Finds the rows of a run that can be played as a {@link Stretch}, and plays them. Results do not depend on it. */
export class Stretches {
  private readonly stretch: Stretch;
  /** Copying rows that then cannot be played is a waste, so each such offer doubles the wait for the next. */
  private pause = 0;
  private waiting = 0;
  /** The rows on offer follow each other in the table. */
  private consecutive = false;

  static suit({ table, loss, timeline, options }: Run): boolean {
    if (options.weights || options.trace || table.activity) return false;
    return loss === square && timeline.issued === timeline.time && table.experts.names.length <= MOST_EXPERTS;
  }

  constructor(
    private readonly run: Run,
    vector: Allocator,
  ) {
    this.stretch = new Stretch(run.table.experts.names.length, vector);
  }

  /** Plays rows from `order[i]` on, which are in order of time, but none below `firstNew`. Returns how many. */
  play(forecaster: Forecaster, order: Int32Array, i: number, firstNew: number): number {
    const { run, stretch } = this;
    const { learner } = forecaster;
    if (learner.reach === undefined || this.waiting-- > 0) return 0;
    const offered = this.gather(order, i, firstNew);
    if (offered === 0) return 0;
    stretch.open(offered, LARGEST_VALUE);
    if (this.consecutive) run.check.vouch(order[i], stretch.rows);
    // An outcome is learned only when a later forecast needs it, and the next row may have none.
    if (stretch.rows > 0 && run.mayBeEmpty(order[i + stretch.rows])) stretch.rows--;
    stretch.rows = learner.reach(stretch);
    const { rows, blends } = stretch;
    this.pause = 2 * rows >= offered ? 0 : Math.min(2 * this.pause + 1, LONGEST_PAUSE);
    this.waiting = this.pause;
    if (rows === 0) return 0;
    forecaster.playStretch(stretch);
    const { buffer } = run.forecasts;
    for (let r = 0; r < rows; r++) buffer[order[i + r]] = blends[r];
    return rows;
  }

  /** Copies in the rows whose outcome the next row would have known, and counts them. */
  private gather(order: Int32Array, i: number, firstNew: number): number {
    const { outcomes } = this.run.table;
    const { time } = this.run.timeline;
    const known = this.stretch.outcomes;
    const end = Math.min(i + this.stretch.capacity, order.length - 1);
    let start = i;
    let j = i;
    for (; j < end; j++) {
      const row = order[j];
      const next = order[j + 1];
      if (next < firstNew || time[next] <= time[row] || Number.isNaN(outcomes[row])) break;
      known[j - i] = outcomes[row];
      if (next === row + 1) continue;
      this.copy(order[start], j + 1 - start, start - i);
      start = j + 1;
    }
    if (j > start) this.copy(order[start], j - start, start - i);
    this.consecutive = start === i;
    return j - i;
  }

  private copy(row: number, rows: number, to: number): void {
    const { forecasts, experts } = this.stretch;
    forecasts.set(
      this.run.table.experts.values.subarray(row * experts, (row + rows) * experts),
      to * experts,
    );
  }
}
