import { inUnit, type Unit } from "@noregret/core";
import {
  formatNumber,
  formatPercent,
  formatTable,
  formatUpperBound,
  paragraphs,
  wrap,
} from "../../format/index.ts";

/** How far apart two distributions P and Q are. Amounts of information are in nats. */
export interface DivergenceReport {
  kl: number;
  klReverse: number;
  tv: number;
  hellingerSquared: number;
  jensenShannon: number;
  chiSquared: number;
  /** Of P. */
  entropy: number;
  crossEntropy: number;
  /** The largest total variation that `kl` allows. */
  tvBound: number;
}

/** The divergences as a table, with amounts of information in `unit`. */
export function divergenceText(report: DivergenceReport, unit: Unit = "nats"): string {
  const { kl, klReverse, tv, tvBound } = report;
  const amount = (nats: number): string[] => [formatNumber(inUnit(nats, unit)), unit];
  const points = tv < 0.001 ? formatNumber(tv, 3) : formatPercent(tv).replace("%", " percentage points");
  return paragraphs(
    formatTable(
      [
        ["Relative entropy (KL), P to Q", ...amount(kl)],
        ["Relative entropy (KL), Q to P", ...amount(klReverse)],
        ["Jensen-Shannon divergence", ...amount(report.jensenShannon)],
        ["Total variation", formatNumber(tv)],
        ["Hellinger distance, squared", formatNumber(report.hellingerSquared)],
        ["Chi-squared, P to Q", formatNumber(report.chiSquared)],
        ["Entropy of P", ...amount(report.entropy)],
        ["Cross-entropy, P to Q", ...amount(report.crossEntropy)],
      ],
      { align: "lrl", indent: 0 },
    ),
    wrap(
      tv === 0
        ? "P and Q agree on the chance of every event."
        : `On the chance of an event, P and Q differ by up to ${points}: the total variation. The relative entropy from P to Q alone would limit it to ${formatUpperBound(tvBound, 4)}.`,
    ),
    kl === Infinity && "From P to Q it is infinite, because Q rules out something that P allows.",
    klReverse === Infinity && "From Q to P it is infinite, because P rules out something that Q allows.",
  );
}
