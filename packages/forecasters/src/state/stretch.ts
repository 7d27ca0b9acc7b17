import { InputError } from "@noregret/core";
import type { BlendOptions } from "../blend/options.ts";
import { makePlan, type Plan } from "../blend/plan.ts";
import { forecasterFor } from "../engine/replay.ts";
import type { RecordLayout } from "../memory/fields.ts";
import { DAY } from "../schedule/calendar.ts";
import { SeriesDates } from "../schedule/dates.ts";
import type { TimeAxis } from "../schedule/panel-axis.ts";
import { RowStatus } from "../schedule/status.ts";
import { RowError } from "../table/row-error.ts";
import type { ForecastTable, Times } from "../table/table.ts";
import { type Checkpoint, loadCheckpoint } from "./checkpoint.ts";
import type { Head } from "./head.ts";
import { Note } from "./log/columns.ts";
import type { Log } from "./log/log.ts";
import type { Selection } from "./log/selection.ts";

/** The part of the log from a checkpoint to the end, ready to replay. The plan's table holds these `rows`. */
export interface Stretch {
  from: Checkpoint;
  rows: Selection;
  /** 1 for each row that was forecast before the checkpoint, and has its ticket. The others are to be forecast. */
  pending: Uint8Array;
  plan: Plan;
  /** When things happen, as the engine will see it, and whether that is one axis for all series. */
  axis: TimeAxis;
  isShared: boolean;
  ticket: RecordLayout;
}

/**
 * The rows that come after a checkpoint, and those of its pending rows that have an outcome or are given today. The
 * other pending rows cannot change anything, except that from the time `counted` on they count towards a delay.
 */
export function rowsAfter(log: Log, issue: number, counted = Infinity): Selection {
  const all = log.rows(
    ({ lastUsed, lastLearned, lastTime }) => lastUsed > issue || (lastLearned > issue && lastTime >= counted),
  );
  const [time, status, playedIn, learnedIn, source] = [
    "time",
    "status",
    "playedIn",
    "learnedIn",
    Note.source,
  ].map((name) => all.numbers(name));
  const isNeeded = (row: number): boolean =>
    status[row] === RowStatus.scored || source[row] >= 0 || time[row] >= counted;
  return all.where((row) => playedIn[row] > issue || (learnedIn[row] > issue && isNeeded(row))).bySeries();
}

/** Runs `work` on logged rows. A `RowError` is rethrown with its row in today's table, if it has one there. */
export function namingSources<Result>(rows: Selection, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    const source = rows.numbers(Note.source)[error.row];
    if (source >= 0) throw new RowError(error.problem, source, error.expert, error);
    throw new InputError(`In a row that the saved state holds, ${error.problem}`, {
      code: error.code,
      remedies: error.remedies,
    });
  }
}

/** The earliest time that a block or a delay holds back from the next forecast of one of today's series. */
function heldBack({ clocks }: Checkpoint, today: Iterable<number>): number {
  let first = Infinity;
  for (const series of today) first = Math.min(first, (clocks[series] ?? clocks[0])?.starts[0] ?? Infinity);
  return first;
}

export interface RewindInput {
  log: Log;
  head: Head;
  /** The series that today's table has. */
  series: ReadonlySet<number>;
  /** Settles the options against the rows that are to be played. */
  optionsFor(table: Head["shape"]): BlendOptions;
}

