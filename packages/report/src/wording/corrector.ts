import type { RivalScore } from "@noregret/forecasters";
import type { BlendReport } from "../blend-report.ts";
import { formatList, formatPercent, safeName } from "../format/index.ts";
import type { Fact } from "./block.ts";
import { metricOf } from "./metric.ts";

/** Without given columns, a correction that changed the score by less than this is a detail. */
const NOTABLE = 0.02;

/** What the corrector, and each given column, has been worth: the change in the score against doing without it. */
export function correctorFacts({ summary }: BlendReport, details: boolean): Fact[] {
  const { uncorrected, given = [] } = summary;
  if (!uncorrected?.meanLoss) return [];
  const metric = metricOf(summary.loss);
  const changeOf = ({ meanLoss, blendMeanLoss }: Omit<RivalScore, "name">): number =>
    metric.of(blendMeanLoss ?? 0) / metric.of(meanLoss ?? 0) - 1;
  const worth = (change: number): string =>
    Math.abs(change) >= 0.0005
      ? `${change < 0 ? "lowered" : "raised"} the ${metric.name} by ${formatPercent(Math.abs(change), 1)}`
      : `made no difference to the ${metric.name}`;
  const change = changeOf(uncorrected);
  if (given.length === 0)
    return Math.abs(change) > (details ? 0 : NOTABLE)
      ? [["Correction", `adjusting for past errors ${worth(change)}.`]]
      : [];
  const each = given.map((column) => `knowing ${safeName(column.name)} ${worth(changeOf(column))}`);
  return [["Correction", `it ${worth(change)}. As part of that, ${formatList(each)}.`]];
}
