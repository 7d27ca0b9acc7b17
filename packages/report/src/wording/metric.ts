import { columnFormat, NO_VALUE } from "../format/index.ts";

/** A loss under the name, and in the unit, that analysts know it by. */
export interface Metric {
  /** As a column is headed: `RMSE`. */
  heading: string;
  /** As it reads within a sentence. */
  name: string;
  /** What it is, for someone who has not met it. */
  meaning: string;
  /** What is added up over rounds: `squared error`. */
  summand: string;
  /** From a mean loss to the metric. It is increasing. */
  of(meanLoss: number): number;
  unit: "" | "%";
}

const KNOWN: Record<string, Partial<Metric>> = {
  square: { name: "RMSE", meaning: "root mean squared error", summand: "squared error", of: Math.sqrt },
  absolute: { name: "MAE", meaning: "mean absolute error", summand: "absolute error" },
  percentage: {
    name: "MAPE",
    meaning: "mean absolute percentage error",
    summand: "relative error",
    of: (meanLoss) => 100 * meanLoss,
    unit: "%",
  },
  wis: { name: "WIS", meaning: "mean weighted interval score", summand: "WIS" },
  brier: { name: "Brier score", meaning: "squared error summed over all classes", summand: "Brier score" },
  log: { name: "log loss", meaning: "mean surprise at the outcome, in nats" },
};

/** The metric of a loss, by the loss's name. */
export function metricOf(loss: string): Metric {
  const [, family, level] = /^(pinball|expectile):(.+)$/.exec(loss) ?? [];
  const lossName = `${family ?? loss} loss`;
  const known = Object.hasOwn(KNOWN, loss) ? KNOWN[loss] : {};
  const name = known.name ?? lossName;
  return {
    heading: name[0].toUpperCase() + name.slice(1),
    name,
    meaning: level ? `its mean, at level ${level}` : "its mean over rounds",
    summand: lossName,
    of: (meanLoss) => meanLoss,
    unit: "",
    ...known,
  };
}

/** A mean loss as the metric: `1,457.48` or `4.2%`. */
export function formatScore(metric: Metric, meanLoss: number | null, digits = 6): string {
  return scoreFormat(metric, [meanLoss], digits)(meanLoss);
}

/** {@link formatScore} with the same decimals for all of `meanLosses`. */
export function scoreFormat(
  metric: Metric,
  meanLosses: readonly (number | null)[],
  digits = 6,
): (meanLoss: number | null) => string {
  const scores = meanLosses.map((meanLoss) => (meanLoss === null ? null : metric.of(meanLoss)));
  // Small scores need fewer figures: 1,457.48 and 1.5911, but not 1.59113.
  const figures = scores.some((score) => score && Math.abs(score) < 1000) ? Math.min(digits, 5) : digits;
  const format = columnFormat(scores, figures);
  return (meanLoss) => {
    if (meanLoss === null) return NO_VALUE;
    return format(metric.of(meanLoss)) + (Number.isFinite(meanLoss) ? metric.unit : "");
  };
}

/** The share of a rival's score that the blend saves. Null where that has no meaning, as beside 0 or Infinity. */
export function gainOver(metric: Metric, blend: number | null, rival: number | null): number | null {
  if (blend === null || rival === null || !Number.isFinite(blend + rival)) return null;
  if (blend === rival) return 0;
  if (rival <= 0 || blend < 0) return null;
  const gain = 1 - metric.of(blend) / metric.of(rival);
  return Math.abs(gain) < 1e-9 ? 0 : gain;
}

/** The size of a gain or loss to two figures, so that a small one does not read as 0.0%. */
export function formatShare(share: number): string {
  const percent = 100 * Math.abs(share);
  if (percent > 0 && percent < 0.001) return "<0.001%";
  // Only a perfect score is 100% better.
  if (percent >= 99.5 && percent < 100) return `${Math.floor(10 * percent) / 10}%`;
  return `${columnFormat([Number(percent.toPrecision(2))], 2)(percent)}%`;
}

/** A gain in words: `6.6% better`, `1.1% worse`. */
export function formatGain(gain: number): string {
  return gain === 0 ? "the same" : `${formatShare(gain)} ${gain > 0 ? "better" : "worse"}`;
}

/** What the blend is beside a rival: `6.6% better`, or just `better` where no share can be given. */
export function compareScores(metric: Metric, blend: number | null, rival: number | null): string {
  if (blend === null || rival === null) return NO_VALUE;
  const gain = gainOver(metric, blend, rival);
  if (gain !== null) return formatGain(gain);
  if (blend === rival) return NO_VALUE;
  return blend < rival ? "better" : "worse";
}
