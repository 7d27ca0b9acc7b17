import { rowsBySeries } from "../../table/series.ts";
import type { ForecastTable } from "../../table/table.ts";
import type { Metric } from "../metric.ts";
import type { LeftOut } from "./standing.ts";

/** Groups rows into cells, one for each series and cutoff. A metric is computed per cell, and then averaged. */
export interface Cells {
  /** The cell of each row. */
  index: Int32Array;
  /** The series of each cell. */
  series: number[];
}

/** Without a column of cutoffs, each series is one cell. */
export function groupIntoCells(table: ForecastTable): Cells {
  const cutoffs = table.origin?.kind === "cutoff" ? table.origin.values : undefined;
  const cells: Cells = { index: new Int32Array(table.outcomes.length), series: [] };
  for (const [s, rows] of rowsBySeries(table).entries()) {
    const seen = new Map<number, number>();
    for (const row of rows) {
      const cutoff = cutoffs ? cutoffs[row] : 0;
      if (!seen.has(cutoff)) seen.set(cutoff, cells.series.push(s) - 1);
      cells.index[row] = seen.get(cutoff) as number;
    }
  }
  return cells;
}

/** A metric that is worked out for each cell, and averaged over those in which it has a value. */
export function averaged<Total>(metric: Metric<Total>, { index, series }: Cells): Metric<Total[]> {
  return {
    init: () => series.map(() => metric.init()),
    add: (totals, values, at, outcome, row) => metric.add(totals[index[row]], values, at, outcome, row),
    value(totals) {
      const values = totals.map(metric.value).filter((value) => value !== null);
      return values.length === 0 ? null : values.reduce((a, b) => a + b) / values.length;
    },
  };
}

/** Counts what a metric skips for lack of a divisor. If `summed`, one nonzero divisor is enough for a whole cell. */
export function leftOutBy(divisors: Float64Array, summed: boolean, { index, series }: Cells): LeftOut {
  const usable = (row: number): boolean => Math.abs(divisors[row]) > 0;
  const isKept = new Uint8Array(series.length);
  for (let row = 0; row < index.length; row++) if (usable(row)) isKept[index[row]] = 1;
  return {
    rounds: index.filter((cell, row) => !(summed ? isKept[cell] : usable(row))).length,
    series: new Set(series).size - new Set(series.filter((_, cell) => isKept[cell])).size,
  };
}
