import type { SeriesSnapshot } from "../engine/snapshot.ts";
import type { Line } from "../evaluate/score-table.ts";
import type { ClockState } from "../schedule/clock.ts";
import type { Vintage } from "../table/table.ts";
import type { RowColumns } from "./row-columns.ts";

// A series of a saved state, unpacked. It has a checkpoint some issues back, the rows that the checkpoint has not
// learned, and what is left of the rows before those. Throughout, NaN stands for a number that is not known.

/** Text that identifies a row to a reader. */
export type Cells = Record<string, string>;

/** Rows that are held whole, in order of issue. */
export interface HeldRows {
  columns: RowColumns;
  /** Each of these two is empty if no row has one. */
  labels: readonly string[];
  vintages: readonly (readonly Vintage[])[];
}

/** Rows that have been learned for good, or never will be. They are remembered so as to be known again. */
export interface SettledRows {
  time: number[];
  origin: number[];
  /** Each outcome as last seen, so that a revision is reported once. */
  seen: number[];
  labels: string[];
}

/** The issues of a series that are remembered one by one, and how far its outcomes have come. */
export interface StateWindow {
  /** Oldest first. */
  issues: number[];
  /** How many have been made since a run last brought an outcome. */
  issuesWithoutOutcome: number;
  /** Rows dated before this are known, but no longer remembered. */
  forgotten: number;
  newestOutcome: number;
  /** The issue that is due. Later ones were filled in ahead. */
  today: number;
  /** The outcome of a row dated before this should have come. */
  overdueBefore: number;
}

/** What the engine and the schedule go on from. */
export interface Checkpoint {
  /** Its tickets are those of the held rows that have one, in order. */
  engine: Omit<SeriesSnapshot, "pending">;
  /** A pool has one clock, which its first series keeps. */
  clock: ClockState;
  /** The last dates before those of the held rows, as written. They tell how long its periods are. */
  dates: number[];
}

export interface SeriesState extends Checkpoint {
  name: string;
  held: HeldRows;
  /** One for each held row that awaits its outcome. */
  cells: readonly Cells[];
  /** Of the rows that are no longer held, if there are any. */
  totals: Line | null;
  settled: SettledRows;
  window: StateWindow;
}
