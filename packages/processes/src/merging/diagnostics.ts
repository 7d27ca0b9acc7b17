import type { EntropyBound } from "../bounds/entropy-bounds.ts";
import type { Process } from "../process.ts";
import type { Diagnostics, MergingPoint } from "./result.ts";

const ON_PATHS = "so the mean error tends to 0 on almost every path (almost weak merging)";

/** [merge-entropy] [merge-continuity] What the `known` bounds on D_n prove about merging. */
export function establishedMerging(
  truth: Process,
  belief: Process,
  known: readonly EntropyBound[],
): Diagnostics["established"] {
  const bounded = known.find(({ growth }) => growth === "bounded");
  if (bounded) {
    const statement = `The relative entropy is bounded, ${ON_PATHS}, and the truth is absolutely continuous with respect to the belief.`;
    return { case: 3, by: bounded.id, statement };
  }
  const slow = known.find(({ growth }) => growth === "logarithmic");
  if (slow)
    return {
      case: 3,
      by: slow.id,
      statement: `The relative entropy of n letters grows at most like ln n, ${ON_PATHS}.`,
    };
  const fair = belief.form?.type === "iid" && belief.form.p[0] === 0.5;
  if (truth.form?.type !== "dyadic-blocks" || !fair) return null;
  const statement =
    "The relative entropy per step tends to 0, so the expected error does too (merging on average). On almost every path the mean error does not (almost weak merging fails).";
  return { case: 2, by: "ex-blocks", statement };
}

/** [merge-average] [merge-rate] How E_n and D_n/n fell at the end of a run: -0.5 means like 1/sqrt(n). */
export function decayOf(points: readonly MergingPoint[]): Diagnostics["decay"] {
  const last = points[points.length - 1];
  const first = points.findLast(({ n }) => n <= last.n / 10);
  const slope = (read: (point: MergingPoint) => number): number | null => {
    const value = first && Math.log(read(last) / read(first)) / Math.log(last.n / first.n);
    return value !== undefined && Number.isFinite(value) ? value : null;
  };
  return {
    meanTV: slope((point) => point.meanTV.value),
    entropyRate: slope((point) => point.relativeEntropy.value / point.n),
  };
}
