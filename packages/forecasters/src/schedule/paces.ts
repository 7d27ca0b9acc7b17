import { rowsBySeries } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { datesOfSeries } from "./dates.ts";
import { periodDuration, roughMilliseconds } from "./period.ts";
import type { Timing } from "./timing.ts";

/**
 * Whether a delay spans different lengths of time in different series, such as two days and two months. It could
 * then mean early forecasts or late outcomes, and assuming either would leak if the other were true. Such series
 * must not learn from each other.
 */
export function delayDiffers(table: ForecastTable, { block, delay = 0 }: Timing): boolean {
  const { time, series } = table;
  if (delay === 0 || typeof block === "string" || !series || time?.scale !== "calendar") return false;
  const lengths = datesOfSeries(time, rowsBySeries(table))
    .filter(({ dates }) => dates.length > 1)
    .map(({ typical }) => roughMilliseconds(periodDuration(typical)));
  return new Set(lengths).size > 1;
}
