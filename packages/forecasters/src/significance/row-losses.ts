import { type BlendResult, RowStatus } from "../blend/result.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { Forecasts, ForecastTable } from "../table/table.ts";

/** A forecaster's loss on a row: NaN where it has no forecast, or the row was not scored. */
export type RowLoss = (row: number) => number;

/** The losses of a blend and its rivals, row by row. */
export interface RowLosses {
  /** NaN where the row was not scored. */
  blend: Float64Array;
  mean: RowLoss;
  expert(k: number): RowLoss;
  compared(k: number): RowLoss;
}

/** Writes the mean of a row's forecasts, and returns the mean of their sizes, which its rounding scales with. */
function averageRow(
  { names, values }: Forecasts,
  activity: Float64Array | undefined,
  row: number,
  average: Float64Array,
): number {
  const width = average.length;
  const end = (row + 1) * names.length;
  let size = 0;
  for (let d = 0; d < width; d++) {
    let total = 0;
    let magnitude = 0;
    let present = 0;
    for (let cell = end - names.length; cell < end; cell++) {
      const value = values[cell * width + d];
      if (Number.isNaN(value)) continue;
      const share = activity ? activity[cell] : 1;
      total += share * value;
      magnitude += share * Math.abs(value);
      present += share;
    }
    average[d] = total / present;
    size = Math.max(size, magnitude / present);
  }
  return size;
}

/**
 * Scores the blend and its rivals on each scored row, with crossed quantiles sorted. A forecast that differs
 * from the blend only by rounding gets exactly the blend's loss, so that rounding is never taken for skill.
 */
export function rowLosses(table: ForecastTable, { loss, forecasts, status }: BlendResult): RowLosses {
  const { experts, compared, outcomes, activity } = sortQuantiles(table).table;
  const { width } = loss;
  const { buffer } = forecasts;
  const count = experts.names.length;
  const rounding = (count + 8) * Number.EPSILON;
  const blend = new Float64Array(outcomes.length);
  for (let row = 0; row < blend.length; row++)
    blend[row] =
      status[row] === RowStatus.scored ? loss.value(buffer, row * width, outcomes[row]) : Number.NaN;

  const score = (values: Float64Array, at: number, row: number, size: number): number => {
    if (status[row] !== RowStatus.scored || Number.isNaN(values[at])) return Number.NaN;
    for (let d = 0; d < width; d++) {
      const value = values[at + d];
      const same = Math.abs(value - buffer[row * width + d]) <= rounding * Math.max(size, Math.abs(value));
      if (!same) return loss.value(values, at, outcomes[row]);
    }
    return blend[row];
  };
  const column = (of: Forecasts | undefined, k: number, shares?: Float64Array): RowLoss => {
    if (!of) return () => Number.NaN;
    return (row) => {
      const cell = row * of.names.length + k;
      return shares?.[cell] === 0 ? Number.NaN : score(of.values, cell * width, row, 0);
    };
  };

  const average = new Float64Array(width);
  const mean = (row: number): number => score(average, 0, row, averageRow(experts, activity, row, average));
  return { blend, mean, expert: (k) => column(experts, k, activity), compared: (k) => column(compared, k) };
}
