import type { BlendSummary, NewBias, Significance, SuspectOutcome, Target } from "@noregret/forecasters";

/** How the input was understood. The `Reading` of `@noregret/tables` fits. */
export interface InputReading {
  layout: string;
  columns: readonly { name: string; role: string; reason?: string }[];
  /** Whole sentences: what was assumed or left aside. */
  notes: readonly string[];
}

/** A row that has a blend and no outcome yet. */
export interface AwaitingRow {
  /** Its identifying values, as they were written. */
  label: string;
  /** One number, or one for each quantile level or class. */
  forecast: readonly number[];
  /** With saved state: set where its outcome should have come. */
  overdue?: true;
  /** Its calibrated quantiles, at `summary.intervals.levels`, and whether they are rough. */
  quantiles?: readonly number[];
  rough?: boolean;
  /** With a payoff, the best thing to do. */
  action?: string;
}

/** What looks wrong in a table's own rows. */
export interface NamedAnomalies {
  /** The newest few of the outcomes that may be mistyped. */
  suspect?: readonly (Omit<SuspectOutcome, "row"> & { label: string })[];
  /** The experts with a new, steady bias. */
  biased?: readonly NewBias[];
}

/** The rows that a summary names. `nameRows` picks them from a result. */
export interface NamedRows extends NamedAnomalies {
  /** With saved state, the time of the newest outcome, and how long before the newest forecast that is. */
  lastOutcome?: { time: string; age?: string };
  target: Target;
  /** The first few to show. `summary.exceptions.awaiting` counts them all. */
  awaiting: readonly AwaitingRow[];
  /** The labels of the first few of `summary.exceptions.awaitingSetAside` and `summary.state.revisions`, in their order. */
  setAside: readonly string[];
  revised: readonly string[];
  /** Likewise of `summary.state.reblends`. */
  reblended?: readonly string[];
  /** How many of `awaiting` lead as one issue, if they are few enough that a summary shows them all where it has room. */
  due?: number;
  /** The experts who have no forecast in that issue. */
  absent?: readonly string[];
}

/** What acting on one forecaster earned in a round, and what acting on the blend did on the same rounds. */
export interface RivalEarnings {
  name: string;
  rounds: number;
  meanPayoff: number | null;
  blendMeanPayoff: number | null;
}

/** What taking the best action under the blend earned, on the rounds that a run scored. */
export interface Earnings {
  rounds: number;
  meanPayoff: number | null;
  mean: RivalEarnings;
  experts: RivalEarnings[];
  /** If one of the experts is the true law: the most that acting on the blend loses in a round, in expectation. */
  bound?: { perRound: number; rounds: number };
}

/** What a summary is made from, as plain data. Only `summary` is needed. */
export interface BlendReport {
  /** For a hub, the name of the target. */
  name?: string;
  summary: BlendSummary;
  significance?: Significance | null;
  reading?: InputReading;
  rows?: NamedRows;
  payoff?: Earnings;
  /** The paths of the files that the run wrote. */
  written?: readonly string[];
  /** Set where the run left its state as it was, because it was told to. */
  dryRun?: boolean;
  /** A hub's targets, where it has several. Each gets a summary of its own. */
  targets?: readonly BlendReport[];
}
