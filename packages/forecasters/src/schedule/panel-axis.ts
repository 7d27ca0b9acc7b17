import type { ForecastTable, Times } from "../table/table.ts";
import { SeriesDates } from "./dates.ts";
import { countBelow, inOrder } from "./order.ts";
import { DatedOrigins } from "./origin.ts";
import { type Duration, inferPeriod, periodDuration, roughMilliseconds } from "./period.ts";

/** When things happen: a row may use the outcome of another exactly if `known[other] < issued[row]`. */
export interface TimeAxis {
  known: Float64Array;
  issued: Float64Array;
}

/** Times are whole milliseconds. An outcome counts as known this much early, so an issue at its end may use it. */
const MOMENT = 0.5;

/** The period to assume for a series with one date: the longest of the others, or else the spacing of all. */
function loneLength(time: Times, dates: readonly SeriesDates[]): Duration {
  const distinct = [...new Set(dates)];
  const lengths = distinct
    .filter((series) => series.dates.length > 1)
    .map(({ typical }) => periodDuration(typical));
  if (lengths.length > 0)
    return lengths.reduce((a, b) => (roughMilliseconds(b) > roughMilliseconds(a) ? b : a));
  const all = [...new Set(distinct.flatMap((series) => series.dates))].sort((a, b) => a - b);
  return periodDuration(inferPeriod(time, all));
}

/**
 * Puts dated series on one axis of instants, so that they can learn from each other. Dates alone would leak:
 * January's total is dated before a day in mid-January, but is not known then. Within a series, the axis allows
 * exactly what its own limits, `issued`, allow. `blocks` are the limits from blocks and delay alone.
 */
export function panelAxis(
  { origin }: ForecastTable,
  time: Times,
  series: readonly Int32Array[],
  dates: readonly SeriesDates[],
  { issued, blocks }: Record<"issued" | "blocks", Float64Array>,
): TimeAxis {
  const { values, local = values } = time;
  const axis = { known: new Float64Array(values.length), issued: new Float64Array(values.length) };
  const lone = loneLength(time, dates);
  for (const [s, unordered] of series.entries()) {
    const own = dates[s].dates.length > 1 ? dates[s] : new SeriesDates(time, dates[s].dates, lone);
    const origins = origin && new DatedOrigins(time, origin, own);
    const rows = inOrder(unordered, values);
    const times = Array.from(rows, (row) => values[row]);
    for (const row of rows) {
      const end = own.end(own.indexAt(local[row])) - (local[row] - values[row]);
      axis.known[row] = Math.max(values[row], end - MOMENT);
    }
    for (const row of rows) {
      // The first row whose outcome this one may not use. There is one: the row itself, at the latest.
      const first = countBelow(times, issued[row]);
      const next = rows[first];
      let instant = blocks[row];
      if (origins && Number.isFinite(origin.values[row])) instant = Math.min(instant, origins.instant(row));
      else instant = Math.min(instant, own.start(own.indexAt(local[next])) - (local[next] - values[next]));
      const earliest = first > 0 ? axis.known[rows[first - 1]] + MOMENT : -Infinity;
      axis.issued[row] = Math.min(Math.max(instant, earliest), axis.known[next]);
    }
  }
  return axis;
}
