import { allRows } from "../table/series.ts";
import { inOrder, withTiesByContent } from "./order.ts";
import type { TimeAxis } from "./panel-axis.ts";
import type { Schedule } from "./schedule.ts";
import { RowStatus } from "./status.ts";

/** Outcomes that became known together, in the versions published by then. `arrival` orders such batches in time. */
export interface Arrived {
  rows: number[];
  outcomes: number[];
  arrival: number;
}

/** Orders the forecasts and outcomes of rows that share a memory. Known outcomes are learned before each issue. */
export class Agenda {
  /** The rows in the order in which they are forecast. */
  readonly issues: Int32Array;
  /** The rows in the order in which their outcomes become known. `next` is the first that is not yet due. */
  private readonly arrivals: Int32Array;
  private next = 0;
  /** Rows that were due, but whose outcome had not been published. */
  private unpublished: number[] = [];
  /** Where outcomes have versions: for each row, the earliest instant at which it or a later one can have been issued. */
  private readonly publishedBy: number[] = [];

  constructor(
    private readonly schedule: Schedule,
    rows: Int32Array,
    readonly axis: TimeAxis,
    /** Whether rows with the same series, time and origin are ordered by their values, and not by table order. */
    byContent: boolean,
    /** Keeps the rows of a series together within an issue or an arrival, by these ranks. */
    private readonly ranks?: Int32Array,
  ) {
    const { origin, vintages } = schedule.table;
    const byTime = inOrder(rows, schedule.time);
    const dated = origin ? inOrder(byTime, origin.values) : byTime;
    const byIssue = inOrder(byContent ? withTiesByContent(schedule.table, dated) : dated, axis.issued);
    this.arrivals = axis.issued === axis.known ? byIssue : inOrder(byIssue, axis.known);
    this.issues = ranks && !vintages ? inOrder(inOrder(byIssue, ranks), axis.issued) : byIssue;
    const made = vintages && (origin?.values ?? schedule.panelAxis().issued);
    for (let i = rows.length - 1, earliest = Infinity; made && i >= 0; i--) {
      if (made[byIssue[i]] < earliest) earliest = made[byIssue[i]];
      this.publishedBy.push(earliest);
    }
    this.publishedBy.reverse();
  }

  /** The end of the issue that starts at position `i`. Rows that could see different outcome versions are split. */
  endOfIssue(i: number): number {
    const { issues, publishedBy, axis } = this;
    const issued = axis.issued[issues[i]];
    let end = i + 1;
    while (end < issues.length && axis.issued[issues[end]] === issued) {
      if (publishedBy.length > 0 && publishedBy[end] !== publishedBy[i]) break;
      end++;
    }
    return end;
  }

  /** Hands over the outcomes that have become known by the issue at position `i`; past the last issue, all that are left. */
  arrivalBefore(i: number, status: Uint8Array): Arrived {
    const { arrivals, axis, ranks, unpublished } = this;
    const arrival = i < this.issues.length ? axis.issued[this.issues[i]] : Infinity;
    const arrived: Arrived = { rows: [], outcomes: [], arrival };
    if (unpublished.length > 0) this.unpublished = [];
    for (const row of unpublished) this.addIfPublished(row, i, arrived);
    let [from, to] = [this.next, this.next];
    while (to < arrivals.length && axis.known[arrivals[to]] < arrival) to++;
    this.next = to;
    let due = arrivals;
    if (ranks && to - from > 1) [due, from, to] = [inOrder(arrivals.subarray(from, to), ranks), 0, to - from];
    for (let j = from; j < to; j++)
      if (status[due[j]] === RowStatus.scored) this.addIfPublished(due[j], i, arrived);
    return arrived;
  }

  private addIfPublished(row: number, i: number, arrived: Arrived): void {
    const { outcomes, vintages } = this.schedule.table;
    const versioned = i < this.publishedBy.length && vintages && vintages[row].length > 0;
    const outcome = versioned
      ? vintages[row].findLast(({ asOf }) => asOf <= this.publishedBy[i])?.value
      : outcomes[row];
    if (outcome === undefined) this.unpublished.push(row);
    else {
      arrived.rows.push(row);
      arrived.outcomes.push(outcome);
    }
  }

  /** Whether every outcome before the issue at position `i` has been handed over, and no other. */
  isSettledAt(i: number): boolean {
    return this.next === i;
  }

  /** Takes note that the next `count` outcomes have been learned elsewhere. */
  skip(count: number): void {
    this.next += count;
  }
}

/** An agenda for each series. */
export function* seriesAgendas(schedule: Schedule, byContent: boolean): Generator<Agenda> {
  const axis = { known: schedule.time, issued: schedule.issued };
  for (const rows of schedule.series) yield new Agenda(schedule, rows, axis, byContent);
}

/** One agenda for all series. Outcomes that arrive together go in time order if `pooled`, and else by series. */
export function panelAgenda(schedule: Schedule, pooled: boolean, byContent: boolean): Agenda {
  const ranks = schedule.ranks();
  return new Agenda(
    schedule,
    inOrder(allRows(schedule.table), ranks),
    schedule.panelAxis(),
    byContent,
    pooled ? undefined : ranks,
  );
}
