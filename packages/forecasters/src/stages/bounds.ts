import type { Context } from "../learners/learner.ts";
import type { BuiltInStage } from "./built-in.ts";
import type { Bounds } from "./row-bounds.ts";

/**
 * Holds each number of a blend within the bounds, which keeps quantiles in order. Where it `infersFloor`, a series that
 * has had outcomes, and never a negative one, stops at 0 unless the user has set a `min`.
 */
export function bounding(context: Context, infersFloor: boolean, { min }: Bounds): BuiltInStage {
  const { width } = context.loss;
  const seen = context.remember({ lowest: Number.NaN });
  return {
    bySeries: true,
    predict({ rows, blends, bounds, select }) {
      for (const row of rows) {
        select(row, false);
        if (infersFloor && min === undefined && seen.lowest >= 0) bounds.floored[row] = 1;
        for (let at = row * width; at < (row + 1) * width; at++) blends[at] = bounds.clamp(row, blends[at]);
      }
    },
    update({ rows, outcomes, select }) {
      for (let i = 0; i < rows.length; i++) {
        select(rows[i]);
        if (!(seen.lowest <= outcomes[i])) seen.lowest = outcomes[i];
      }
    },
  };
}
