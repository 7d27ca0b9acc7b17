import type { BlendSummary } from "@noregret/forecasters";
import { formatCount, formatLowerBound, formatNumber, formatUpperBound } from "../format/index.ts";
import { formatShare, metricOf } from "./metric.ts";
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

/** A limit on the regret in a unit that a reader can use. */
function inUsableUnits(summary: BlendSummary, limit: number): string {
  const { certificate, baselines, scored, meanLoss } = summary;
  const metric = metricOf(summary.loss);
  if (certificate.values || limit <= 0) return "";
  if (certificate.comparator !== "own-rounds") {
    // The certificate has a best expert for each series, and the baseline one for all of them.
    const bestExpert = hasIndependentSeries(summary) ? null : baselines.bestExpert;
    const known = certificate.comparator === "best-convex" ? baselines.bestConvex : bestExpert;
    // The square root is subadditive, so the gap from 0 holds for RMSE whatever the comparator's score.
    const rival = known !== null && Number.isFinite(known) && known > 0 ? known : 0;
    return ` (${formatUpperBound(metric.of(rival + limit / scored) - metric.of(rival), 3)}${metric.unit} in ${metric.name})`;
  }
  if (meanLoss === null || !(meanLoss > 0 && Number.isFinite(meanLoss))) return "";
  return ` (${formatShare(limit / (meanLoss * scored))} of the total)`;
}

function margin(summary: BlendSummary, limit: number): string {
  const distance =
    limit < 0
      ? `at least ${formatLowerBound(-limit, DIGITS)} below`
      : `at most ${formatUpperBound(limit, DIGITS)} above`;
  return `total ${metricOf(summary.loss).summand} is ${distance} that of ${comparator(summary)}`;
}

/**
 * The certificate in sentences, fewer if they are to be `brief`. Only a bound that is limited in advance is called a theorem;
 * any other limit is a check of this very run. None says anything of rounds to come, and all are rounded outwards.
 */
export function guaranteeSentences(summary: BlendSummary, brief = false): string[] {
  const { bound, boundKind, measured, linearised, regret, replayed, values } = summary.certificate;
  const proved = boundKind === "theorem" && bound !== null && Number.isFinite(bound);
  const checked = Math.min(linearised, bound ?? Infinity);
  const sentences: string[] = [];
  if (proved) {
    const rows = replayed ? "rows replayed or left out" : "rows changed or left out";
    const added = measured === undefined ? "" : `, with ${formatUpperBound(measured, 3)} measured on ${rows}`;
    const tighter =
      checked < bound && !brief ? `; checking this run gives ${formatUpperBound(checked, DIGITS)}` : "";
    sentences.push(
      `By theorem, ${margin(summary, bound)}${added || inUsableUnits(summary, bound)}${tighter}.`,
    );
  } else if (Number.isFinite(checked)) {
    sentences.push(
      `No theorem, but a check of this run: ${margin(summary, checked)}${inUsableUnits(summary, checked)}.`,
    );
  } else sentences.push("None: the blend gave next to no probability to an outcome that happened.");
  if (regret !== null && !(brief && measured !== undefined))
    sentences.push(`The actual gap is ${formatNumber(regret, DIGITS)}.`);
  if (replayed && !(proved && measured !== undefined))
    sentences.push(
      `It counts the blends as issued, in ${formatCount(replayed, "row")} that a replay changed.`,
    );
  if (values) sentences.push("Early rounds count as an old guard changed them.");
  return sentences;
}
