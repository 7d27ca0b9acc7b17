import { hasForecast } from "../table/select-rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { emptyTable } from "./align.ts";
import { requireNoJump, spansWith } from "./gap.ts";
import type { Head } from "./head.ts";
import type { Log, Saving } from "./log/log.ts";
import { addCells, buildBlock, type Cells, newRowsIn } from "./new-rows.ts";
import { Reconciled, type Today } from "./reconcile.ts";
import { outcomeDigests, touchedBy } from "./touched.ts";

export interface IntakeOptions {
  /** Text that identifies a row to a reader. The log keeps it, for `carried`, the overdue forecasts and an export. */
  identify?: (row: number) => Cells;
  /** Go on although a time lies very far from all those before it. */
  acceptGap?: boolean;
}

/** The effect of today's table on the log. None of it has been saved yet. */
export interface Intake {
  /** With the columns, series and rows that have joined. */
  head: Head;
  reconciled: Reconciled;
  digestOf: Saving["digestOf"];
}

/** A file of outcomes may have series that are never forecast. They come last, and a state does not follow them. */
function withSeriesUpTo({ series, ...shape }: ForecastTable, count: number): ForecastTable {
  const keys = series?.keys?.map(({ name, values }) => ({ name, values: values.slice(0, count) }));
  return { ...shape, series: series && { ...series, names: series.names.slice(0, count), keys } };
}

/** Enters today's table in the log: its outcomes and changed forecasts in the rows that the log has, and its new rows. */
export function takeIn(today: Today, before: Head, log: Log, { identify, acceptGap }: IntakeOptions): Intake {
  const digestOf = outcomeDigests(today.table);
  const reconciled = new Reconciled(
    today,
    before,
    log.blocks(touchedBy(today.table, before.windows, digestOf)),
  );
  const { table, known, labelled } = reconciled;
  const rows = newRowsIn(table, known, before.windows);
  const forecast = rows.filter((row) => hasForecast(table, row));
  if (!acceptGap) requireNoJump(before.spans, table, forecast);
  const block = buildBlock(table, rows, before.rows, today.run);
  const headings = identify ? addCells(block, rows, identify) : [];
  if (rows.length > 0) log.add(block);
  const followed = rows.reduce(
    (count, row) => Math.max(count, (table.series?.index[row] ?? 0) + 1),
    Math.max(1, before.windows.length),
  );
  const head = {
    ...before,
    shape: withSeriesUpTo(emptyTable(table, before.shape), followed),
    headings: [...new Set([...before.headings, ...headings])],
    labelled,
    spans: spansWith(before.spans, { time: table.time?.values, origin: table.origin?.values }, forecast),
    rows: before.rows + rows.length,
    runs: today.run,
  };
  return { head, reconciled, digestOf };
}
