import { seriesCount } from "@noregret/forecasters/internal";
import type { BlendReport } from "../../blend-report.ts";
import { formatNumber, wrap } from "../../format/index.ts";
import { formatGain, formatScore, metricOf } from "../../wording/metric.ts";
import { type SeriesGain, seriesGains, seriesOverview } from "../../wording/series.ts";
import { fittedTable, type Layout } from "../layout.ts";

/** The overview of many series, with those that gained and lost most. */
export function seriesSection({ summary }: BlendReport, { limits, width }: Layout): string {
  if (seriesCount(summary) < 2 || summary.scored === 0) return "";
  const metric = metricOf(summary.loss);
  const gains = seriesGains(summary);
  const hidden = Math.max(0, gains.length - limits.series);
  const shown = gains.toSpliced(Math.ceil(limits.series / 2), hidden);
  const line = (series: SeriesGain): string[] => [
    series.name,
    formatScore(metric, series.meanLoss, 4),
    formatScore(metric, series.mean, 4),
    formatGain(series.gain),
  ];
  const extremes = hidden > 0 ? ` Best and worst (${formatNumber(hidden)} not shown):` : "";
  const overview = wrap(seriesOverview(summary, gains) + extremes, { width });
  if (shown.length === 0) return overview;
  return `${overview}\n${fittedTable([["", metric.heading, "plain mean", "the blend is"], ...shown.map(line)], width)}`;
}
