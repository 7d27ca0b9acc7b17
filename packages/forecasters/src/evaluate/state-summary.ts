import type { NewBias, SuspectOutcome } from "./anomalies/index.ts";
import type { Coverage, RivalScore } from "./scores.ts";

// What a run with saved state has to tell. Times are on the table's scale, and rows are those of today's table.

/** An outcome that came again with another value. */
export interface Revision {
  row: number;
  was: number;
  now: number;
  /** Set where it is learned and scored anew. Before the start of the log, the first value stays. */
  replayed?: true;
}

/** A blend that has changed while its row awaits the outcome. If no expert is named, what was learned has changed. */
export interface Reblend {
  row: number;
  was: number[];
  now: number[];
  /** The experts whose forecasts for the row are new, are other than before, or are gone. */
  arrived: string[];
  changed: string[];
  withdrawn: string[];
}

/** What a run did to its state. */
export interface RunChanges {
  newRows: number;
  /** Rows that the state had seen before. None is learned twice. */
  knownRows: number;
  /** Outcomes that arrived for forecasts of earlier runs. */
  arrived: number;
  /** How many pending rows came with changed forecasts too late to be blended again. */
  changed: number;
  /** How many blends of awaited rows have changed, and the first 100 of them. */
  reblended: number;
  reblends: Reblend[];
  /** New rows that belong before rows already scored, and were played in their place. */
  inserted: number;
  /** New rows from before the start of the log. They get the plain mean and are not scored. */
  backfilled: number;
  /** Forecasts that are no longer waited for from this run on, because their outcome never came. */
  expired: number;
  /** How many earlier issues were played again. On an ordinary morning, none are. */
  replayedIssues: number;
  revisions: Revision[];
  joined: string[];
}

/** The scores of the rounds of some time. */
export interface PeriodScores {
  scored: number;
  meanLoss: number | null;
  baselines: { mean: number | null };
  experts: RivalScore[];
  compared: RivalScore[];
  coverage?: Coverage[];
}

/** A row of a state's log: its series, its time on the file's own clock, and the cells that identified it. */
export interface LoggedRow {
  series: string;
  time: number;
  cells: Record<string, string>;
}

/** Recent problems. Those over 14 scored days or times old are left out, so that no warning stays for ever. */
export interface Concerns {
  /** How many recent forecasts are overdue, and the oldest few of them. */
  overdue: number;
  overdueRows: LoggedRow[];
  /** Those of the experts who have stopped, with their last time on the file's own clock. */
  stopped: { name: string; time: number }[];
  suspect: (Omit<SuspectOutcome, "row"> & LoggedRow)[];
  biased: NewBias[];
  /** How far the file's own clock was ahead of the scale of the times, at the last outcome. */
  clockOffset: number;
}

/** How a daily job has been going. */
export interface TrackRecord {
  /** What its times are: milliseconds since 1970, or plain numbers. */
  scale: "calendar" | "index";
  lastOutcomeTime: number | null;
  lastForecastTime: number | null;
  /** How many forecasts await an outcome that should have come. */
  overdue: number;
  /** The 7 and the 30 days that end with the newest outcome or, where times are numbers, so many times. */
  week: PeriodScores;
  month: PeriodScores;
  /** Mean losses over the last 60 days or times that have a score. */
  recent: { rounds: number; meanLoss: number | null; mean: number | null };
  /** The same for each of those, oldest first. */
  periods: { start: number; rounds: number; meanLoss: number; mean: number }[];
  /** Experts who have missed the last 3 issues or more. */
  stopped: { name: string; lastForecastTime: number | null }[];
  /** Experts whose errors in their last `rounds` have at least doubled, beyond what the others' have. */
  worsened: { name: string; rounds: number; meanLoss: number; earlierMeanLoss: number }[];
  concerns: Concerns;
  /**
   * Set where the state began in format 1, with the rounds that it had scored by then. Corrections, the running
   * verdict and the experts' recent scores cover only the rounds since.
   */
  upgraded?: { scored: number };
}

/** What a run with saved state found. */
export interface StateSummary extends RunChanges, TrackRecord {
  /** False if this run created the state, or repeats the one that did. */
  resumed: boolean;
  /** Set where the state follows the recipe that `auto` had when it began, and today's is another. */
  earlierDefault?: boolean;
  /** Set if this run had the same input as the last. It changed nothing, and these are that run's changes. */
  repeats?: RunChanges;
  /** Known experts with no forecast in the issue that is due, or in the newest one. */
  absent: string[];
  /** The `absent` experts who are missing only from rows that were filled in ahead of time. */
  absentAhead: string[];
  /** The overdue rows that are in today's table. */
  overdueRows: number[];
}
