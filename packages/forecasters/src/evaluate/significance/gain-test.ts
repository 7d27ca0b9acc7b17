import { sum } from "@noregret/core";
import { ratioAcrossSeries } from "./across-series.ts";
import { type LossSums, type RatioTest, ROUNDING } from "./jackknife.ts";
import { ratioOverTime } from "./over-time.ts";
import { student } from "./student.ts";
import type { GainTest } from "./verdict.ts";

/** The confidence of an interval, unless another is asked for. */
export const DEFAULT_LEVEL = 0.95;

/** What a test is made from: the losses of each issue time, oldest first, and of each series that has a common row. */
export interface Evidence extends LossSums {
  rounds: number;
  series?: LossSums;
}

function reasonAgainst({ blend, rival, rounds }: Evidence): GainTest["reason"] {
  if (rounds === 0) return "too-few-issues";
  const noise = (ROUNDING * Math.abs(sum(blend) + sum(rival))) / blend.length;
  if (!Number.isFinite(noise)) return "infinite-loss";
  if (blend.every((loss, t) => Math.abs(loss - rival[t]) <= noise)) return "identical";
  return blend.some((loss, t) => Math.min(loss, rival[t]) < -noise) ? "negative-loss" : "too-few-issues";
}

/** A result with no interval, and the reason. Only for `too-few-issues` would more data help. */
export function untested(evidence: Evidence, issues: number): GainTest {
  const { blend, rival, rounds } = evidence;
  const reason = reasonAgainst(evidence);
  const difference = reason === "identical" ? 0 : (sum(blend) - sum(rival)) / rounds;
  return {
    rounds,
    issues,
    difference: Number.isNaN(difference) ? null : difference,
    interval: null,
    gain: null,
    pValue: reason === "identical" ? 1 : null,
    verdict: "undecided",
    reason,
  };
}

/** Turns a test of the loss ratio into a verdict. Undefined without a test, or if its interval is infinite. */
export function decide(
  { blend, rival, rounds }: Evidence,
  issues: number,
  ratio: RatioTest | undefined,
  basis: GainTest["basis"],
): GainTest | undefined {
  if (!ratio || !Number.isFinite(ratio.high)) return undefined;
  const { low, high, pValue } = ratio;
  const [ours, theirs] = [sum(blend), sum(rival)];
  const difference = (ours - theirs) / rounds;
  const unit = (theirs + ROUNDING * (ours + theirs)) / rounds;
  const where = basis === "series" ? "-in-these-windows" : "";
  return {
    rounds,
    issues,
    difference,
    interval: [(low - 1) * unit, (high - 1) * unit],
    gain: theirs > 0 ? [1 - high, 1 - low] : null,
    pValue,
    verdict: high < 1 ? `better${where}` : low > 1 ? `worse${where}` : "undecided",
    basis,
  };
}

/**
 * Is the gain real? It is tested over time and, where that cannot tell, across series. `overlap` is how many later
 * forecasts are issued before an outcome is known: h - 1 for forecasts h steps ahead.
 */
export function testGain(evidence: Evidence, overlap: number, level: number = DEFAULT_LEVEL): GainTest {
  const { series, blend } = evidence;
  const issues = blend.length;
  const silent = untested(evidence, issues);
  if (silent.reason !== "too-few-issues") return silent;
  const inTime = ratioOverTime(evidence, { issues, overlap, level }, student);
  const overTime = decide(evidence, issues, inTime, "time");
  if (overTime && overTime.verdict !== "undecided") return overTime;
  const inSeries = series && ratioAcrossSeries(series, evidence, level);
  const acrossSeries = decide(evidence, issues, inSeries, "series");
  if (acrossSeries && acrossSeries.verdict !== "undecided") return acrossSeries;
  return overTime ?? acrossSeries ?? silent;
}
