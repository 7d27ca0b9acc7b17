import type { Context } from "../learners/learner.ts";
import { LARGEST_VALUE } from "../losses/check-table.ts";
import type { BuiltInStage } from "./built-in.ts";

/** The least and the most that anything issued can be. */
export interface Bounds {
  min?: number;
  max?: number;
}

/** The values that each row's blend may take. A stage that moves blends after {@link bounding} keeps within them. */
export class RowBounds {
  /** 1 for each row that stops at 0. */
  readonly floored: Uint8Array;
  private readonly min: number;
  private readonly max: number;

  constructor(rows: number, { min = -LARGEST_VALUE, max = LARGEST_VALUE }: Bounds = {}) {
    this.floored = new Uint8Array(rows);
    this.min = min;
    this.max = max;
  }

  /** The nearest value that a row may take. */
  clamp(row: number, value: number): number {
    return Math.min(this.max, Math.max(this.floored[row] ? 0 : this.min, value));
  }
}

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
