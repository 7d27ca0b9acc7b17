import type { MemoryLayouts } from "../../engine/forecaster.ts";
import type { Learned, SeriesSnapshot } from "../../engine/snapshot.ts";
import type { Line } from "../../evaluate/score-table.ts";
import type { ClockState } from "../../schedule/clock.ts";
import type { Vintage } from "../../table/table.ts";
import type { LastRun } from "../head.ts";
import type { History } from "../history.ts";
import type { Cells } from "../new-rows.ts";
import type { StateWindow } from "../window.ts";
import type { Version2 } from "./version-2/schema.ts";

// Formats 1 and 2 are both unpacked to this form: one checkpoint, the rows that it has not learned (the held rows), and
// summaries of the earlier rows. NaN stands for an unknown number.

/** How a held row relates to the checkpoint. */
export const Stage = {
  /** Issued since. */
  open: 0,
  /** Issued before it, and not learned in it. The checkpoint has its ticket. */
  pending: 1,
  /** Pending, and already in the totals, since format 1 had scored it. */
  counted: 2,
  /** Once pending, and blended again since. */
  reopened: 3,
} as const;

export interface EarlierSeries {
  name: string;
  snapshot: SeriesSnapshot;
  /** A pool has one clock, which its first series keeps. */
  clock: ClockState;
  /** The last dates before those of the held rows, as written. */
  dates: number[];
  /** The rows that are held whole, by the names of the log's columns, with `stage` and `quantiles` besides. */
  held: Record<string, Float64Array>;
  /** Of the held rows that have one, end to end. */
  tickets: Float64Array;
  /** Each of these two may be empty if no held row has one. */
  labels: readonly string[];
  vintages: readonly (readonly Vintage[])[];
  /** One for each held row that awaits its outcome. */
  cells: readonly Cells[];
  /** Of the rows that are no longer held, if there are any. Its cells go by position. */
  totals: Line | null;
  /** The latest of those rows, with their outcomes as last seen. */
  settled: Record<"time" | "origin" | "outcomes", ArrayLike<number>> & { labels: readonly string[] };
  window: StateWindow;
}

type Unchanged =
  | "settings"
  | "recipe"
  | "experts"
  | "compared"
  | "extra"
  | "keys"
  | "labelled"
  | "graded"
  | "levels"
  | "spelling";

export interface EarlierState extends Pick<Version2, Unchanged> {
  layouts: MemoryLayouts;
  panel: Learned;
  history: History;
  overlap: number;
  series: EarlierSeries[];
  /** The rows that it brought have 1 in the column `broughtIn`. */
  lastRun?: LastRun;
}
