import type { EngineSnapshot, SeriesSnapshot } from "../engine/snapshot.ts";
import { lineOf } from "../evaluate/score-table.ts";
import { scoredRows } from "../evaluate/totals.ts";
import { unpack } from "../memory/packed.ts";
import type { ClockState } from "../schedule/clock.ts";
import { newClock } from "../schedule/clock.ts";
import { inOrder } from "../schedule/order.ts";
import { GAPS } from "../schedule/period.ts";
import { RowStatus } from "../schedule/status.ts";
import { gatherRows } from "../table/select-rows.ts";
import { allRows } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import type { Continuation } from "./continuation.ts";
import { cellsAt, encodeSeries } from "./encoding.ts";
import { seriesSums } from "./period-scores.ts";
import { allocate, copyRows, Stage } from "./row-columns.ts";
import type { SavedSeries } from "./schema.ts";
import type { Cells, HeldRows, SettledRows } from "./state.ts";
import { STATE_WINDOW } from "./window.ts";

/** Text that identifies a row of the caller's table to a reader. */
export type Identify = (row: number) => Cells;

/** Those of the rows that are scored, and that no earlier format has counted. */
export function rowsToScore(status: Uint8Array, stage: Float64Array, rows: Int32Array): Int32Array {
  return scoredRows(status, rows).filter((row) => stage[row] !== Stage.counted);
}

/** The cells of a row that awaited its outcome before this run, or is in today's table. */
export function cellsOf(
  { before, ledger }: Pick<Continuation, "before" | "ledger">,
  row: number,
  identify?: Identify,
): Cells {
  const saved = before?.series[ledger.series[row]];
  const wasAwaiting = ledger.columns.status[row] === RowStatus.awaiting;
  return saved && wasAwaiting
    ? cellsAt(saved, ledger.awaited[row])
    : (ledger.source[row] >= 0 && identify?.(ledger.source[row])) || {};
}

/** Which rows the next state holds: those after its checkpoint, and those pending in it that have not expired. */
export function rowsHeld({ played, plan, windows, open }: Continuation): {
  held: Uint8Array;
  expired: number;
} {
  const held = open.slice();
  let expired = 0;
  for (const [s, { pending }] of (played.snapshot as EngineSnapshot).series.entries()) {
    for (const row of pending) {
      if (played.status[row] === RowStatus.scored || plan.schedule.time[row] >= windows[s].forgotten)
        held[row] = 1;
      else expired++;
    }
  }
  return { held, expired };
}

function heldRows({ ledger, plan: { schedule }, played, open }: Continuation, rows: Int32Array): HeldRows {
  const { table } = schedule;
  const { stage } = ledger.columns;
  const quantiles = played.calibrated?.rows.quantiles;
  const strides = { ...ledger.columns.strides, quantiles: quantiles?.width ?? 0 };
  const columns = allocate(rows.length, strides);
  const current = {
    ...ledger.columns,
    strides,
    quantiles: quantiles?.buffer ?? ledger.columns.quantiles,
    issued: schedule.issued,
    blend: played.forecasts.buffer,
    weights: played.weights?.buffer as Float64Array,
    forecasts: table.experts.values,
    compared: table.compared?.values ?? ledger.columns.compared,
  };
  copyRows(current, rows, columns, 0);
  for (const [i, row] of rows.entries()) {
    columns.step[i] = schedule.stepOf(row);
    columns.status[i] = played.status[row];
    if (!open[row] && stage[row] !== Stage.counted) columns.stage[i] = Stage.pending;
    // No output will show such a row again, and the replay gives it weights for the totals.
    if (open[row] && played.status[row] !== RowStatus.awaiting)
      columns.weights.fill(Number.NaN, i * strides.weights, (i + 1) * strides.weights);
  }
  const pick = <Item>(items?: readonly Item[]): Item[] =>
    items ? Array.from(rows, (row) => items[row]) : [];
  return { columns, labels: pick(table.labels), vintages: pick(table.vintages) };
}

