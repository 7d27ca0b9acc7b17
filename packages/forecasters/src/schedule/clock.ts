import { RowError } from "../table/row-error.ts";
import { DAY, dayOf, monthOf, weekOf } from "./calendar.ts";
import type { Timing } from "./timing.ts";

/** How far a sequence of rows has got through its blocks. It is plain data, so that a later run can continue. */
export interface ClockState {
  /** The first time of each of the last `delay + 1` blocks. */
  starts: number[];
  /** The latest time, as an instant and as written, or null before the first. */
  last: [number, number] | null;
  /** The place of the latest time in its block. */
  place: number;
  /** The gap before the latest time: as instants, as written and in months. */
  gaps: number[];
  /** Later times, in order, that came without a forecast before the start of a log. They count once a forecast comes after them. */
  blanks: [number, number][];
}

export const newClock = (): ClockState => ({
  starts: [],
  last: null,
  place: 0,
  gaps: [],
  blanks: [],
});

/** Divides a rising sequence of times into blocks. If the timing has no `block`, each time is a block of its own. */
export class Clock {
  constructor(
    private readonly state: ClockState,
    private readonly timing: Timing,
    private readonly calendar: boolean,
  ) {}

  uneven(row: number): RowError {
    const { block } = this.timing;
    const calendar = ["day", "week"].map((value) => ({ setting: "block", value }));
    const remedies = [
      ...(this.calendar ? calendar : []),
      { setting: "cutoff" },
      { setting: "time", value: "none", when: "to count rows" },
    ];
    const problem = `the times are uneven here, so blocks of ${block} rows would slip.`;
    return new RowError(problem, row, undefined, { code: "uneven-times", remedies });
  }

  private requireEven(time: number, local: number, last: [number, number], row: number): void {
    const { state } = this;
    const gaps = [time - last[0], local - last[1], 0];
    if (this.calendar && gaps[1] >= 28 * DAY) gaps[2] = monthOf(local) - monthOf(last[1]);
    const even = gaps.some((gap, i) => gap > 0 && Math.abs(gap - state.gaps[i]) <= 1e-6 * gap);
    if (state.gaps.length > 0 && !even) throw this.uneven(row);
    state.gaps = gaps;
  }

  private opensBlock(time: number, local: number, last: [number, number], row: number): boolean {
    const { block } = this.timing;
    if (block === undefined) return true;
    if (block === "day") return dayOf(local) > dayOf(last[1]);
    if (block === "week") return weekOf(local) > weekOf(last[1]);
    this.requireEven(time, local, last, row);
    return this.state.place + 1 === block;
  }

  /** Moves on to a row, and returns the earliest time whose outcome its forecast cannot use. */
  advance(time: number, local: number, row: number): number {
    const { blanks } = this.state;
    while (blanks.length > 0 && blanks[0][0] <= time) {
      this.tick(blanks[0][0], blanks[0][1], row);
      blanks.shift();
    }
    return this.tick(time, local, row);
  }

  private tick(time: number, local: number, row: number): number {
    const { state } = this;
    const { starts, last } = state;
    const kept = (this.timing.delay ?? 0) + 1;
    if (last === null || time > last[0]) {
      const opens = last === null || this.opensBlock(time, local, last, row);
      state.place = opens ? 0 : state.place + 1;
      if (opens && starts.length === kept) starts.copyWithin(0, 1)[kept - 1] = time;
      else if (opens) starts.push(time);
      state.last ??= [time, local];
      state.last[0] = time;
      state.last[1] = local;
    }
    // A row from before the current block can only come in a later run. Its forecast may use no outcome at all.
    if (time < starts[starts.length - 1]) return -Infinity;
    // The first `delay` blocks may use no outcome. Their limits are set one unit apart, to keep them separate issues.
    return starts[0] - this.unseenBlocks;
  }

  /** How many more blocks must start before `delay` earlier ones exist. It is 0 after the first few blocks. */
  get unseenBlocks(): number {
    return (this.timing.delay ?? 0) + 1 - this.state.starts.length;
  }

  /** The place of the latest row in its block: for days and weeks, the time since the block began. */
  step(local: number): number {
    const { block } = this.timing;
    if (block === "day") return local - dayOf(local) * DAY;
    return block === "week" ? local - (weekOf(local) * 7 - 3) * DAY : this.state.place;
  }
}
