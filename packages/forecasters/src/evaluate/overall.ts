import { sumCertificates } from "./certificate.ts";
import { cellsOf, totalOf } from "./score-table.ts";
import { buildScorecard, type ExpertStanding, meanOf, meanWeightOf } from "./scorecard.ts";
import type { SeriesScores } from "./series-scores.ts";
import type { BlendSummary, Scorecard } from "./summary.ts";

/** An expert counts as many times off in a panel if it is in one series out of this many. Fewer may be chance. */
const COMMONLY = 5;

/** The geometric mean of some ratios, each kept within 0.01 and 100. */
class TypicalRatio {
  private count = 0;
  private logs = 0;

  add(ours: number | null, theirs: number | null): void {
    const ratio = (ours ?? Number.NaN) / (theirs ?? Number.NaN);
    if (!(ratio >= 0)) return;
    this.count++;
    this.logs += Math.log(Math.min(100, Math.max(0.01, ratio)));
  }

  get value(): number | null {
    return this.count === 0 ? null : Math.exp(this.logs / this.count);
  }
}

/** What is averaged over series, in which a large one counts no more than a small one. */
function acrossSeries(parts: readonly SeriesScores[]): {
  relative: BlendSummary["relative"];
  standingOf(expert: string): ExpertStanding;
} {
  const [toMean, toMedian] = [new TypicalRatio(), new TypicalRatio()];
  const blank = () => ({ series: 0, weight: 0, meanWeight: 0, ratios: [] as number[] });
  const experts = new Map<string, ReturnType<typeof blank>>();
  let [series, weighed] = [0, 0];
  for (const { sums, weights, timesOff } of parts) {
    const own = (sums.layout.experts ?? []).map((name) => experts.get(name) ?? blank());
    for (const [k, name] of (sums.layout.experts ?? []).entries()) experts.set(name, own[k]);
    for (let s = 0; s < sums.keys.length; s++) {
      const weighing = cellsOf(sums, s, "weights");
      const [blend, mean, median] = cellsOf(sums, s, "baselines").map((cell) => meanOf(cell));
      toMean.add(blend, mean);
      toMedian.add(blend, median);
      series++;
      if (weighing[0].count > 0) weighed++;
      for (const [k, expert] of own.entries()) {
        expert.series++;
        expert.weight += weights[s * own.length + k];
        expert.meanWeight += meanWeightOf(weighing, k) ?? 0;
        if (timesOff[s * own.length + k] > 0) expert.ratios.push(timesOff[s * own.length + k]);
      }
    }
  }
  return {
    relative: { mean: toMean.value, median: toMedian.value },
    standingOf(name) {
      const { series: listed, weight, meanWeight, ratios } = experts.get(name) ?? blank();
      const usual = ratios.sort((a, b) => a - b)[ratios.length >> 1];
      return {
        weight: weight / series,
        meanWeight: weighed === 0 ? null : meanWeight / weighed,
        ...(COMMONLY * ratios.length >= listed && { timesOff: usual }),
      };
    },
  };
}

/** The scores of all the series of some tables together. */
export function overallScores(parts: readonly SeriesScores[]): Scorecard & Pick<BlendSummary, "relative"> {
  const { relative, standingOf } = acrossSeries(parts);
  const { certificate, ...best } = parts[0].pool ?? {
    certificate: sumCertificates(parts.flatMap(({ certificates }) => certificates)),
  };
  const total = { ...totalOf(parts.map(({ sums }) => sums)), ...best };
  return { ...buildScorecard(total, (k) => standingOf(total.experts[k].name), certificate), relative };
}
