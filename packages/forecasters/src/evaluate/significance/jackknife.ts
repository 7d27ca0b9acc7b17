import { sum } from "@noregret/core";
import type { Law } from "./student.ts";

/** The blend's and a rival's losses on their common rows, summed for each issue time or for each series. */
export interface LossSums {
  blend: readonly number[];
  rival: readonly number[];
}

/** A confidence interval for the blend's total loss over the rival's, and the p-value of a ratio of 1. */
export interface RatioTest {
  low: number;
  high: number;
  pValue: number;
}

/** Losses that agree to this share are equal. This share of the average loss is added to each, so that none is 0. */
export const ROUNDING = 1e-9;

interface Jackknife {
  /** The logarithm of the ratio of the totals. */
  estimate: number;
  /** Centred, with one for each sum. */
  pseudoValues: number[];
  /** The skewness of their mean. */
  skew: number;
  /** Each sum's share of the two losses. */
  shares: number[];
}

export function jackknife({ blend, rival }: LossSums): Jackknife {
  const { length } = blend;
  const floor = (ROUNDING * (sum(blend) + sum(rival))) / length;
  const [ours, theirs] = [sum(blend) + length * floor, sum(rival) + length * floor];
  const a = blend.map((loss) => (loss + floor) / ours);
  const b = rival.map((loss) => (loss + floor) / theirs);
  const values = a.map((share, t) => (length - 1) * (Math.log1p(-b[t]) - Math.log1p(-share)));
  const centre = sum(values) / length;
  const pseudoValues = values.map((value) => value - centre);
  return {
    estimate: Math.log(ours / theirs),
    pseudoValues,
    skew: sum(pseudoValues.map((z) => z * z * z)) / sum(pseudoValues.map((z) => z * z)) ** 1.5,
    shares: a.map((share, t) => (share + b[t]) / 2),
  };
}

/** Degrees of freedom: Kish's effective number of some equal `groups` of the sums, less 1. Few may hold most of the loss. */
export function freedomOf({ shares }: Jackknife, groups: number): number {
  const totals = new Float64Array(groups);
  for (let t = 0; t < shares.length; t++) totals[Math.floor((t * groups) / shares.length)] += shares[t];
  return Math.max(2, Math.round(1 / sum(totals.map((share) => share * share))) - 1);
}

/**
 * The interval and the p-value come from one statistic, so they cannot disagree. Towards a long tail the quantile q
 * becomes q + |skew| q^2 / 2, because a sample that has met few of its rare large values understates its error.
 */
export function testRatio(
  { estimate, skew }: Pick<Jackknife, "estimate" | "skew">,
  standardError: number,
  law: Law,
  level: number,
): RatioTest {
  const [down, up] = standardError > ROUNDING ? [Math.max(0, -skew), Math.max(0, skew)] : [0, 0];
  const error = Math.max(standardError, ROUNDING);
  const q = law.critical(level);
  const reach = (tail: number): number => error * q * (1 + (tail * q) / 2);
  // The p-value is that of the q at which the interval would just touch a ratio of 1.
  const t = Math.abs(estimate) / error;
  const touching = (2 * t) / (1 + Math.sqrt(1 + 2 * t * (estimate > 0 ? down : up)));
  return {
    low: Math.exp(estimate - reach(down)),
    high: Math.exp(estimate + reach(up)),
    pValue: law.tail(touching),
  };
}
