import { unpack } from "../memory/packed.ts";
import { RowStatus } from "../schedule/status.ts";
import { hasForecast } from "../table/select-rows.ts";
import { rowsBySeries } from "../table/series.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable } from "../table/table.ts";
import type { Given } from "./align.ts";
import { heldOf, settledOf, windowOf } from "./encoding.ts";
import { Ledger, News } from "./ledger.ts";
import { type Found, needsLabels, RowFinder } from "./match.ts";
import { editOf, type ReblendLimits, reblendable, takeForecasts } from "./reblend.ts";
import { columnsOfTable, hasTicket, type RowColumns, Stage, stridesOf } from "./row-columns.ts";
import type { SavedSeries, Shape, StateBody } from "./schema.ts";
import type { HeldRows } from "./state.ts";

/** Today's table, in the state's order of experts and series. */
export interface Today extends Given {
  table: ForecastTable;
  closedBefore?: number;
}

const latest = (values: Iterable<number>): number => {
  let most = -Infinity;
  for (const value of values) if (value > most) most = value;
  return most;
};

/** Sets today's rows against what a state knows, a series at a time, and enters both in a ledger. */
class Reconciler {
  private readonly given: HeldRows;
  /** The same with quantiles in order, as held rows have them. */
  private readonly sorted: RowColumns;
  /** 1 for each of today's rows that the state has seen. */
  private readonly known: Uint8Array;
  private readonly limits: ReblendLimits;

  constructor(
    private readonly ledger: Ledger,
    private readonly today: Today,
    before?: StateBody,
  ) {
    const { table, closedBefore = -Infinity } = today;
    this.given = {
      columns: columnsOfTable(table),
      labels: table.labels ?? [],
      vintages: table.vintages ?? [],
    };
    this.sorted = before ? columnsOfTable(sortQuantiles(table).table) : this.given.columns;
    this.known = new Uint8Array(table.outcomes.length);
    this.limits = {
      closedBefore,
      newestOrigin: latest(table.origin?.values ?? []),
      panelLearnedThrough: before ? unpack(before.panel.learnedThrough)[0] : -Infinity,
    };
  }

  add(series: number, rows: Int32Array, saved?: SavedSeries, held?: HeldRows): void {
    const { ledger, known } = this;
    const { table } = this.today;
    const finder = new RowFinder(table, rows, ledger.labelled);
    finder.requireNoTwin();
    const settled = settledOf(saved);
    for (const [i, was] of settled.seen.entries()) {
      const { row, outcomeRow } = finder.find(settled.time[i], settled.origin[i], settled.labels[i]);
      if (row >= 0) known[row] = 1;
      const now = table.outcomes[outcomeRow];
      if (outcomeRow < 0 || Number.isNaN(was) || now === was) continue;
      ledger.revisions.set(outcomeRow, { row: outcomeRow, was, now });
      settled.seen[i] = now;
    }
    ledger.settled.push(settled);
    ledger.tickets.push([]);
    if (saved && held) this.addHeld(series, finder, saved, held);
    const newest = Math.max(latest(settled.time), latest(held?.columns.time ?? []));
    this.addNew(series, rows, newest, saved ? windowOf(saved.window).forgotten : -Infinity);
  }

  private addHeld(series: number, finder: RowFinder, saved: SavedSeries, held: HeldRows): void {
    const { ledger, known } = this;
    const { table } = this.today;
    const { count, time, origin, outcome, status, stage } = held.columns;
    const found = Array.from({ length: count }, (_, i) => finder.find(time[i], origin[i], held.labels[i]));
    for (const [i, { row, outcomeRow }] of found.entries()) {
      if (row >= 0 && status[i] !== RowStatus.empty) known[row] = 1;
      if (outcomeRow < 0 || status[i] !== RowStatus.scored || stage[i] === Stage.counted) continue;
      // Another forecast of the same time corrects this one only by being corrected itself.
      const [was, now] = [outcome[i], table.outcomes[outcomeRow]];
      if (now !== was && (outcomeRow === row || !hasForecast(table, outcomeRow)))
        ledger.revisions.set(outcomeRow, { row: outcomeRow, was, now, replayed: true });
    }
    // A row that had no forecast, and has one now, makes way for that as a new row.
    const kept = [...found.keys()].filter(
      (i) => status[i] !== RowStatus.empty || found[i].row < 0 || !hasForecast(table, found[i].row),
    );
    const mayReblend = reblendable(held.columns, unpack(saved.through)[0], this.limits);
    let [at, awaited] = [ledger.append(series, held, kept), 0];
    for (const i of kept) {
      const { row } = found[i];
      if (row >= 0) known[row] = 1;
      ledger.source[at] = row;
      if (status[i] === RowStatus.awaiting) {
        ledger.news[at] = News.awaited;
        ledger.awaited[at] = awaited++;
      }
      this.takeOutcome(at, found[i]);
      if (row >= 0) this.takeRow(at, row, mayReblend(i));
      if (hasTicket(stage[i])) ledger.tickets[series].push(hasTicket(ledger.columns.stage[at]) ? at : -1);
      at++;
    }
  }

