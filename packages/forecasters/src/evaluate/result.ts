import type { TracePoint } from "../engine/trace.ts";
import type { QuantileRows } from "../intervals/quantile-rows.ts";
import type { Loss } from "../losses/loss.ts";
import type { Rows } from "../table/rows.ts";
import { allRows } from "../table/series.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable } from "../table/table.ts";
import { type Averages, type Rivals, rivalsOf } from "./column.ts";
import type { BlendSummary } from "./summary.ts";
import { scoredRows } from "./totals.ts";

/** Per-row results follow the rows of the table, in their order. */
export interface BlendResult extends Partial<QuantileRows> {
  summary: BlendSummary;
  loss: Loss;
  forecasts: Rows;
  /** The plain mean and median, if the run computed them. Otherwise they are computed when needed. */
  averages?: Averages;
  /** A `RowStatus` for each row. */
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
  /** With `weights` and a corrector: each blend without its correction, and then without each given column's part in that. */
  uncorrected?: Rows;
  /** With `weights` and `addUp`: each blend before it was made to add up, and the level of each series. */
  unreconciled?: { blends: Float64Array; levels: readonly string[] };
  /** On request, the certificate as it stood at up to 200 points of each series (or of the pool). */
  trace?: TracePoint[][];
}

/** What a result was scored on: the table with its quantiles in order, its columns, and the scored rows. */
export function scoredIn(
  given: ForecastTable,
  { loss, forecasts, averages, status }: BlendResult,
): { table: ForecastTable; rivals: Rivals; rows: Int32Array } {
  const { table } = sortQuantiles(given);
  return {
    table,
    rivals: rivalsOf(table, loss, forecasts, averages),
    rows: scoredRows(status, allRows(table)),
  };
}
