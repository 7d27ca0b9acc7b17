import type { BlendOptions } from "../blend/options.ts";
import type { BlendResult } from "../evaluate/result.ts";
import { blankTable, merge, totalOf } from "../evaluate/score-table.ts";
import type { Significance } from "../evaluate/significance/verdict.ts";
import { summarise } from "../evaluate/summarise.ts";
import type { StateSummary } from "../evaluate/summary.ts";
import { layoutOf } from "../evaluate/totals.ts";
import { countOverlap } from "../schedule/overlap.ts";
import { settleTiming } from "../schedule/settle.ts";
import { RowStatus } from "../schedule/status.ts";
import type { ForecastTable } from "../table/table.ts";
import { coordinateOrder } from "./align.ts";
import {
  type CarriedForecast,
  carriedIn,
  onCallerRows,
  requireFewToCarry,
  rowsToShow,
} from "./caller-rows.ts";
import { deleteCheckpoint, isWorthKeeping } from "./checkpoint.ts";
import { concernsIn, recentRows } from "./concerns.ts";
import { type Head, type LastRun, saveState } from "./head.ts";
import { takeIn } from "./intake.ts";
import { Note } from "./log/columns.ts";
import type { Log } from "./log/log.ts";
import type { Store } from "./log/store.ts";
import { type Opening, openFor, type ResumeOptions, tuningOf } from "./opening.ts";
import { type Outstanding, outstandingIn } from "./outstanding.ts";
import { recentRecord } from "./period-scores.ts";
import { Issues, type PlayedOn, playOn } from "./play-on.ts";
import { planPruning, prune } from "./prune.ts";
import { type RunningLosses, runningLosses, runningSignificance } from "./running-verdict.ts";
import { checkedSettings } from "./settings.ts";
import { absentExperts, changesOf, followsEarlierDefault, NO_CHANGES } from "./state-summary.ts";
import { rewind, type Stretch } from "./stretch.ts";
import { nextWindows, type StateWindow } from "./window.ts";

/** The result of a run that has gone on from a state. */
export interface Advanced extends BlendResult {
  carried: CarriedForecast[];
  /** Whether the gain is real, over the life of the state. It stays valid however often it is looked at. */
  significance: Significance;
  /** The losses behind `significance`, for merging with those of other states. */
  running: RunningLosses;
}

function windowsAfter(
  { rows, plan: { schedule } }: Stretch,
  { isIssued }: Issues,
  head: Head,
): StateWindow[] {
  const { table, time, issued } = schedule;
  const broughtIn = rows.numbers("broughtIn");
  const bySeries = schedule.series.map((own) =>
    own.filter((row) => broughtIn[row] === head.runs && isIssued[row]),
  );
  return nextWindows(head.windows, {
    bySeries,
    time,
    issued,
    outcomes: table.outcomes,
    hasOrigins: table.origin !== undefined,
  });
}

/** Chooses which existing and new checkpoints to keep, and the issue up to which the log may be pruned. */
function planCheckpoints(
  stretch: Stretch,
  issues: Issues,
  head: Head,
  log: Log,
): { kept: number[]; upTo: number } {
  const { issue: from } = stretch.from;
  const pruning =
    head.keep === undefined ? undefined : planPruning(log, stretch, issues, head.windows, head.keep);
  const passed = Array.from({ length: issues.newest - from }, (_, i) => from + 1 + i);
  // The checkpoint `from` is always kept, so that a retry can start where this run did.
  const kept = [...head.checkpoints.filter((issue) => issue <= from), ...passed].filter(
    (issue, i) =>
      i === 0 || issue === from || isWorthKeeping(issue, issues.newest) || pruning?.isNeeded(issue),
  );
  return { kept, upTo: pruning?.upTo ?? -Infinity };
}

/** Prunes the log up to the issue `upTo`, but keeps the rows that a retry of this run would have to write. */
function pruned(head: Head, log: Log, { rows }: Stretch, upTo: number, isFirst: boolean): Head {
  const [broughtIn, learnedIn] = [rows.numbers("broughtIn"), rows.numbers("learnedIn")];
  const limit = learnedIn.reduce(
    (most, issue, row) => (!isFirst && broughtIn[row] === head.runs ? Math.min(most, issue - 1) : most),
    upTo,
  );
  const base = head.checkpoints.findLastIndex((issue) => issue <= limit);
  if (base <= 0) return head;
  for (const issue of head.checkpoints.slice(0, base))
    deleteCheckpoint(log.store, issue, head.windows.length);
  return {
    ...head,
    checkpoints: head.checkpoints.slice(base),
    windows: prune(log, head.checkpoints[base], head.windows),
  };
}

