import type { Stretch } from "@noregret/core/kernels";
import type { Forecaster } from "../learners/forecaster.ts";
import { square } from "../losses/point.ts";
import { areConsecutive, gatherRows } from "../table/select-rows.ts";
import { LARGEST_VALUE } from "../table/validate.ts";
import type { Run } from "./run.ts";

const LONGEST_PAUSE = 1024;

/** Finds the rows of a run that can be played as a {@link Stretch}, and plays them. Results do not depend on it. */
export class Stretches {
  /** Copying rows that then cannot be played is a waste, so each such offer doubles the wait for the next. */
  private pause = 0;
  private waiting = 0;

  /** A resumed run always asks for weights, so it has none. */
  static suit({ table, loss, options }: Run): boolean {
    return loss === square && !table.origin && !options.weights && !options.trace;
  }

  constructor(
    private readonly run: Run,
    private readonly stretch: Stretch,
  ) {}

  /** Plays rows from `order[i]` on, which are in order of time, and returns how many. */
  play(forecaster: Forecaster, order: Int32Array, i: number): number {
    const { run, stretch } = this;
    const { learner } = forecaster;
    const blocks = learner.playsBlocks === true;
    if (!learner.reach || !(blocks || run.timeline.issued === run.timeline.time) || this.waiting-- > 0)
      return 0;
    const offered = this.gather(order, i, blocks);
    if (offered === 0) return 0;
    const offer = order.subarray(i, i + offered);
    gatherRows(run.table.experts.values, offer, stretch.experts, stretch.forecasts);
    stretch.open(offered, LARGEST_VALUE);
    if (areConsecutive(offer)) run.check.vouch(order[i], stretch.rows);
    this.endWithBlock(stretch.rows);
    // An outcome is learned only when a later forecast needs it, and the next row may have none.
    if (stretch.rows > 0 && run.mayBeEmpty(order[i + stretch.rows])) this.endWithBlock(stretch.rows - 1);
    this.endWithBlock(learner.reach(stretch));
    const { rows, blends } = stretch;
    this.pause = 2 * rows >= offered ? 0 : Math.min(2 * this.pause + 1, LONGEST_PAUSE);
    this.waiting = this.pause;
    if (rows === 0) return 0;
    forecaster.playStretch(stretch);
    const { buffer } = run.forecasts;
    for (let r = 0; r < rows; r++) buffer[order[i + r]] = blends[r];
    return rows;
  }

  /** Keeps the whole blocks among the first `rows` rows. */
  private endWithBlock(rows: number): void {
    const { stretch } = this;
    stretch.rows = rows;
    while (rows < stretch.capacity && stretch.companions[stretch.rows] < 0) stretch.rows--;
  }

  /** Lays out the blocks whose outcomes the next block would have known, and counts their rows. */
  private gather(order: Int32Array, i: number, blocks: boolean): number {
    const { outcomes } = this.run.table;
    const { time, issued } = this.run.timeline;
    const { outcomes: known, companions, capacity } = this.stretch;
    const most = Math.min(capacity, order.length - 1 - i);
    let whole = 0;
    for (let r = 0; r < most; r++) {
      const row = order[i + r];
      const next = order[i + r + 1];
      if (Number.isNaN(outcomes[row])) break;
      known[r] = outcomes[row];
      companions[r] = -1;
      if (issued[next] > time[row]) {
        companions[whole] = r - whole;
        whole = r + 1;
      } else if (!blocks || issued[next] !== issued[row]) break;
    }
    if (whole < capacity) companions[whole] = 0;
    return whole;
  }
}
