import type { Loss } from "../losses/loss.ts";
import type { Rows } from "./rows.ts";
import type { BlendSummary } from "./summary.ts";

/** What became of a row. */
export const RowStatus = {
  scored: 0,
  /** Blended, and waiting for its outcome. */
  awaiting: 1,
  /** No expert gave a forecast. */
  empty: 2,
  /** Blended after its period was over, so not scored. */
  late: 3,
  /** Settled by an earlier run with the same saved state. It has no blend here. */
  known: 4,
} as const;

/** Per-row results follow the rows of the table, in their order. */
export interface BlendResult {
  summary: BlendSummary;
  loss: Loss;
  forecasts: Rows;
  /** A {@link RowStatus} for each row. */
  status: Uint8Array;
  /**
   * When each row was forecast, as the earliest time whose outcome it could not use (a row number if the
   * table has no times). Rows with equal values were forecast together.
   */
  issued: Float64Array;
  /** The most later issues that were made before any one forecast's outcome was known. 0 without delay. */
  overlap: number;
  /** On request, effective weights by `summary.experts`: each blend is `sum(weight * forecast) + offset`. */
  weights?: Rows;
  /** With `weights`, unless every offset is 0. */
  offsets?: Rows;
  /** On request, the certificate as it stood at up to 200 points of each series (or of the pool). */
  trace?: TracePoint[][];
}

/** The certificate after the outcome of `row` was learned, `rounds` outcomes in. */
export interface TracePoint {
  row: number;
  rounds: number;
  linearised: number;
  bound: number | null;
}

/** The rows that have a status. It is quick where they are few. */
export function rowsWith(status: Uint8Array, wanted: number): number[] {
  const rows: number[] = [];
  for (let row = status.indexOf(wanted); row >= 0; row = status.indexOf(wanted, row + 1)) rows.push(row);
  return rows;
}
