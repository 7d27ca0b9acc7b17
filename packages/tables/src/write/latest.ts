import type { ForecastTable } from "@noregret/forecasters";
import type { Dataset } from "../dataset.ts";

/** The series, times and outcome of a forecast, whether it is from this run or carried from an earlier one. */
export interface Dated {
  series: string;
  time: number;
  origin: number | null;
  outcome: number | null;
}

const orNull = (value = Number.NaN): number | null => (Number.isNaN(value) ? null : value);

function datedRow({ series, time, origin, outcomes }: ForecastTable, row: number): Dated {
  return {
    series: series?.names[series.index[row]] ?? "",
    time: time?.values[row] ?? row,
    origin: orNull(origin?.values[row]),
    outcome: orNull(outcomes[row]),
  };
}

/** The greatest value in each series. */
function greatest(
  rows: readonly Dated[],
  measure: (row: Dated) => number | null,
): (series: string) => number {
  const most = new Map<string, number>();
  const of = (series: string): number => most.get(series) ?? -Infinity;
  for (const row of rows) most.set(row.series, Math.max(of(row.series), measure(row) ?? -Infinity));
  return of;
}

function latestTest(
  table: ForecastTable,
  rows: readonly Dated[],
  forecasts: readonly Dated[],
): (row: Dated) => boolean {
  const lastOutcome = greatest(rows, ({ time, outcome }) => (outcome === null ? null : time));
  if (!table.origin) return ({ series, time }) => time > lastOutcome(series);
  const newest = forecasts.reduce((most, { origin }) => Math.max(most, origin ?? most), -Infinity);
  if (table.origin.kind === "issued") return ({ origin }) => origin === newest;
  // A cutoff is where a series' own data ended. A series that ends early has its latest forecasts at its own cutoff.
  const ownNewest = greatest(forecasts, ({ origin }) => origin);
  return ({ series, origin }) =>
    origin === newest || (origin === ownNewest(series) && origin >= lastOutcome(series));
}

/**
 * The forecasts of the newest issue, among a table's `rows` and those `carried` from earlier runs.
 * Without issue times, they are those after each series' last outcome.
 */
export function latestOf<Carried extends Dated>(
  { table, passthrough: { issuedNow } }: Dataset,
  rows: Int32Array,
  carried: readonly Carried[],
): { rows: Int32Array; carried: Carried[] } {
  if (issuedNow?.size) return { rows: rows.filter((row) => issuedNow.has(row)), carried: [] };
  const all = Array.from(table.outcomes, (_, row) => datedRow(table, row));
  const isLatest = latestTest(
    table,
    [...all, ...carried],
    [...Array.from(rows, (row) => all[row]), ...carried],
  );
  return { rows: rows.filter((row) => isLatest(all[row])), carried: carried.filter(isLatest) };
}
