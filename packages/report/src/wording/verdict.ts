import type { BlendSummary, GainTest, RivalScore } from "@noregret/forecasters";
import { seriesCount } from "@noregret/forecasters/internal";
import { formatCount } from "../format/index.ts";
import { gainInScore, gainRange, REASONS, type Tested } from "./gain.ts";
import { formatGain, formatShare, gainOver, type Metric, metricOf, scoreFormat } from "./metric.ts";
import { formatLevel } from "./notes.ts";

/** A forecaster that the blend is set against, with the test between them if it is of the same rounds. */
export interface Rival extends RivalScore {
  test?: GainTest;
}

/** After a resume the scores run from the state's first round, and a test of fewer rows is not about them. */
export function withTest(score: RivalScore, test: GainTest | null | undefined): Rival {
  return { ...score, test: test?.rounds === score.rounds ? test : undefined };
}

/** The better of the plain mean and the median: the toughest rival that needs no hindsight. */
export function toughestAverage({ summary, significance }: Tested): Rival & { kind: "mean" | "median" } {
  const { baselines, scored, meanLoss, loss } = summary;
  const lead = gainOver(metricOf(loss), baselines.median, baselines.mean);
  const kind =
    lead !== 0 && (baselines.median ?? Infinity) < (baselines.mean ?? Infinity) ? "median" : "mean";
  const name = kind === "mean" ? "the plain mean" : "the median";
  const score = { name, rounds: scored, meanLoss: baselines[kind], blendMeanLoss: meanLoss };
  return { ...withTest(score, significance?.[kind]), kind };
}

/** What follows a gap in a sentence: whether chance could explain it. */
export function chanceClause({ verdict, reason, basis }: GainTest): string {
  if (reason === "too-few-issues") return ", but there is too little data to rule out chance";
  if (reason) return `, which cannot be tested with ${REASONS[reason]}`;
  if (verdict === "undecided") return ", but that could be chance";
  return basis === "series" ? " in these windows" : ", more than chance would explain";
}

/** The blend against one rival, and whether chance could explain the gap. */
export function verdictSentence(metric: Metric, rival: Rival, level: number): string {
  const { name, meanLoss, blendMeanLoss, test } = rival;
  const gain = test?.reason === "identical" ? 0 : gainOver(metric, blendMeanLoss, meanLoss);
  if (gain === 0) return `The blend scores the same as ${name}.`;
  if (gain === null) {
    const score = scoreFormat(metric, [blendMeanLoss, meanLoss]);
    return `The blend has ${metric.name} ${score(blendMeanLoss)}, against ${score(meanLoss)} for ${name}.`;
  }
  if (!test) return `The blend scored ${formatGain(gain)} than ${name}.`;
  const gap =
    test.verdict === "undecided"
      ? `is ${formatGain(gain)} than ${name} so far`
      : `${gain > 0 ? "beats" : "loses to"} ${name} by ${formatShare(gain)}`;
  const label = gainInScore(metric, test) ? `${formatLevel(level)} confidence: ` : "";
  const range = test.reason ? "" : ` (${label}${gainRange(metric, test)})`;
  return `The blend ${gap}${chanceClause(test)}${range}.`;
}

function scoredWhen({ state, outsidePeriod }: BlendSummary): string {
  if (outsidePeriod === undefined) return state?.resumed ? " since the state began" : "";
  const rest = outsidePeriod > 0 ? `; it also learned from ${formatCount(outsidePeriod, "other")}` : "";
  return `${state?.resumed ? " by this run" : ""} in the period asked for${rest}`;
}

/** How much was scored: `1,080 rounds scored across 14 series`. */
export function scoredPhrase(summary: BlendSummary): string {
  const series = seriesCount(summary);
  const where = series > 1 ? ` across ${formatCount(series, "series", "series")}` : "";
  return `${formatCount(summary.scored, "round")} scored${where}${scoredWhen(summary)}`;
}

/** What was blended, by which rule, and what the score means. */
export function scopeSentence(summary: BlendSummary): string {
  const { scored, experts, rule, loss } = summary;
  const { name, meaning } = metricOf(loss);
  const blended = `The rule ${rule} was given ${formatCount(experts.length, "expert")}`;
  if (scored === 0) return `${blended}.`;
  return `${blended}, with ${scoredPhrase(summary)}. Lower ${name} (${meaning}) is better.`;
}
