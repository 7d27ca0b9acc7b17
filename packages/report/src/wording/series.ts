import type { BlendSummary } from "@noregret/forecasters";
import { type SeriesLosses, seriesCount, seriesLosses } from "@noregret/forecasters/internal";
import type { BlendReport } from "../blend-report.ts";
import { formatNumber } from "../format/index.ts";
import { type Block, type Room, standingColumn } from "./block.ts";
import { formatGain, formatScore, gainOver, metricOf } from "./metric.ts";

/** A series with the share of the plain mean's score that the blend saved in it. */
export interface SeriesGain extends SeriesLosses {
  gain: number;
}

/** A report with its series ranked, which a large panel makes costly. */
export interface RankedReport extends BlendReport {
  gains: readonly SeriesGain[];
}

/** The series in which the blend and the plain mean can be compared, from the largest gain to the largest loss. */
export function seriesGains(summary: BlendSummary): SeriesGain[] {
  const metric = metricOf(summary.loss);
  const gains: SeriesGain[] = [];
  for (const { name, scored, meanLoss, mean } of seriesLosses(summary)) {
    const gain = gainOver(metric, meanLoss, mean);
    if (gain !== null) gains.push({ name, scored, meanLoss, mean, gain });
  }
  return gains.sort((a, b) => b.gain - a.gain);
}

/** The share of a rival's score that the blend saves in the typical series. Null unless there are several. */
export function typicalGain(summary: BlendSummary, rival: "mean" | "median"): number | null {
  return seriesCount(summary) > 1 ? gainOver(metricOf(summary.loss), summary.relative[rival], 1) : null;
}

/** In how many series the blend beat the plain mean, and how the typical one stands beside the median. */
function seriesOverview(summary: BlendSummary, gains: readonly SeriesGain[]): string {
  const total = seriesCount(summary);
  const count = (test: (gain: number) => boolean): number => gains.filter(({ gain }) => test(gain)).length;
  const parts = [
    `Of ${formatNumber(total)} series, the blend beat the plain mean in ${formatNumber(count((gain) => gain > 0))}`,
    `lost in ${formatNumber(count((gain) => gain < 0))}`,
  ];
  const level = count((gain) => gain === 0);
  if (level > 0) parts.push(`drew in ${formatNumber(level)}`);
  const sentences = [`${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}.`];
  const typical = typicalGain(summary, "median");
  if (typical !== null)
    sentences.push(`Beside the median of the experts, the typical series is ${formatGain(typical)}.`);
  if (gains.length < total)
    sentences.push(`In ${formatNumber(total - gains.length)} the two cannot be compared.`);
  return sentences.join(" ");
}

/** The overview of many series, with those that gained and lost most. */
export function seriesBlock(
  { summary, gains }: RankedReport,
  { limits }: Room,
): Block<SeriesGain> | undefined {
  if (seriesCount(summary) < 2 || summary.scored === 0) return undefined;
  const metric = metricOf(summary.loss);
  const hidden = Math.max(0, gains.length - limits.series);
  const overview = seriesOverview(summary, gains);
  return {
    title: "Series",
    lead: [overview],
    caption: overview + (hidden > 0 ? ` Best and worst (${formatNumber(hidden)} not shown):` : ""),
    rows: gains.toSpliced(Math.ceil(limits.series / 2), hidden),
    columns: [
      { heading: "Series", brief: "", cell: ({ name }) => name },
      { heading: "Rounds", cell: ({ scored }) => formatNumber(scored), kind: "roomy", only: "page" },
      { heading: metric.heading, cell: ({ meanLoss }) => formatScore(metric, meanLoss, 4) },
      { heading: "Plain mean", brief: "plain mean", cell: ({ mean }) => formatScore(metric, mean, 4) },
      standingColumn(({ gain }) => formatGain(gain)),
    ],
    help: [
      hidden > 0 && `The ${formatNumber(hidden)} series between them are not listed.`,
      "The overall scores add up all rounds, so series with large errors count for more.",
    ],
  };
}
