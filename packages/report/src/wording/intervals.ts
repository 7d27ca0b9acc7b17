import type { BlendSummary, Coverage, ShareBelow } from "@noregret/forecasters";
import { criticalRatio } from "@noregret/forecasters/internal";
import { formatCount, formatList, formatNumber, formatPercent } from "../format/index.ts";
import { coverageSentence, formatLevel, usualIntervals } from "./notes.ts";

const MOST_LEVELS = 5;
/** A limit below this share of what is due says too little to print. */
const TELLING = 0.5;

/** What the theorem assures of these intervals, where that says anything. */
function limitSentence({ outsidePeriod, certificate }: BlendSummary, shown: readonly Coverage[]): string {
  if (outsidePeriod !== undefined)
    return "The guarantee on coverage is about all the rounds, and not a period.";
  const telling = shown.filter(({ nominal, atLeast = 0 }) => atLeast >= TELLING * nominal);
  if (telling.length === 0) return "The history is too short for the guarantee on coverage to say much.";
  const limits = telling.map(({ nominal, atLeast = 0 }) => {
    const limit = formatPercent(Math.floor(1000 * atLeast) / 1000);
    return telling.length === shown.length ? limit : `${limit} for the ${formatLevel(nominal)} interval`;
  });
  const replayed = certificate.replayed
    ? ", with the measured difference of the rows that were replayed"
    : "";
  return `The guarantee for this many rounds and misses of this size is at least ${formatList(limits)}${replayed}.`;
}

function belowSentence(below: readonly ShareBelow[]): string {
  const shown = below.length > MOST_LEVELS ? [below[0], below[below.length >> 1], ...below.slice(-1)] : below;
  const shares = formatList(shown.map(({ observed }) => formatPercent(observed)));
  const levels = formatList(shown.map(({ level }) => formatLevel(level)));
  return `${shares} of the outcomes were at or below the ${levels} ${shown.length === 1 ? "quantile" : "quantiles"}.`;
}

/** Under pinball or expectile loss, where the blend lies among the outcomes. */
function levelSentences({ belowBlend, loss, rule }: BlendSummary): string[] {
  if (!belowBlend) return [];
  const { observed, level, rounds } = belowBlend;
  const share = `${formatPercent(observed)} of the outcomes were at or below the blend`;
  if (!loss.startsWith("pinball")) return [`${share}.`];
  const isOff = Math.abs(observed - level) > 0.02 + 3 * Math.sqrt((level * (1 - level)) / rounds);
  return [
    `${share}, where ${formatLevel(level)} are due.`,
    ...(isOff && rule !== "auto"
      ? ["This rule only weighs the experts; the rule auto reaches the quantile itself."]
      : []),
  ];
}

function decisionSentences({ intervals, decision }: BlendSummary): string[] {
  if (!intervals?.cost) return [];
  const [short, over] = intervals.cost.map((cost) => formatNumber(cost));
  const rule = `At a cost of ${short} for a unit short and ${over} for a unit over, act on the ${formatLevel(criticalRatio(intervals.cost))} quantile.`;
  const { meanCost = null, pointMeanCost = null } = decision ?? {};
  if (meanCost === null || pointMeanCost === null) return [rule];
  const change = formatPercent(Math.abs(1 - meanCost / pointMeanCost));
  const verdict = pointMeanCost > 0 ? `: ${change} ${meanCost <= pointMeanCost ? "saved" : "more"}` : "";
  return [
    rule,
    `That would have cost ${formatNumber(meanCost, 4)} a round, against ${formatNumber(pointMeanCost, 4)} for acting on the blend${verdict}.`,
  ];
}

/** How the calibrated quantiles did, and the decisions from them, as sentences under headings. The theorem is among the `details`. */
export function intervalFacts(summary: BlendSummary, details = true): [heading: string, text: string][] {
  const { intervals, coverage = [], below = [], loss } = summary;
  const isPaired = ({ level }: ShareBelow): boolean =>
    level === 0.5 || coverage.some(({ nominal }) => Math.abs(nominal - Math.abs(2 * level - 1)) < 1e-8);
  const single = coverage.length > 0 ? below.filter((each) => !isPaired(each)) : below;
  const shown = usualIntervals(coverage, intervals?.level);
  const quantiles = [
    ...(intervals && shown.length > 0
      ? [coverageSentence(shown, 1), details && limitSentence(summary, shown)]
      : []),
    single.length > 0 && belowSentence(single),
    details &&
      !!intervals?.rough &&
      `${formatCount(intervals.rough, "row is", "rows are")} rough: there was no outcome to calibrate on yet.`,
    intervals &&
      loss === "wis" &&
      "The quantiles are recalibrated; the scores above are of the blend before that.",
  ].filter(Boolean);
  const facts: [string, string][] = [
    [
      intervals?.level.length || (intervals && coverage.length) ? "Intervals" : "Quantiles",
      quantiles.join(" "),
    ],
    ["Level", levelSentences(summary).join(" ")],
    ["Decision", decisionSentences(summary).join(" ")],
  ];
  return facts.filter(([, text]) => text !== "");
}
