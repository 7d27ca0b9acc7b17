import type { Rows } from "../table/rows.ts";

/** The calibrated quantiles of the rows of a table. */
export interface QuantileRows {
  /** On request, a quantile for each of `summary.intervals.levels`. */
  quantiles: Rows;
  /** With them, 1 for each row that was issued before there was anything to calibrate on. */
  rough: Uint8Array;
}

/** One row's calibrated quantiles, if it has any. A level that it was issued without is NaN. */
export function quantilesOfRow(
  { quantiles, rough }: Partial<QuantileRows>,
  row: number,
): { quantiles?: number[]; rough?: boolean } {
  if (!quantiles || quantiles.value(row, quantiles.width >> 1) === null) return {};
  const { buffer, width } = quantiles;
  return {
    quantiles: Array.from(buffer.subarray(row * width, (row + 1) * width)),
    rough: rough?.[row] === 1,
  };
}
