import { type Round, RoundReader } from "../learners/round.ts";
import { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";

/** One coordinate of a forecast, less the experts' weighted sum under `weights[at...]`. Rounding noise gives 0. */
export function offsetOf(
  round: Round,
  coordinate: number,
  forecast: number,
  weights: Float64Array,
  at = 0,
): number {
  let offset = forecast;
  let size = 0;
  for (let k = 0; k < round.experts; k++) {
    const term = weights[at + k] * round.columns[coordinate * round.experts + k];
    offset -= term;
    size += Math.abs(term);
  }
  return Math.abs(offset) > 1e-13 * size ? offset : 0;
}

/** The part of each blend that its weights do not explain. Undefined if that is only rounding in every row. */
export function offsetsOf(table: ForecastTable, forecasts: Rows, weights: Rows): Rows | undefined {
  const { width, length } = forecasts;
  const round = new RoundReader(weights.width, width);
  const offsets = Rows.empty(length, width);
  for (let row = 0; row < length; row++) {
    if (weights.value(row) === null) continue;
    round.readRow(table, row);
    for (let d = 0, at = row * width; d < width; d++, at++)
      offsets.buffer[at] = offsetOf(round, d, forecasts.buffer[at], weights.buffer, row * weights.width);
  }
  return offsets.buffer.some((offset) => Math.abs(offset) > 0) ? offsets : undefined;
}