/** Builds a run's result from the updated log. */
function conclude(
  given: ForecastTable,
  { log, today, options, repeats, isFirst, sorted }: Opening,
  head: Head & { lastRun: LastRun },
  [{ plan, rows }, { played, scoring, tally }]: [Stretch, PlayedOn],
  { awaiting, overdue }: Outstanding,
): Advanced {
  const { changes, absent, absentAhead } = head.lastRun;
  const levels = plan.intervals?.levels;
  const { exceptions, ...columns } = onCallerRows(rowsToShow(log, head, today, true), head, given, {
    levels,
    weights: options.weights,
  });
  const sums = merge([blankTable([], layoutOf(scoring)), tally.sums], tally.sums.keys);
  const record = recentRecord(scoring, tally.history, head.windows, totalOf([sums]));
  const recent = recentRows(log, head, record);
  const hindsight = isFirst && options.hindsight !== false;
  const summary = summarise(scoring, plan.schedule, played, sums, {
    rule: plan.rule.name,
    sorted,
    hindsight,
    recent: isFirst ? undefined : recent.table,
  });
  summary.exceptions = {
    ...summary.exceptions,
    ...exceptions,
    awaiting,
    late: exceptions.late - changes.backfilled,
  };
  summary.state = {
    resumed: !isFirst,
    ...(followsEarlierDefault(plan) && { earlierDefault: true }),
    ...(repeats
      ? { ...NO_CHANGES, knownRows: changes.knownRows + changes.newRows, repeats: changes }
      : changes),
    absent,
    absentAhead,
    ...record,
    concerns: concernsIn(recent, head, record, overdue, plan.loss),
    overdue: overdue.length,
    overdueRows: Array.from(
      overdue
        .numbers(Note.source)
        .filter((row) => row >= 0)
        .sort(),
    ),
  } satisfies StateSummary;
  const source = rows.numbers(Note.source);
  const running = runningLosses(head, tally.history);
  return {
    ...columns,
    summary,
    loss: plan.loss,
    overlap: head.overlap,
    trace: played.trace?.map((points) =>
      points.flatMap((point) =>
        columns.status[source[point.row]] <= RowStatus.awaiting ? { ...point, row: source[point.row] } : [],
      ),
    ),
    carried:
      options.carry === false
        ? []
        : carriedIn(rowsToShow(log, head, today, false).bySeries(), head, given, levels),
    significance: runningSignificance(running),
    running,
  };
}

/**
 * Blends a table on from the state in a store, or starts one there. The table is entered in the log, and the log is
 * played from the newest checkpoint before anything that has changed. So the newest blends are those of one run over
 * the log. After a failure the store may be half changed: keep it only if this returns.
 */
export function advance(given: ForecastTable, store: Store, asked: ResumeOptions = {}): Advanced {
  const opening = openFor(given, store, asked);
  const { log, today, options, repeats, isFirst } = opening;
  const { head: taken, reconciled, digestOf } = takeIn(today, opening.head, log, options);
  if (options.carry !== false) requireFewToCarry(log);

  // Later rows may show that the timing which the first run assumed is not safe, and the state is then refused.
  const optionsFor = (table: ForecastTable): BlendOptions => {
    const settled = { ...options, timing: settleTiming(table, options.timing, options.pool) };
    checkedSettings(table, settled, taken.settings);
    return settled;
  };
  const repeatFrom = (repeats?.from ?? Infinity) + 1;
  const series = new Set(today.table.series?.index ?? [0]);
  const stretch = rewind(
    { log, head: taken, series, optionsFor },
    opening.startsOver ? 0 : Math.min(reconciled.firstChanged, repeatFrom),
  );
  const issues = new Issues(stretch);
  const windows = repeats && !isFirst ? taken.windows : windowsAfter(stretch, issues, taken);

  const from = stretch.from.issue;
  const { kept, upTo } = planCheckpoints(stretch, issues, { ...taken, windows }, log);
  for (const issue of taken.checkpoints)
    if (issue > from || !kept.includes(issue)) deleteCheckpoint(log.store, issue, windows.length);
  const run = playOn(
    stretch,
    issues,
    kept.filter((issue) => issue > from),
    options,
    log.store,
  );

  const outstanding = outstandingIn(log, windows, taken.windows);
  const changes = {
    ...changesOf(stretch, run, reconciled, taken.windows, coordinateOrder(given.target, taken.shape.target)),
    expired: outstanding.expired,
    replayedIssues: taken.checkpoints[taken.checkpoints.length - 1] - from,
    joined: taken.shape.experts.names.slice(opening.head.shape.experts.names.length),
  };
  const lastRun = repeats ?? {
    input: opening.input,
    from: isFirst ? null : from,
    changes,
    ...absentExperts(stretch, run, windows),
  };
  const overlap = Math.max(taken.overlap, countOverlap(stretch.plan.schedule, run.played.status));
  const { plan } = stretch;
  const head = {
    ...taken,
    recipe: plan.rule.recipe,
    tuning: tuningOf(options, plan.target, plan.rule.recipe),
    windows,
    checkpoints: kept,
    overlap,
    lastRun,
  };
  const result = conclude(given, opening, head, [stretch, run], outstanding);
  saveState(pruned(head, log, stretch, upTo, isFirst), log, digestOf);
  return result;
}
