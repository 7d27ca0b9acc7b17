import type { BlendSummary, RivalScore } from "@noregret/forecasters";
import { formatList, formatPercent, safeName } from "../format/index.ts";
import { metricOf } from "./metric.ts";

/** What the corrector, and each given column, has been worth: the change in the score against doing without it. */
export function correctorSentence({ uncorrected, given = [], loss }: BlendSummary): string {
  if (!uncorrected?.meanLoss) return "";
  const metric = metricOf(loss);
  const worth = ({ meanLoss, blendMeanLoss }: Omit<RivalScore, "name">): string => {
    const change = metric.of(blendMeanLoss ?? 0) / metric.of(meanLoss ?? 0) - 1;
    if (!(Math.abs(change) >= 0.0005)) return `made no difference to the ${metric.name}`;
    return `${change < 0 ? "lowered" : "raised"} the ${metric.name} by ${formatPercent(Math.abs(change), 1)}`;
  };
  if (given.length === 0)
    return uncorrected.meanLoss === uncorrected.blendMeanLoss
      ? ""
      : `Correcting the blend by its past errors ${worth(uncorrected)}.`;
  const each = given.map((column) => `knowing ${safeName(column.name)} ${worth(column)}`);
  return `Correcting the blend ${worth(uncorrected)}. As part of that, ${formatList(each)}.`;
}
