import type { BlendSummary } from "@noregret/forecasters";
import { formatCount, formatLowerBound, formatNumber, formatUpperBound } from "../format/index.ts";
import { metricOf } from "./metric.ts";
import { hasIndependentSeries } from "./standings.ts";

const DIGITS = 4;

function comparator(summary: BlendSummary): string {
  const each = hasIndependentSeries(summary);
  switch (summary.certificate.comparator) {
    case "best-convex":
      return each ? "each series' best fixed weights" : "the best fixed weights";
    case "best-expert":
      return each ? "each series' best expert" : "the best expert";
    case "own-rounds":
      return each ? "any one expert a series, on their rounds" : "any one expert, on its rounds";
  }
}

/**
 * The guarantee as a score, from the tightest limit that holds: the blend's total loss less that limit is a floor under
 * the comparator's. Empty where the floor is not above 0, or the totals are not those that were scored.
 */
export function guaranteeAsScore(summary: BlendSummary): string {
  const { certificate, meanLoss, scored } = summary;
  const metric = metricOf(summary.loss);
  const floor = (meanLoss ?? 0) - Math.min(certificate.linearised, certificate.bound ?? Infinity) / scored;
  if (certificate.values || !(floor > 0 && floor < Infinity)) return "";
  const each = hasIndependentSeries(summary) ? "each series'" : "the";
  const rival = {
    "best-convex": `${each} best fixed weights in hindsight`,
    "best-expert": `${each} best expert in hindsight`,
    "own-rounds": `${each} best expert, used wherever it forecast`,
  }[certificate.comparator];
  const gap = 100 * (metric.of(meanLoss ?? 0) / metric.of(floor) - 1);
  const standing =
    gap < 0
      ? `at least ${formatLowerBound(-gap, 2)}% ahead of`
      : `at most ${formatUpperBound(gap, 2)}% behind`;
  const score = `${formatLowerBound(metric.of(floor), DIGITS)}${metric.unit}`;
  return `So far the blend is ${standing} ${rival}, which could not have brought the ${metric.name} below ${score}.`;
}

function margin(summary: BlendSummary, limit: number): string {
  const distance =
    limit < 0
      ? `at least ${formatLowerBound(-limit, DIGITS)} below`
      : `at most ${formatUpperBound(limit, DIGITS)} above`;
  return `total ${metricOf(summary.loss).summand} is ${distance} that of ${comparator(summary)}`;
}

/**
 * The certificate in full. Only a bound that is limited in advance is called a theorem;
 * any other limit is a check of this very run. None says anything of rounds to come, and all are rounded outwards.
 */
export function guaranteeSentences(summary: BlendSummary): string[] {
  const { bound, boundKind, measured, linearised, regret, replayed, values } = summary.certificate;
  const proved = boundKind === "theorem" && bound !== null && Number.isFinite(bound);
  const checked = Math.min(linearised, bound ?? Infinity);
  const sentences = [guaranteeAsScore(summary)].filter(Boolean);
  if (proved) {
    const rows = replayed ? "rows replayed or left out" : "rows changed or left out";
    const added = measured === undefined ? "" : `, with ${formatUpperBound(measured, 3)} measured on ${rows}`;
    const tighter = checked < bound ? `; checking this run gives ${formatUpperBound(checked, DIGITS)}` : "";
    sentences.push(`By theorem, ${margin(summary, bound)}${added}${tighter}.`);
  } else if (Number.isFinite(checked)) {
    sentences.push(`No theorem, but a check of this run: ${margin(summary, checked)}.`);
  } else sentences.push("None: the blend gave next to no probability to an outcome that happened.");
  if (regret !== null) sentences.push(`The actual gap is ${formatNumber(regret, DIGITS)}.`);
  if (replayed && !(proved && measured !== undefined))
    sentences.push(
      `It counts the blends as issued, in ${formatCount(replayed, "row")} that a replay changed.`,
    );
  if (values) sentences.push("Early rounds count as an old guard changed them.");
  return sentences;
}
