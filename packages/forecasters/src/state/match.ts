import { RowError } from "../table/row-error.ts";
import { hasForecast } from "../table/select-rows.ts";
import type { ForecastTable } from "../table/table.ts";

/** The rows of today's table that match a logged row. Each is -1 if there is none. */
export interface Found {
  /** The row itself. */
  row: number;
  /** The row that has its outcome: its own, or another for the same target. */
  outcomeRow: number;
}

const compare = (a: number | string, b: number | string): number => (a < b ? -1 : a > b ? 1 : 0);
const orNever = (origin: number | undefined): number =>
  origin === undefined || Number.isNaN(origin) ? -Infinity : origin;

/** Finds today's rows of one series by time and origin, and by label if the state is `labelled`. */
export class RowFinder {
  private readonly sorted: Int32Array;
  private readonly time: Float64Array;

  constructor(
    private readonly table: ForecastTable,
    rows: Int32Array,
    private readonly labelled: boolean,
  ) {
    this.time = table.time?.values as Float64Array;
    // Among rows with the same identity, the one with a forecast sorts first, so that it is the one found.
    const order = (a: number, b: number): number =>
      this.compareRows(a, b) || Number(hasForecast(table, b)) - Number(hasForecast(table, a)) || a - b;
    this.sorted = rows.slice().sort(order);
  }

  private compareTarget(row: number, time: number, label = ""): number {
    return this.time[row] - time || (this.labelled ? compare(this.table.labels?.[row] ?? "", label) : 0);
  }

  private compareRows(a: number, b: number): number {
    const { origin, labels } = this.table;
    return (
      this.compareTarget(a, this.time[b], labels?.[b]) ||
      compare(orNever(origin?.values[a]), orNever(origin?.values[b]))
    );
  }

  /** A row with a forecast that has the same identity as another row, if there is one. */
  twin(): number | undefined {
    const { sorted, table } = this;
    return sorted.find(
      (row, i) => i > 0 && this.compareRows(sorted[i - 1], row) === 0 && hasForecast(table, row),
    );
  }

  requireNoTwin(): void {
    const twin = this.twin();
    if (twin === undefined) return;
    throw new RowError(
      "another row has the same time, and a later run could not tell them apart. Add a column that names each.",
      twin,
    );
  }

  find(time: number, origin: number, label: string): Found {
    const { sorted, table } = this;
    let first = 0;
    for (let end = sorted.length; first < end; ) {
      const middle = (first + end) >> 1;
      if (this.compareTarget(sorted[middle], time, label) < 0) first = middle + 1;
      else end = middle;
    }
    const found = { row: -1, outcomeRow: -1 };
    for (let i = first; i < sorted.length && this.compareTarget(sorted[i], time, label) === 0; i++) {
      const row = sorted[i];
      const known = !Number.isNaN(table.outcomes[row]);
      if (found.row < 0 && orNever(table.origin?.values[row]) === orNever(origin)) {
        if (known) return { row, outcomeRow: row };
        found.row = row;
      }
      if (known && (table.origin || !hasForecast(table, row))) found.outcomeRow = row;
    }
    return found;
  }
}
