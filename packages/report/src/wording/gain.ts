import type {
  Baselines,
  BlendSummary,
  Comparison,
  GainTest,
  RivalScore,
  Significance,
  Verdict,
} from "@noregret/forecasters";
import { formatCount, formatNumber, NO_VALUE } from "../format/index.ts";
import type { Block } from "./block.ts";
import { formatShare, type Metric, metricOf } from "./metric.ts";
import { formatLevel } from "./notes.ts";

/** Some scores with their test: those of a run, or of a saved state. */
export interface Tested {
  summary: Pick<BlendSummary, "loss" | "scored" | "meanLoss" | "compared" | "intervals"> & {
    baselines: Pick<Baselines, "mean" | "median">;
    experts: readonly RivalScore[];
  };
  significance?: Significance | null;
}

/** An interval whose ends are further apart than this ratio of losses says nothing useful. */
const WIDEST_RANGE = 10;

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
  "negative-loss": "a negative loss",
  identical: "equal every time",
};

/** What must go with any verdict that rests on many series and few windows. */
export const WINDOWS_NOTE = "Series may share shocks, so other periods may differ.";

/** Whether an interval for a gain is narrow enough to print. */
export function isTelling([low, high]: readonly number[]): boolean {
  return 1 - low <= WIDEST_RANGE * (1 - high);
}

export const NO_RANGE = "too little data for a range";

/** The interval of a test as the share of the rival's score that is saved: as RMSE, a gain G is 1 - sqrt(1 - G). */
export function gainInScore(metric: Metric, { gain }: GainTest): number[] | undefined {
  return gain && isTelling(gain) ? gain.map((share) => 1 - metric.of(1 - share) / metric.of(1)) : undefined;
}

/** The interval of a test in words: `2.1% worse to 9.0% better`, or why there is none. */
export function gainRange(metric: Metric, test: GainTest): string {
  const [low, high] = gainInScore(metric, test) ?? [];
  if (low === undefined)
    return test.reason ? REASONS[test.reason] : test.gain ? NO_RANGE : "the other lost nothing";
  if (low >= 0) return `${formatShare(low)} to ${formatShare(high)} better`;
  if (high <= 0) return `${formatShare(high)} to ${formatShare(low)} worse`;
  return `${formatShare(low)} worse to ${formatShare(high)} better`;
}

export function formatPValue(pValue: number | null | undefined): string {
  if (typeof pValue !== "number") return NO_VALUE;
  return pValue < 0.001 ? "<0.001" : pValue.toFixed(pValue < 0.1 ? 3 : 2);
}

/** What the intervals are of, and the period that they are about. */
function gainCaption(summary: Tested["summary"], significance: Significance): string {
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

/** Whether chance could explain the gap to the plain mean, the median, the best expert and up to `most` compared forecasts. */
export function gainBlock({ summary, significance }: Tested, most: number): Block<Comparison> | undefined {
  if (!significance || significance.mean.rounds === 0) return undefined;
  const { mean, median, bestExpert, compared } = significance;
  const metric = metricOf(summary.loss);
  // The median of two is their mean.
  const all = [
    mean,
    ...(summary.experts.length > 2 ? [median] : []),
    ...(bestExpert ? [bestExpert] : []),
    ...compared,
  ];
  const title = "Is the gain real?";
  if (all.every(({ reason }) => reason === "too-few-issues")) {
    const answer = `With ${formatCount(mean.issues, "issue time")} scored, there is too little data to tell.`;
    return { title, lead: [answer], caption: `${title} ${answer}`, rows: [], columns: [] };
  }
  const rows = all.slice(0, most + 3);
  const scope =
    gainCaption(summary, significance) +
    (all.length > rows.length ? ` (${all.length - rows.length} not shown)` : "");
  const rival = (test: Comparison): string =>
    test === mean ? "plain mean" : test.name + (test.hindsight ? " *" : "");
  return {
    title,
    lead: [
      `${scope}.`,
      "An interval that is better at both ends means that the blend was ahead by more than chance would explain.",
    ],
    caption: `${title} ${scope}:`,
    rows,
    columns: [
      { heading: "The blend", brief: "", cell: (test) => `vs ${rival(test)}` },
      {
        heading: "Real gain?",
        brief: "real gain?",
        cell: ({ reason, verdict }) => (reason === "identical" ? "no" : ANSWERS[verdict]),
        tone: ({ verdict }) => verdict,
        kind: "words",
      },
      {
        heading: `The blend's ${metric.name}`,
        brief: "the blend is",
        cell: (test) => gainRange(metric, test),
        kind: "words",
      },
      { heading: "p-value", cell: ({ pValue }) => formatPValue(pValue), kind: "roomy" },
      { heading: "Issue times", cell: ({ issues }) => formatNumber(issues), kind: "roomy", only: "page" },
    ],
    notes: [
      rows.some(({ hindsight }) => hindsight) && "* The best expert, picked in hindsight, which favours it.",
      rows.some(({ basis }) => basis === "series") && WINDOWS_NOTE,
    ],
    help: [
      "The test allows for serial dependence, overlapping horizons and skew. The p-value is how often chance alone would give so large a gap.",
    ],
  };
}
