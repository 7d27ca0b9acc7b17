/**
 * Whether the blend's loss is lower than a rival's by more than chance would explain, in the period scored. A verdict
 * `in-these-windows` rests on many series and few issue times: series may share shocks, so other periods may differ.
 */
export type Verdict = "better" | "worse" | "undecided" | "better-in-these-windows" | "worse-in-these-windows";

/** The blend against one rival, on the scored rows that both forecast. */
export interface GainTest {
  rounds: number;
  /** The number of issue times. Rows that were forecast together share their luck, and count as one. */
  issues: number;
  /** The blend's mean loss minus the rival's. Null without a round, or if both had an infinite loss. */
  difference: number | null;
  /** A confidence interval that holds `difference`. Below 0 the blend is ahead. Null with a `reason`. */
  interval: [low: number, high: number] | null;
  /** The same as the share of the rival's loss that the blend saves, so above 0 it is ahead. Null if that loss is 0. */
  gain: [low: number, high: number] | null;
  /** Two-sided. It is below 1 minus the confidence level just where there is a verdict. Null without a test. */
  pValue: number | null;
  /** It never has the opposite sign to `difference`. */
  verdict: Verdict;
  /** What the interval rests on: issue times, series, or issue times with room for a look after each. */
  basis?: "time" | "series" | "running";
  /** Why there is no interval. `identical`: the two lost the same every time, but for rounding. */
  reason?: "too-few-issues" | "infinite-loss" | "negative-loss" | "identical";
}

/** The test against a rival that has a name. */
export interface Comparison extends GainTest {
  /** The expert or column, or `mean` or `median`. */
  name: string;
  /** The rival was picked after seeing the outcomes, which favours it. */
  hindsight: boolean;
}

/** Is the gain real? The blend against the plain mean, the median, the best expert and each compared column. */
export interface Significance {
  /** The confidence of every interval, such as 0.95. */
  level: number;
  mean: Comparison;
  median: Comparison;
  /** Null if no row was scored. */
  bestExpert: Comparison | null;
  compared: Comparison[];
}
