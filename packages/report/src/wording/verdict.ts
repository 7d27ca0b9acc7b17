import type { BlendSummary } from "@noregret/forecasters";
import { seriesCount } from "@noregret/forecasters/internal";
import type { BlendReport } from "../blend-report.ts";
import { formatCount } from "../format/index.ts";
import { formatGain, formatShare, gainOver, metricOf, scoreFormat } from "./metric.ts";

/** The blend against the plain mean, and whether chance could explain the gap. */
export function verdictSentence({ summary, significance }: BlendReport): string {
  const { meanLoss, baselines, scored } = summary;
  if (scored === 0 && summary.outsidePeriod) return "This run scored no forecast in the period asked for.";
  if (meanLoss === null || baselines.mean === null) return "No forecast has been scored yet.";
  const metric = metricOf(summary.loss);
  const score = scoreFormat(metric, [meanLoss, baselines.mean]);
  const scores = `${metric.name} ${score(meanLoss)} against ${score(baselines.mean)}`;
  const gain = gainOver(metric, meanLoss, baselines.mean);
  if (gain === 0)
    return `The blend scores the same as the plain mean of the experts: ${metric.name} ${score(meanLoss)}.`;
  if (gain === null) return `The blend has ${scores} for the plain mean of the experts.`;
  // After a resume the scores run from the state's first round, and a test of this run's rows is not about them.
  const test = significance?.mean.rounds === scored ? significance.mean : undefined;
  if (!test) return `The blend scored ${formatGain(gain)} than the plain mean of the experts: ${scores}.`;
  if (test.verdict === "undecided") {
    const subject = test.reason === "too-few-issues" ? "There is too little data to" : "The data cannot";
    return `${subject} tell the blend from the plain mean of the experts: ${scores} (${formatGain(gain)}).`;
  }
  if (test.basis === "series") {
    return `The blend was ${formatGain(gain)} than the plain mean of the experts in these windows: ${scores}.`;
  }
  const verb = gain > 0 ? "beats" : "loses to";
  return `The blend ${verb} the plain mean of the experts by ${formatShare(gain)}, more than chance would explain: ${scores}.`;
}

function scoredWhen({ state, outsidePeriod }: BlendSummary): string {
  if (outsidePeriod === undefined) return state?.resumed ? " since the state began" : "";
  const rest = outsidePeriod > 0 ? `; it also learned from ${formatCount(outsidePeriod, "other")}` : "";
  return `${state?.resumed ? " by this run" : ""} in the period asked for${rest}`;
}

/** What was blended, by which rule, and what the score means. */
export function scopeSentence(summary: BlendSummary): string {
  const { scored, experts, rule } = summary;
  const series = seriesCount(summary);
  const metric = metricOf(summary.loss);
  const where = series > 1 ? ` in ${formatCount(series, "series", "series")}` : "";
  const blended = `Rule ${rule} blended ${formatCount(experts.length, "expert")}${where}`;
  if (scored === 0) return `${blended}.`;
  const since = scoredWhen(summary);
  return `${blended}, with ${formatCount(scored, "round")} scored${since}. Lower ${metric.name} (${metric.meaning}) is better.`;
}
