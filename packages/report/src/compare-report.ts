import type { Dropped, GainTest, LeftOut, Scoreboard, Target } from "@noregret/forecasters";
import type { InputReading } from "./blend-report.ts";

/** The forecasters of one table beside each other, as plain data. */
export interface TableComparison extends Scoreboard {
  /** For a hub, the name of the target. */
  name?: string;
  /** What the rules learn from, and what everyone is ranked and tested by. */
  loss: string;
  target: Target;
  /** How many series have a scored round. */
  series: number;
  /** The metrics were worked out for each cutoff of each series, and not only for each series. */
  averagedOverCutoffs: boolean;
  /** The first and last target time scored. */
  period?: { first: string; last: string };
  /** Rounds outside the period that was asked for. The rules learned from them. */
  unscored: number;
  /** One sentence on which outcomes each blend could use. */
  timing: string;
  /** The confidence of each `versusLeader`. */
  level: number;
  /** Set where the metrics were named, and are not just the usual ones. */
  metricsAsked?: boolean;
  /** The level of the interval that the metric `coverage` is of. */
  coverageLevel?: number;
  /** The lag of the naive forecast that scales `mase` and `rmsse`. */
  season?: number;
  /** For each metric that divides by something, what it could not score. */
  leftOut: Record<string, LeftOut>;
  /** With exactly two experts: the first, in the part of the blend, against the second. */
  headToHead?: GainTest & { name: string; rival: string };
  by?: string;
  /** The metric that a summary shows for each group. Left out, it shows the loss. */
  groupMetric?: string;
  groups?: (Scoreboard & { key: string })[];
  /** The rule that blended again without each expert. */
  droppedFrom?: string;
  /** The most valuable expert first. Empty if there is only one. */
  dropped?: Dropped[];
  reading: InputReading;
}

/** What the summary of a comparison is made from. */
export interface CompareReport {
  /** One, or one for each target of a hub. */
  tables: readonly TableComparison[];
  /** The paths of the files that the run wrote. */
  written?: readonly string[];
}
