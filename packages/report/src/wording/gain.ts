import type { Comparison, GainTest, Significance, Verdict } from "@noregret/forecasters";
import { formatCount, formatNumber, NO_VALUE } from "../format/index.ts";
import { formatShare, type Metric, metricOf } from "./metric.ts";
import { formatLevel } from "./notes.ts";

/** Some scores with their test: those of a run, or of a saved state. */
export interface Tested {
  summary: { loss: string; scored: number; experts: readonly unknown[] };
  significance?: Significance | null;
}

/** One answer to "Is the gain real?". */
export interface GainRow {
  test: Comparison;
  rival: string;
  answer: string;
  /** The interval as a change in the rival's score, or why there is none. */
  range: string;
}

const ANSWERS: Record<Verdict, string> = {
  better: "yes",
  worse: "no, worse",
  undecided: "cannot tell",
  "better-in-these-windows": "better in these windows",
  "worse-in-these-windows": "worse in these windows",
};

/** Why a test has no interval. */
export const REASONS = {
  "too-few-issues": "too little data",
  "infinite-loss": "an infinite loss",
  identical: "equal every time",
};

/** What must go with any verdict that rests on many series and few windows. */
export const WINDOWS_NOTE = "Series may share shocks, so other periods may differ.";

/** The interval of a test as the share of the rival's score that is saved: as RMSE, a gain G is 1 - sqrt(1 - G). */
export function gainInScore(metric: Metric, { gain }: GainTest): number[] | undefined {
  return gain?.map((share) => 1 - metric.of(1 - share) / metric.of(1));
}

/** The interval of a test in words: `2.1% worse to 9.0% better`, or why there is none. */
export function gainRange(metric: Metric, test: GainTest): string {
  const [low, high] = gainInScore(metric, test) ?? [];
  if (low === undefined) {
    const ends = test.interval?.map((end) => formatNumber(end, 2));
    return ends
      ? `${ends.join(" to ")} in mean ${metric.summand}`
      : test.reason
        ? REASONS[test.reason]
        : NO_VALUE;
  }
  if (low >= 0) return `${formatShare(low)} to ${formatShare(high)} better`;
  if (high <= 0) return `${formatShare(high)} to ${formatShare(low)} worse`;
  return `${formatShare(low)} worse to ${formatShare(high)} better`;
}

/** Whether a test that cannot tell has an interval on one side of 0, because some window went the other way. */
export function lostAWindow({ verdict, interval }: GainTest): boolean {
  return verdict === "undecided" && interval !== null && interval[0] * interval[1] > 0;
}

/** The blend against the plain mean, the median, the best expert and each compared forecast. Empty if untested. */
export function gainRows({ summary, significance }: Tested): GainRow[] {
  if (!significance || significance.mean.rounds === 0) return [];
  const { mean, median, bestExpert, compared } = significance;
  const row = (test: Comparison, rival: string = test.name): GainRow => ({
    test,
    rival,
    answer: test.reason === "identical" ? "no" : ANSWERS[test.verdict],
    range: gainRange(metricOf(summary.loss), test) + (lostAWindow(test) ? ", but not in every window" : ""),
  });
  return [
    row(mean, "plain mean"),
    // The median of two is their mean.
    ...(summary.experts.length > 2 ? [row(median)] : []),
    ...(bestExpert ? [row(bestExpert, `${bestExpert.name} *`)] : []),
    ...compared.map((test) => row(test)),
  ];
}

/** What a reader must know about some rows. */
export function gainNotes(rows: readonly GainRow[]): string[] {
  return [
    ...(rows.some(({ test }) => test.hindsight)
      ? ["* The best expert, picked in hindsight, which favours it."]
      : []),
    ...(rows.some(({ test }) => test.basis === "series") ? [WINDOWS_NOTE] : []),
  ];
}

/** What the intervals are of, and the period that they are about. */
export function gainCaption({ summary, significance }: Tested): string {
  if (!significance) return "";
  const { level, mean } = significance;
  const period =
    mean.basis === "running"
      ? mean.rounds === summary.scored
        ? "the life of the state"
        : `the state's last ${formatCount(mean.rounds, "round")}`
      : mean.rounds === summary.scored
        ? "the period scored"
        : `the ${formatCount(mean.rounds, "round")} of this run`;
  return `${formatLevel(level)} intervals for the blend's ${metricOf(summary.loss).name}, over ${period}`;
}
