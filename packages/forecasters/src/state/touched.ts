import { countBelow } from "../schedule/order.ts";
import { hasForecast } from "../table/select-rows.ts";
import type { ForecastTable, Times } from "../table/table.ts";
import type { Entry } from "./log/directory.ts";
import { NO_WINDOW, type StateWindow } from "./window.ts";

/**
 * Returns a function that hashes a table's outcomes between two times, whatever the order of its rows. It gives 0
 * if there are none, and NaN if they have labels or versions, which the hash would not cover.
 */
export function outcomeDigests({
  time,
  series,
  outcomes,
  labels,
  vintages,
}: ForecastTable): (first: number, last: number) => number {
  const { values } = time as Times;
  const words = new Int32Array(outcomes.buffer, outcomes.byteOffset, 2 * outcomes.length);
  const mix = (hash: number, word: number): number => {
    const product = Math.imul(hash ^ word, 0x9e3779b1);
    return product ^ (product >>> 15);
  };
  const sums = new Map<number, number>();
  for (let row = 0; row < outcomes.length; row++) {
    if (Number.isNaN(outcomes[row])) continue;
    const hash = mix(mix(mix(1, series?.index[row] ?? 0), words[2 * row]), words[2 * row + 1]);
    sums.set(values[row], ((sums.get(values[row]) ?? 0) + mix(hash, 0)) | 0);
  }
  const times = Float64Array.from(sums.keys()).sort();
  return (first, last) => {
    let [digest, count] = [0, 0];
    for (let i = countBelow(times, first); times[i] <= last; i++, count++)
      digest = mix(mix(digest, times[i] / 1000), sums.get(times[i]) as number);
    return count > 0 && (labels || vintages) ? Number.NaN : count * 2 ** 32 + (digest >>> 0);
  };
}

/**
 * Makes a test of whether a block may hold one of a table's rows, or have an outcome changed by it. A file of outcomes
 * often repeats months of them, and a block that has already been compared with just those is passed over.
 */
export function touchedBy(
  table: ForecastTable,
  windows: readonly StateWindow[],
  digestOf: (first: number, last: number) => number,
): (entry: Entry) => boolean {
  const { series, origin, outcomes } = table;
  const { values: time } = table.time as Times;
  const originsAt = new Map<number, Set<number>>();
  for (let row = 0; row < time.length; row++) {
    const isPast = time[row] <= (windows[series?.index[row] ?? 0] ?? NO_WINDOW).newestForecast;
    const isOnlyOutcome = isPast && !Number.isNaN(outcomes[row]) && !hasForecast(table, row);
    if (isOnlyOutcome || Number.isNaN(origin?.values[row])) continue;
    if (!originsAt.has(time[row])) originsAt.set(time[row], new Set());
    originsAt.get(time[row])?.add(origin?.values[row] ?? 0);
  }
  const times = Float64Array.from(originsAt.keys()).sort();
  return ({ firstTime, lastTime, firstOrigin, lastOrigin, digest }) => {
    for (let i = countBelow(times, firstTime); times[i] <= lastTime; i++)
      for (const each of originsAt.get(times[i]) ?? [])
        if (!origin || (firstOrigin <= each && each <= lastOrigin)) return true;
    const today = digestOf(firstTime, lastTime);
    return today !== 0 && today !== digest;
  };
}