function settledRows(
  { ledger, played, windows }: Continuation,
  series: number,
  leaving: Int32Array,
): SettledRows {
  const { time, origin, outcome, stage } = ledger.columns;
  const { forgotten } = windows[series];
  const before = ledger.settled[series];
  const kept = [...before.time.keys()].filter((i) => before.time[i] >= forgotten);
  const added = Array.from(leaving).filter(
    (row) => time[row] >= forgotten && played.status[row] !== RowStatus.empty && stage[row] !== Stage.counted,
  );
  const column = <Value>(earlier: Value[], value: (row: number) => Value): Value[] =>
    kept.map((i) => earlier[i]).concat(added.map(value));
  return {
    time: column(before.time, (row) => time[row]),
    origin: column(before.origin, (row) => origin[row] ?? Number.NaN),
    seen: column(before.seen, (row) => outcome[row]),
    labels: column(before.labels, (row) => ledger.labels[row] ?? ""),
  };
}

/** A clock's next times that have no forecast yet, with those that today's table adds. */
function withBlanks(
  { ledger, plan }: Continuation,
  today: ForecastTable,
  series: number,
  clock: ClockState,
): ClockState {
  const { values, local = values } = today.time as NonNullable<ForecastTable["time"]>;
  const rows = plan.schedule.pool ? [...ledger.blank.values()].flat() : (ledger.blank.get(series) ?? []);
  const times = new Map([...clock.blanks, ...rows.map((row): [number, number] => [values[row], local[row]])]);
  return { ...clock, blanks: [...times].sort(([a], [b]) => a - b).slice(0, 24 * STATE_WINDOW) };
}

function checkpointOf(
  { pending, tickets, ...engine }: SeriesSnapshot,
  held: Int32Array,
): Omit<SeriesSnapshot, "pending"> {
  const position = new Map(pending.map((row, i) => [row, i]));
  const kept = Array.from(held).flatMap((row) => position.get(row) ?? []);
  return { ...engine, tickets: gatherRows(tickets, kept, tickets.length / Math.max(1, pending.length)) };
}

/** What the next run needs of each series. `isHeld` marks the rows that it gets whole. */
export function nextSeries(
  run: Continuation,
  isHeld: Uint8Array,
  today: ForecastTable,
  identify?: Identify,
): SavedSeries[] {
  const { before, ledger, played, scoring, windows, open } = run;
  const { schedule } = run.plan;
  const { table, time } = schedule;
  const clocks = schedule.clocksAfter((row) => !open[row]);
  const left = allRows(table).filter((row) => !isHeld[row]);
  const sums = seriesSums(
    before?.series,
    scoring,
    left,
    rowsToScore(played.status, ledger.columns.stage, left),
  );
  return schedule.series.map((rows, s) => {
    const saved = before?.series[s];
    const held = inOrder(
      inOrder(
        rows.filter((row) => isHeld[row]),
        time,
      ),
      schedule.issued,
    );
    const leaving = rows.filter((row) => !isHeld[row]);
    const dates = new Set(saved && unpack(saved.dates));
    for (const row of leaving) dates.add(table.time?.local?.[row] ?? time[row]);
    const next = encodeSeries({
      name: table.series?.names[s] ?? "",
      engine: checkpointOf((played.snapshot as EngineSnapshot).series[s], held),
      clock: clocks[s] ? withBlanks(run, today, s, clocks[s]) : newClock(),
      dates: [...dates].sort((a, b) => a - b).slice(-GAPS),
      held: heldRows(run, held),
      cells: Array.from(held)
        .filter((row) => played.status[row] === RowStatus.awaiting)
        .map((row) => cellsOf(run, row, identify)),
      totals: saved?.totals || leaving.length > 0 ? lineOf(sums, s) : null,
      settled: settledRows(run, s, leaving),
      window: windows[s],
    });
    // Most issues are as they were, and need not be in memory twice.
    next.issues = next.issues.map((text) => saved?.issues.find((earlier) => earlier === text) ?? text);
    return next;
  });
}
