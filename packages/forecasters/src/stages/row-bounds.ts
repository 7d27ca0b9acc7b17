import { LARGEST_VALUE } from "../losses/check-table.ts";

/** The least and the most that anything issued can be. */
export interface Bounds {
  min?: number;
  max?: number;
}

/** The values that each row's blend may take. A stage that moves blends after `bounding` keeps within them. */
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
