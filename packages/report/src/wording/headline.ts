import type { BlendSummary } from "@noregret/forecasters";
import type { BlendReport } from "../blend-report.ts";
import { formatList, formatNumber, safeName } from "../format/index.ts";
import { compareScores, formatGain, formatShare, gainOver, metricOf } from "./metric.ts";
import { type RankedReport, typicalGain } from "./series.ts";
import { verdictSentence } from "./verdict.ts";

/** A rival that saves this share of the blend's score did clearly better, whatever a test can tell. */
const CLEARLY = 0.05;
const MOST_NAMED = 3;

/** The rivals that anyone could have used, and that did clearly better than the blend: the best first. */
function betterRivals({ summary, significance }: BlendReport): string[] {
  const metric = metricOf(summary.loss);
  const rivals = [
    {
      name: "the median of the experts",
      meanLoss: summary.baselines.median,
      blendMeanLoss: summary.meanLoss,
      test: significance?.median,
    },
    ...summary.compared.map((rival) => ({
      ...rival,
      name: safeName(rival.name),
      test: significance?.compared.find(({ name }) => name === rival.name),
    })),
  ];
  const better = rivals
    .map(({ name, meanLoss, blendMeanLoss, test }) => ({
      name,
      test,
      gain: gainOver(metric, meanLoss, blendMeanLoss) ?? 0,
    }))
    .filter(({ gain, test }) => gain >= CLEARLY || (gain > 0 && test?.verdict.startsWith("worse")))
    .sort((a, b) => b.gain - a.gain);
  const named = better.slice(0, MOST_NAMED).map(({ name, gain }) => `${name} (by ${formatShare(gain)})`);
  return better.length > MOST_NAMED ? [...named, `${formatNumber(better.length - MOST_NAMED)} more`] : named;
}

function panelSentence({ summary, gains }: RankedReport): string {
  const typical = typicalGain(summary, "mean");
  if (typical === null) return "";
  const [gained, lost] = [1, -1].map((sign) =>
    formatNumber(gains.filter(({ gain }) => Math.sign(gain) === sign).length),
  );
  return `That is in total; the typical series is ${formatGain(typical)}, with ${gained} gaining and ${lost} losing.`;
}

/** An expert in other units ruins the mean, and beating that is no achievement. */
function spoiledMeanSentence({ experts, loss, meanLoss, baselines }: BlendSummary): string {
  if (!experts.some(({ timesOff }) => timesOff !== undefined) || meanLoss === null) return "";
  const beside = compareScores(metricOf(loss), meanLoss, baselines.median);
  return `That mean includes an expert who is many times off; beside the median, the blend is ${beside}.`;
}

/** What a reader must know first. It never lets a win over the mean hide a loss to something as easy to use. */
export function headline(report: RankedReport): string {
  const { summary } = report;
  const better = betterRivals(report);
  return [
    better.length > 0 && `The blend was beaten by ${formatList(better)}.`,
    summary.scored > 0 &&
      !summary.feedback &&
      "Nothing could be learned: every forecast was issued before any outcome was known.",
    verdictSentence(report),
    panelSentence(report),
    spoiledMeanSentence(summary),
  ]
    .filter(Boolean)
    .join(" ");
}
