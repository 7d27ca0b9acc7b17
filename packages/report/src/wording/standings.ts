import type { BlendSummary, ExpertScore, RivalScore } from "@noregret/forecasters";
import { seriesCount } from "@noregret/forecasters/internal";

/** One line of the leaderboard. */
export interface Standing extends RivalScore {
  kind: "blend" | "baseline" | "compared" | "hindsight" | "expert";
  weight?: number;
  meanWeight?: number | null;
}

/** Whether several series each have a comparator, and final weights, of their own. */
export function hasIndependentSeries(summary: BlendSummary): boolean {
  return seriesCount(summary) > 1 && !summary.certificate.pooled;
}

/** A loss relative to the blend's on the same rounds, which is what can be compared between experts with gaps. */
export function relativeLoss({ meanLoss, blendMeanLoss }: RivalScore): number {
  if (meanLoss === null || blendMeanLoss === null) return Infinity;
  if (!(blendMeanLoss > 0 && Number.isFinite(blendMeanLoss))) return meanLoss;
  return meanLoss / blendMeanLoss;
}

/** Orders numbers that may be infinite, where a difference would be NaN. */
export function ascending(a: number, b: number): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** The experts by average weight, and at equal weight the more accurate first. */
export function byWeight(experts: readonly ExpertScore[]): ExpertScore[] {
  return experts.toSorted(
    (a, b) =>
      (b.meanWeight ?? b.weight) - (a.meanWeight ?? a.weight) || ascending(relativeLoss(a), relativeLoss(b)),
  );
}

/** The blend, the plain baselines, the compared forecasts, hindsight where it is known, and then the experts. */
export function standings(summary: BlendSummary): Standing[] {
  const { baselines } = summary;
  const overAll = (kind: Standing["kind"], name: string, meanLoss: number | null): Standing => ({
    kind,
    name,
    meanLoss,
    rounds: summary.scored,
    blendMeanLoss: summary.meanLoss,
  });
  const hindsight = [
    overAll("hindsight", "best expert", baselines.bestExpert),
    overAll("hindsight", "best fixed weights", baselines.bestConvex),
  ];
  return [
    overAll("blend", "the blend", summary.meanLoss),
    overAll("baseline", "plain mean", baselines.mean),
    overAll("baseline", "median", baselines.median),
    ...summary.compared.map((score): Standing => ({ ...score, kind: "compared" })),
    ...hindsight.filter(({ meanLoss }) => meanLoss !== null),
    ...byWeight(summary.experts).map((score): Standing => ({ ...score, kind: "expert" })),
  ];
}

/** Whether some forecaster was scored on fewer rounds than the blend. */
export function hasGaps(summary: BlendSummary): boolean {
  return [...summary.experts, ...summary.compared].some(({ rounds }) => rounds !== summary.scored);
}

/** Whether some weight is visibly below 0. */
export function hasNegativeWeights(summary: BlendSummary): boolean {
  return summary.experts.some(({ weight, meanWeight }) => Math.min(weight, meanWeight ?? 0) <= -0.0005);
}
