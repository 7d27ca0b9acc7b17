import type { RunningCertificate } from "../stages/account.ts";
import type { Bounds } from "../stages/row-bounds.ts";
import type { HierarchySummary } from "./level-scores.ts";
import type { Coverage, RivalScore } from "./scores.ts";
import type { StateSummary } from "./state-summary.ts";

export type { HierarchySummary, LevelScore } from "./level-scores.ts";
export type * from "./scores.ts";
export type * from "./state-summary.ts";

import type { QuantilePlan } from "../intervals/request.ts";

export interface ExpertScore extends RivalScore {
  /** Its effective weight in a next forecast; with independent series, the mean over them. */
  weight: number;
  /** The same, averaged over the scored rounds. Null without one. */
  meanWeight: number | null;
  /** Set where its latest forecasts are steadily many times the outcome, or a small part of it: their usual ratio. */
  timesOff?: number;
}

/** Mean losses of the simple rivals on the scored rounds. */
export interface Baselines {
  mean: number | null;
  median: number | null;
  /** Chosen in hindsight. Null where forecasts are missing, and after a resume. */
  bestExpert: number | null;
  /** The best fixed weights in hindsight, for each independent series its own. Null like `bestExpert`. */
  bestConvex: number | null;
}

/** Totals over the scored rounds. `regret <= linearised` and `regret <= bound` on every input. */
export interface Certificate extends RunningCertificate {
  /** The blend's loss minus the comparator's. Null where hindsight was not computed. */
  regret: number | null;
}

/** How often the outcome was at or below a quantile. */
export interface ShareBelow {
  level: number;
  observed: number;
  rounds: number;
}

/** What acting on the decision cost in a round, and what acting on the blend itself would have. */
export interface DecisionScore {
  rounds: number;
  meanCost: number | null;
  pointMeanCost: number | null;
}

/** The calibrated quantiles of a run. */
export interface Intervals extends QuantilePlan {
  /** How many of its rows were issued before there was anything to calibrate on. */
  rough: number;
}

/** The scores of one series, or of all. With saved state they run from the state's first round. */
export interface Scorecard {
  /** Rows seen, with or without a forecast or an outcome. */
  rounds: number;
  scored: number;
  meanLoss: number | null;
  baselines: Baselines;
  experts: ExpertScore[];
  compared: RivalScore[];
  certificate: Certificate;
  /** Where there is a corrector: the blend as it would have been without it. */
  uncorrected?: Omit<RivalScore, "name">;
  /** For each given column: the blend as it would have been without that column's part in the correction. */
  given?: RivalScore[];
  /** For quantiles, each pair of levels that mirror each other; and each interval that was asked for. */
  coverage?: Coverage[];
  /** For each calibrated quantile that was asked for. */
  below?: ShareBelow[];
  decision?: DecisionScore;
  /** Under pinball or expectile loss, the same for the blend itself. */
  belowBlend?: ShareBelow;
}

export interface SeriesScorecard extends Scorecard {
  name: string;
}

/** Rows of this run that were not scored, or were not used as given. */
export interface Exceptions {
  /** Blended, and waiting for an outcome. */
  awaiting: number;
  /** No expert gave a forecast, so there is no blend. */
  empty: number;
  /** Forecasts of a period that was already over: blended, but neither scored nor learned from. */
  late: number;
  /** Experts' quantile forecasts that crossed, and were sorted first. */
  sorted: number;
  /** Rows in which the guard set a forecast aside. */
  guarded: number[];
  /** How many forecasts it set aside. */
  setAside: number;
  /** Those of its rows that await their outcome, with the experts concerned. */
  awaitingSetAside: { row: number; experts: string[] }[];
}

/** Everything that `blend` has to say, as plain data. */
export interface BlendSummary extends Scorecard {
  rule: string;
  loss: string;
  /** One sentence on which outcomes each forecast could use. */
  timing: string;
  exceptions: Exceptions;
  intervals?: Intervals;
  /** Under `addUp`. */
  hierarchy?: HierarchySummary;
  /** The options `min` and `max`, where either is set. */
  bounds?: Bounds;
  /** Present if the table has series. */
  series?: SeriesScorecard[];
  pooled?: boolean;
  /** Set where only a period was scored: how many more rounds were learned from. */
  outsidePeriod?: number;
  /** Set where the series learned from each other. */
  shared?: boolean;
  /** False if no forecast could use any outcome, so that nothing could be learned. */
  feedback: boolean;
  /**
   * The typical series: the geometric mean over series of the blend's mean loss over a rival's. Each ratio is kept
   * within 0.01 and 100, and a series in which neither lost anything is left out. Null if none is left.
   */
  relative: { mean: number | null; median: number | null };
  state?: StateSummary;
}
