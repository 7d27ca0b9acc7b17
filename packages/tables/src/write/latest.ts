import { type ForecastTable, RowStatus } from "@noregret/forecasters";
import { allRows, rowsBySeries } from "@noregret/forecasters/internal";
import type { Dataset } from "../dataset.ts";

function greatest(rows: Int32Array, values: ArrayLike<number>): number {
  return rows.reduce((most, row) => Math.max(most, values[row]), -Infinity);
}

/** The shortest gap between the times of some rows, or Infinity if they have only one. */
function paceOf(rows: Int32Array, time: ArrayLike<number>): number {
  const times = Float64Array.from(rows, (row) => time[row]).sort();
  return times.reduce(
    (least, each, i) => (each > times[i - 1] ? Math.min(least, each - times[i - 1]) : least),
    Infinity,
  );
}

/** The newest origin of a table. One that is after all that it forecasts is most likely mistyped, and counts only if all are. */
function newestOrigin(
  origin: Float64Array,
  time: ArrayLike<number>,
  status: Uint8Array,
  rows: Int32Array,
): number {
  const isSound = (row: number): boolean =>
    status[row] <= RowStatus.awaiting || (status[row] === RowStatus.known && time[row] >= origin[row]);
  const sound = rows.filter(isSound);
  return greatest(sound.length > 0 ? sound : rows, origin);
}

/** For each series, its rows of the newest issue, and the last time that was over when that was made. */
function newestIssue(
  table: ForecastTable,
  time: ArrayLike<number>,
  status: Uint8Array,
  issuedNow?: ReadonlySet<number>,
): [Int32Array[], number] {
  const { origin, outcomes } = table;
  const isForecast = (row: number): boolean =>
    status[row] !== RowStatus.empty && !Number.isNaN(origin?.values[row]);
  const lastOutcome = (rows: Int32Array): number =>
    greatest(
      rows.filter((row) => !Number.isNaN(outcomes[row])),
      time,
    );
  const forecast = allRows(table).filter(isForecast);
  const newest = origin
    ? newestOrigin(origin.values, time, status, forecast)
    : lastOutcome(table.time ? forecast : new Int32Array(0));
  const bySeries = rowsBySeries(table).map((all) => {
    const [rows, last] = [all.filter(isForecast), lastOutcome(all)];
    if (issuedNow?.size) return rows.filter((row) => issuedNow.has(row));
    if (!origin) return rows.filter((row) => time[row] > last);
    // A cutoff is where a series' own data ended, so series that end a little early have their newest forecasts too.
    const own =
      origin.kind === "cutoff"
        ? greatest(
            rows.filter((row) => origin.values[row] <= newest),
            origin.values,
          )
        : newest;
    return rows.filter((row) => origin.values[row] === own && (own === newest || own >= last));
  });
  return [bySeries, origin?.kind === "issued" ? -Infinity : newest];
}

/**
 * Those of a table's `rows` that are of its newest issue. Without origins, they are those after each series' last outcome.
 * A series is left out if its newest forecasts are all for times that were over by that issue.
 */
export function findLatestRows(
  { table, passthrough }: Dataset,
  status: Uint8Array,
  rows: Int32Array,
): Int32Array {
  const time = table.time?.values ?? allRows(table);
  const [bySeries, over] = newestIssue(table, time, status, passthrough.issuedNow);
  const paces = rowsBySeries(table).map((all) => paceOf(all, time));
  const fastest = paces.reduce((least, pace) => Math.min(least, pace), Infinity);
  const isLatest = new Uint8Array(status.length);
  for (const [s, own] of bySeries.entries()) {
    // The period of a slower series, such as a month beside days, may have begun and not be over.
    const longer = paces[s] < Infinity ? paces[s] - fastest : 0;
    const isCurrent = greatest(own, time) + longer > over || table.origin?.values[own[0]] === over;
    if (isCurrent) for (const row of own) isLatest[row] = 1;
  }
  return rows.filter((row) => isLatest[row]);
}
