import type { QuantileRows } from "../intervals/quantile-rows.ts";
import type { Rows } from "../table/rows.ts";
import type { Arrival, Issue, Stage } from "./stage.ts";

/** Extra outputs and callbacks that only the built-in stages get, beside the issue itself. */
export interface Books {
  readonly setAside: Map<number, readonly number[]>;
  readonly calibrated?: QuantileRows;
  /** Set where it is wanted: each blend without its correction, and then without each given column's part in that. */
  readonly uncorrected?: Rows;
  /** Set where it is wanted: each blend as it was before it was made to add up. */
  readonly unreconciled?: Float64Array;
  /** Set while a blender's caller has not said when outcomes become known. */
  readonly assumesTiming?: boolean;
  /** Set where weights are wanted. It takes those of a row, which are valid during the call. */
  readonly keepWeights?: (row: number, weights: Float64Array) => void;
  /** The latest version of a row's outcome, which is the one that is scored. Nothing may learn from it. */
  scored(row: number): number;
  /** The blend that an earlier run issued for a row, if that stands in place of this run's. */
  issued?(row: number): Float64Array | undefined;
  /** Called after the first stage has forecast a row, or learned from one. */
  onBlended?(row: number): void;
  onLearned?(row: number): void;
}

/** A stage that also gets the {@link Books}. A user's `Stage` fits this interface too. */
export interface BuiltInStage extends Pick<Stage, "bySeries"> {
  predict(issue: Issue, books: Books): void;
  update?(arrival: Arrival, books: Books): void;
  /** Writes again, from their tickets, the columns of rows that an earlier run forecast. */
  recall?(issue: Issue, books: Books): void;
}

/** Copies a row of `blends` to `forecast`, and returns that. */
export function readBlend({ blends }: Issue, row: number, forecast: Float64Array): Float64Array {
  for (let d = 0; d < forecast.length; d++) forecast[d] = blends[row * forecast.length + d];
  return forecast;
}

export function writeBlend({ blends }: Issue, row: number, forecast: Float64Array): void {
  for (let d = 0; d < forecast.length; d++) blends[row * forecast.length + d] = forecast[d];
}