  private takeOutcome(at: number, { outcomeRow: row }: Found): void {
    const { ledger } = this;
    const { outcome, status, stage } = ledger.columns;
    const { outcomes, vintages } = this.today.table;
    if (row < 0 || stage[at] === Stage.counted) return;
    if (status[at] === RowStatus.awaiting) ledger.arrived++;
    if (status[at] !== RowStatus.scored || ledger.revisions.get(row)?.replayed) outcome[at] = outcomes[row];
    if (vintages && outcome[at] === outcomes[row]) ledger.publish(at, vintages[row]);
  }

  /** Deals with a held row that today's table has too. */
  private takeRow(at: number, row: number, mayReblend: boolean): void {
    const { ledger, today, sorted } = this;
    const { columns } = ledger;
    const { outcome, status, stage } = columns;
    if (status[at] === RowStatus.empty && mayReblend) ledger.news[at] = News.again;
    if (!hasForecast(today.table, row)) return;
    const edit = editOf(sorted, row, columns, at, today);
    // The last blend before the outcome is the one that is scored.
    const scored = status[at] === RowStatus.awaiting && !Number.isNaN(outcome[at]);
    if (!mayReblend || scored || (hasTicket(stage[at]) && !edit)) {
      if (edit && edit.arrived.length + edit.changed.length > 0 && ledger.news[at] === News.awaited)
        ledger.changed++;
      return;
    }
    takeForecasts(sorted, row, columns, at, today);
    ledger.news[at] = News.again;
    if (hasTicket(stage[at])) stage[at] = Stage.reopened;
    if (edit) ledger.edits.set(at, edit);
  }

  /** Adds the rows that the state has not seen. `before` is the newest time that it has. */
  private addNew(series: number, rows: Int32Array, before: number, forgotten: number): void {
    const { ledger, known, given } = this;
    const { table } = this.today;
    const { time, origin } = given.columns;
    const forecast = Array.from(rows, (row) => hasForecast(table, row));
    const newest = rows.reduce((most, row, i) => (forecast[i] ? Math.max(most, time[row]) : most), -Infinity);
    const [fresh, blank]: number[][] = [[], []];
    for (const [i, row] of rows.entries()) {
      if (known[row] || time[row] < forgotten) continue;
      if (forecast[i]) fresh.push(row);
      else if (!Number.isNaN(origin[row]) && time[row] > before)
        (time[row] <= newest ? fresh : blank).push(row);
    }
    if (blank.length > 0) ledger.blank.set(series, blank);
    const first = ledger.append(series, given, fresh);
    ledger.source.set(fresh, first);
    ledger.news.fill(News.fresh, first, ledger.count);
  }
}

/** The rows that a run is to play, from the state and today's table. */
export function reconcile(today: Today, shape: Shape, before?: StateBody): Ledger {
  const { table } = today;
  const bySeries = rowsBySeries(table);
  const strides = before && stridesOf(before);
  const held = (s: number): HeldRows | undefined =>
    before?.series[s] && strides && heldOf(before.series[s], strides);
  const labelled =
    before?.labelled === true ||
    (table.labels !== undefined &&
      bySeries.some((rows, s) => rows.length > 0 && needsLabels(table, rows, held(s))));
  const room = (before?.series ?? []).reduce((total, { count }) => total + count, table.outcomes.length);
  const ledger = new Ledger(shape, labelled, room);
  const reconciler = new Reconciler(ledger, today, before);
  for (const [s, rows] of bySeries.entries()) reconciler.add(s, rows, before?.series[s], held(s));
  return ledger;
}
