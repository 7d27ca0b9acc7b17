import { countBelow, inOrder } from "../../schedule/order.ts";
import { rowsBySeries } from "../../table/series.ts";
import type { ForecastTable } from "../../table/table.ts";
import { periodNumbers } from "./periods.ts";

/** For each row, the mean error of the seasonal naive forecast on the outcomes known at its issue. NaN without one. */
export interface Scales {
  absolute: Float64Array;
  square: Float64Array;
}

/** For each of a series' times, oldest first, a row that has its outcome if any has. Several forecasts share a time. */
function historyOf(rows: Int32Array, time: Float64Array, outcomes: Float64Array): number[] {
  const history: number[] = [];
  for (const row of inOrder(rows, time)) {
    const last = history.at(-1);
    if (last === undefined || time[row] !== time[last]) history.push(row);
    else if (Number.isNaN(outcomes[last])) history[history.length - 1] = row;
  }
  return history;
}

/** The scales of MASE and RMSSE. A season is so many of a series' periods; a row knows those before its `issued`. */
export function naiveScales(table: ForecastTable, issued: Float64Array, season: number): Scales {
  const { length } = table.outcomes;
  const time = table.time?.values ?? Float64Array.from(table.outcomes.keys());
  const scales = { absolute: new Float64Array(length), square: new Float64Array(length) };
  for (const rows of rowsBySeries(table)) {
    const history = historyOf(rows, time, table.outcomes);
    const times = history.map((row) => time[row]);
    const written = history.map((row) => (table.time?.local ?? time)[row]);
    const periods = periodNumbers(written, table.time?.scale);
    const outcomeIn = new Map(history.map((row, i) => [periods[i], table.outcomes[row]]));
    const [counts, absolute, square] = [[0], [0], [0]];
    for (const [i, row] of history.entries()) {
      const error = Math.abs(table.outcomes[row] - (outcomeIn.get(periods[i] - season) ?? Number.NaN));
      counts.push(counts[i] + (Number.isNaN(error) ? 0 : 1));
      absolute.push(absolute[i] + (error || 0));
      square.push(square[i] + (error * error || 0));
    }
    for (const row of rows) {
      const known = countBelow(times, issued[row]);
      scales.absolute[row] = absolute[known] / counts[known];
      scales.square[row] = square[known] / counts[known];
    }
  }
  return scales;
}
