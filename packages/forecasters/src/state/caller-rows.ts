import type { BlendResult } from "../evaluate/result.ts";
import type { Exceptions } from "../evaluate/summary.ts";
import { quantilesOfRow } from "../intervals/quantile-rows.ts";
import { RowStatus } from "../schedule/status.ts";
import { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { coordinateOrder } from "./align.ts";
import type { Continuation } from "./continuation.ts";
import { News } from "./ledger.ts";
import { cellsOf } from "./next-state.ts";
import type { Cells } from "./state.ts";

/** A forecast of an earlier run that today's table lacks: still awaiting its outcome, or just given one. */
export interface CarriedForecast {
  /** What `identify` gave when it was issued. */
  cells: Cells;
  /** The name of its series, or empty. */
  series: string;
  time: number;
  origin: number | null;
  forecast: number[];
  /** As in a result, with NaN for a level that it was issued without. */
  quantiles?: number[];
  rough?: boolean;
  outcome: number | null;
  /** Set where its outcome should have come. */
  overdue?: true;
}

const orNull = (value: number | undefined): number | null =>
  value === undefined || Number.isNaN(value) ? null : value;

function carriedBy(run: Continuation, table: ForecastTable, order: number[]): CarriedForecast[] {
  const { ledger, played, plan, windows } = run;
  const { time, origin, outcome } = ledger.columns;
  const carried: CarriedForecast[] = [];
  for (let row = 0; row < ledger.count; row++) {
    if (ledger.news[row] !== News.awaited || ledger.source[row] >= 0) continue;
    const series = ledger.series[row];
    const overdue = Number.isNaN(outcome[row]) && time[row] < windows[series].overdueBefore;
    carried.push({
      cells: cellsOf(run, row),
      series: plan.schedule.table.series?.names[series] ?? "",
      time: time[row],
      origin: orNull(origin[row]),
      forecast: order.map((_, d) => played.forecasts.buffer[row * order.length + order.indexOf(d)]),
      ...(played.calibrated && quantilesOfRow(played.calibrated.rows, row)),
      outcome: orNull(table.target.kind === "classes" ? order[outcome[row]] : outcome[row]),
      ...(overdue && { overdue }),
    });
  }
  return carried;
}

/**
 * Turns a result on a run's ledger into one on the caller's rows and order of classes. The rows that were only
 * played again are left out of it.
 */
export function onCallerRows(
  run: Continuation,
  table: ForecastTable,
  result: BlendResult,
): BlendResult & { carried: CarriedForecast[] } {
  const { ledger, plan } = run;
  const length = table.outcomes.length;
  // For each row of the ledger, its row in the caller's table if that is to show it, and otherwise -1.
  const targets = ledger.source
    .subarray(0, ledger.count)
    .map((to, row) => (ledger.news[row] === News.old ? -1 : to));
  const order = coordinateOrder(table.target, plan.schedule.table.target);
  const scatter = ({ buffer, width }: Rows, columns?: number[]): Rows => {
    const given = Rows.empty(length, width);
    for (let from = 0; from < targets.length; from++)
      for (let d = 0; targets[from] >= 0 && d < width; d++)
        given.buffer[targets[from] * width + (columns?.[d] ?? d)] = buffer[from * width + d];
    return given;
  };
  const status = new Uint8Array(length).fill(RowStatus.known);
  const rough = new Uint8Array(result.rough ? length : 0);
  const issued = Float64Array.from(table.time?.values ?? []);
  const exceptions: Exceptions = { ...result.summary.exceptions, empty: 0, late: 0 };
  for (const row of [...ledger.blank.values()].flat()) status[row] = RowStatus.empty;
  for (let from = 0; from < targets.length; from++) {
    if (targets[from] < 0) continue;
    status[targets[from]] = result.status[from];
    issued[targets[from]] = result.issued[from];
    if (result.rough) rough[targets[from]] = result.rough[from];
    if (plan.schedule.isLate(from) && result.status[from] === RowStatus.late) exceptions.late++;
  }
  exceptions.empty = status.reduce((count, each) => count + Number(each === RowStatus.empty), 0);
  const shown = <Item extends { row: number }>(items: readonly Item[]): Item[] =>
    items.flatMap((item) => (targets[item.row] < 0 ? [] : { ...item, row: targets[item.row] }));
  exceptions.guarded = exceptions.guarded
    .map((row) => targets[row])
    .filter((row) => row >= 0)
    .sort((a, b) => a - b);
  exceptions.awaitingSetAside = shown(exceptions.awaitingSetAside).sort((a, b) => a.row - b.row);
  return {
    ...result,
    summary: Object.assign(result.summary, { exceptions }),
    forecasts: scatter(result.forecasts, order),
    status,
    issued,
    weights: result.weights && scatter(result.weights),
    offsets: result.offsets && scatter(result.offsets, order),
    ...(result.quantiles && { quantiles: scatter(result.quantiles), rough }),
    trace: result.trace?.map(shown),
    carried: carriedBy(run, table, order),
  };
}
