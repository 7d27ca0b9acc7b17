import type { Target } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Unproven } from "../roles/evidence.ts";
import type { Bundle } from "../roles/quantile-columns.ts";
import type { Feed } from "./gather.ts";

/** A set of forecasters, and the columns that hold their values. */
export interface ForecasterSet {
  names: string[];
  /** `coordinate` is given where levels, classes or draws are rows. It is -1 for a row that is left aside. */
  feeds(width: number, coordinate?: Int32Array): Feed[];
}

/** Where a frame keeps its forecasts: a column for each forecaster, or a row for each. */
export interface ForecastLayout {
  /** Where levels, classes or draws are rows, this is `point`, and the real target is found when they are read. */
  target: Target;
  experts: ForecasterSet;
  compared: ForecasterSet;
  /** In a wide table, the experts that were taken for forecasts only because they hold numbers. */
  guessed?: Bundle[];
  /** In a wide table of quantiles or classes, the columns of numbers that belong to no forecaster. */
  stray?: Unproven[];
  /** In a long table, whether a row holds an outcome but no forecast. */
  isBare?(row: number): boolean;
  /** In a long table, each row's model. */
  models?: Int32Array;
  /** Where the outcomes are rows of a model named like `actual`: their column, and its values with NaN elsewhere. */
  melted?: { column: Column; values: Float64Array };
  /** The column that holds a forecaster's values, and whether a row is that forecaster's. */
  cellsOf(name: string, coordinate?: number): { column?: Column; has(row: number): boolean };
}