function stretchFrom(issue: number, { log, head, series, optionsFor }: RewindInput): Stretch {
  const from = loadCheckpoint(log.store, issue);
  // A freshly migrated state has some columns only on its tickets, so all its pending rows are read and saved again.
  const isUnplayed = head.tuning === undefined;
  const rows = rowsAfter(log, issue, isUnplayed ? -Infinity : heldBack(from, series));
  if (isUnplayed) rows.markChanged();
  const table = rows.table(head.shape);
  const options = optionsFor(table);
  const pending = Uint8Array.from(rows.numbers("playedIn"), (playedIn) => Number(playedIn <= issue));
  const reopened = rows.numbers("reopened");
  const isPlaced = (row: number): boolean => pending[row] === 1 || reopened[row] === 1;
  const soFar = {
    isPlaced,
    issued: rows.numbers("issued"),
    step: rows.numbers("step"),
    clocks: from.clocks,
    dates: from.dates,
  };
  const plan = namingSources(rows, () => makePlan(table, options, head.recipe, soFar));
  const { schedule } = plan;
  const { joinsSeries, layouts } = forecasterFor(table, plan, options);
  const isShared = table.series !== undefined && joinsSeries;
  if (plan.hierarchy) schedule.joinIssues();
  const axis = isShared ? schedule.panelAxis() : { known: schedule.time, issued: schedule.issued };
  return { from, rows, pending, plan, axis, isShared, ticket: layouts.ticket };
}

/** Whether a series' new dates leave the periods of its earlier dates as the checkpoint assumed them. */
function periodsStand(
  { time, origin }: ForecastTable,
  { dates, datesAhead, at }: Checkpoint,
  series: number,
  now: SeriesDates,
): boolean {
  const before = dates[series] ?? [];
  if (before.length === 0) return true;
  const was = new SeriesDates(time as Times, [...before, ...datesAhead[series]]);
  // The period of a lone date is only a guess.
  if (was.dates.length === 1 || now.dates.length === 1) return was.dates.length === now.dates.length;
  // The steps of forecasts from an origin are counted in hours, days or months, according to the series' pace.
  const unitOf = ({ typical: { after } }: SeriesDates): number =>
    after.months > 0 ? Infinity : Math.min(after.span, 2 * DAY);
  if (origin && unitOf(was) !== unitOf(now)) return false;
  return before.slice(-3).every((date) => {
    const [i, j] = [was.indexAt(date), now.indexAt(date)];
    return (
      was.start(i) === now.start(j) && (was.end(i) === now.end(j) || Math.min(was.end(i), now.end(j)) > at)
    );
  });
}

/** Whether one run over the log would pass through the checkpoint: all that is new must come after it. */
function followsOn(
  { from, rows, pending, plan: { schedule }, axis, isShared }: Stretch,
  run: number,
): boolean {
  const { table } = schedule;
  const [broughtIn, reopened] = [rows.numbers("broughtIn"), rows.numbers("reopened")];
  for (let row = 0; row < rows.length; row++) {
    const issuedThrough = from.issuedThrough[table.series?.index[row] ?? 0] ?? -Infinity;
    const through = isShared ? from.at : issuedThrough;
    // A row whose time of issue is unknown uses no outcome, so it can be forecast at any point.
    const comesAfter =
      schedule.issued[row] > issuedThrough && (axis.issued[row] > through || axis.issued[row] === -Infinity);
    if (!pending[row] && reopened[row] !== 1 && !comesAfter) return false;
    // An outcome with versions may be pending long after it was due, because none had been published.
    const mayBeOverdue = broughtIn[row] === run || (pending[row] && !table.vintages);
    if (mayBeOverdue && !Number.isNaN(table.outcomes[row]) && axis.known[row] < through) return false;
  }
  if (table.time?.scale !== "calendar" || !(isShared || table.origin)) return true;
  const dates = schedule.dates();
  const isAsBefore = (s: number): boolean =>
    [dates, from.dates, from.datesAhead].every((lists) => lists[s] === lists[s - 1]);
  return dates.every((now, s) => isAsBefore(s) || periodsStand(table, from, s, now));
}

/** The stretch from the newest checkpoint before the issue `firstChanged` that today's changes leave valid. */
export function rewind(input: RewindInput, firstChanged: number): Stretch {
  const [base, ...later] = input.head.checkpoints;
  for (const issue of later.filter((each) => each < firstChanged).reverse()) {
    const stretch = stretchFrom(issue, input);
    if (followsOn(stretch, input.head.runs)) return stretch;
  }
  return stretchFrom(base, input);
}
