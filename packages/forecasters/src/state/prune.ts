import { justAfter } from "../schedule/calendar.ts";
import { RowStatus } from "../schedule/status.ts";
import { Block } from "./log/block.ts";
import { Note } from "./log/columns.ts";
import type { Log } from "./log/log.ts";
import { positions, Selection } from "./log/selection.ts";
import type { Issues } from "./play-on.ts";
import type { Stretch } from "./stretch.ts";
import { latestIn, type StateWindow } from "./window.ts";

/** The base can only move to a checkpoint, so a log that is pruned has at least so many, evenly spaced. */
const FEWEST_CHECKPOINTS = 8;

/** The columns kept of a pruned row: enough to recognise it again, and to notice a revised outcome. */
const REMNANT = ["series", "time", "origin", "outcomes", "number", "playedIn", "learnedIn"];

/**
 * The issue up to which a log may be pruned so that it keeps `keep` settled ones, and a test for the checkpoints that
 * this and later prunings will need. An issue is settled once it awaits no outcome that is still to come.
 */
export function planPruning(
  log: Log,
  { rows, plan: { schedule } }: Stretch,
  { newest, playedIn, isIssued }: Issues,
  windows: readonly StateWindow[],
  keep: number,
): { upTo: number; isNeeded(issue: number): boolean } {
  const { series, outcomes } = schedule.table;
  let unsettled = newest + 1;
  for (let row = 0; row < rows.length; row++) {
    const isToCome =
      Number.isNaN(outcomes[row]) && schedule.time[row] >= windows[series?.index[row] ?? 0].overdueBefore;
    if (isToCome && isIssued[row]) unsettled = Math.min(unsettled, playedIn[row]);
  }
  const due = latestIn(windows, "overdueBefore");
  // Of the blocks that await such an outcome, the oldest is enough to read.
  const waiting = log.unread().filter(({ awaiting, lastTime }) => awaiting > 0 && lastTime >= due);
  const oldest = waiting.reduce((first, { firstPlayed }) => Math.min(first, firstPlayed), Infinity);
  const others = log.rows((entry) => entry.firstPlayed === oldest && waiting.includes(entry));
  const [time, status, issue] = ["time", "status", "playedIn"].map((name) => others.numbers(name));
  for (let row = 0; row < others.length; row++)
    if (status[row] === RowStatus.awaiting && time[row] >= due) unsettled = Math.min(unsettled, issue[row]);
  const upTo = unsettled - keep;
  const spacing = 2 ** Math.max(0, Math.floor(Math.log2((newest - upTo) / FEWEST_CHECKPOINTS)));
  return { upTo, isNeeded: (each) => each % spacing === 0 && each > upTo - spacing };
}

/**
 * Takes out of the log the rows that the checkpoint of the issue `base` has learned, and gives the windows that know so.
 * A remnant of each stays until its time has expired.
 */
export function prune(log: Log, base: number, windows: readonly StateWindow[]): StateWindow[] {
  const expired = latestIn(windows, "expired");
  const pruned = windows.map((window) => ({ ...window }));
  for (const block of log.blocks(
    ({ firstLearned, firstPlayed, firstTime }) =>
      firstLearned <= base || (firstPlayed <= base && firstTime < expired),
  )) {
    const [series, time, status, playedIn, learnedIn] = [
      "series",
      "time",
      "status",
      "playedIn",
      "learnedIn",
    ].map((name) => block.numbers(name));
    const hasExpired = (at: number): boolean => time[at] < windows[series[at]].expired;
    const leaves = (at: number): boolean =>
      status[at] === RowStatus.awaiting || status[at] === RowStatus.known
        ? playedIn[at] <= base && hasExpired(at)
        : learnedIn[at] <= base;
    const leaving = positions(block.count, leaves);
    for (const at of leaving) {
      block.numbers(Note.gone)[at] = 1;
      block.isChanged = true;
      if (hasExpired(at)) pruned[series[at]].start = Math.max(pruned[series[at]].start, justAfter(time[at]));
    }
    const left = Selection.of([block]).pick(leaving.filter((at) => !hasExpired(at)));
    if (left.length === 0) continue;
    const remnants = new Block(left.length);
    remnants.set(REMNANT, left.numbers(...REMNANT));
    remnants.fill("status", RowStatus.known);
    if (block.lists.has("labels")) remnants.lists.set("labels", left.list("labels"));
    log.add(remnants);
  }
  return pruned;
}
