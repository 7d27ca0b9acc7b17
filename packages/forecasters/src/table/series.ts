import { LimitError, requireInteger } from "@noregret/core";
import { selectRows } from "./select-rows.ts";
import type { ForecastTable } from "./table.ts";

/** The limit on series in one run. Each takes some kilobytes of memory and scores, however few rows it has. */
export const MOST_SERIES = 1_000_000;

export function requireFewEnoughSeries({ series }: ForecastTable): void {
  if (!series || series.names.length <= MOST_SERIES) return;
  const [count, most] = [series.names.length, MOST_SERIES].map((n) => n.toLocaleString("en-US"));
  throw new LimitError(
    `There are ${count} series, and one run takes at most ${most}. Blend them a part at a time.`,
  );
}

export function allRows(table: ForecastTable): Int32Array {
  const rows = new Int32Array(table.outcomes.length);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  return rows;
}

/** The rows of each series, in the table's order. A table without series is one. */
export function rowsBySeries(table: ForecastTable): Int32Array[] {
  if (!table.series) return [allRows(table)];
  const { names, index } = table.series;
  const ends = new Int32Array(names.length + 1);
  for (let row = 0; row < index.length; row++) ends[index[row] + 1]++;
  for (let s = 1; s < ends.length; s++) ends[s] += ends[s - 1];
  const rows = new Int32Array(index.length);
  for (let row = 0; row < index.length; row++) rows[ends[index[row]]++] = row;
  return names.map((_, s) => rows.subarray(ends[s - 1] ?? 0, ends[s]));
}

/** Whole series of a table, and where their rows came from. */
export interface TablePart {
  rows: Int32Array;
  table: ForecastTable;
}

/**
 * Splits a table between series into at most `parts` tables of about equal size, to be blended apart.
 * Each is copied only when it is asked for.
 */
export function* splitSeries(table: ForecastTable, parts: number): Generator<TablePart> {
  const size = table.outcomes.length / requireInteger(parts, "parts", 1);
  const starts: number[] = [];
  const all = new Int32Array(table.outcomes.length);
  let done = 0;
  for (const rows of rowsBySeries(table)) {
    if (starts.length === 0 || (starts.length < parts && done >= starts.length * size)) starts.push(done);
    all.set(rows, done);
    done += rows.length;
  }
  for (const [part, start] of starts.entries()) {
    const rows = all.subarray(start, starts[part + 1]).sort();
    yield { rows, table: selectRows(table, rows) };
  }
}
