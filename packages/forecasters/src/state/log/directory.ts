import { RowStatus } from "../../schedule/status.ts";
import type { Selection } from "./selection.ts";

const FIELDS = [
  "id",
  "firstTime",
  "lastTime",
  "firstOrigin",
  "lastOrigin",
  "firstPlayed",
  // Of the rows that have not been pruned.
  "firstLearned",
  "lastLearned",
  // The last issue in which one of its rows is forecast, or has its outcome learned.
  "lastUsed",
  // How many rows await an outcome and are still shown, and the time of the first.
  "awaiting",
  "firstAwaited",
  "hasTickets",
  // The hash of the outcomes at its times, in the last table that it was compared with, or NaN.
  "digest",
] as const;

/** What the log knows of a block without reading it. */
export type Entry = Record<(typeof FIELDS)[number], number>;

/** Whether a row without an outcome is still listed in the outputs. */
export type IsAwaited = (series: number, time: number) => boolean;

export function entryOf(rows: Selection, isAwaited: IsAwaited): Omit<Entry, "id" | "hasTickets" | "digest"> {
  const [series, time, origin, status, playedIn, learnedIn] = [
    "series",
    "time",
    "origin",
    "status",
    "playedIn",
    "learnedIn",
  ].map((name) => rows.numbers(name));
  let [firstTime, firstOrigin, firstPlayed, firstLearned, firstAwaited] = new Array(5).fill(Infinity);
  let [lastTime, lastOrigin, lastLearned, lastUsed] = new Array(4).fill(-Infinity);
  let awaiting = 0;
  for (let row = 0; row < rows.length; row++) {
    firstTime = Math.min(firstTime, time[row]);
    lastTime = Math.max(lastTime, time[row]);
    if (origin[row] < firstOrigin) firstOrigin = origin[row];
    if (origin[row] > lastOrigin) lastOrigin = origin[row];
    firstPlayed = Math.min(firstPlayed, playedIn[row]);
    if (status[row] !== RowStatus.known) firstLearned = Math.min(firstLearned, learnedIn[row]);
    lastLearned = Math.max(lastLearned, learnedIn[row]);
    lastUsed = Math.max(lastUsed, status[row] === RowStatus.awaiting ? playedIn[row] : learnedIn[row]);
    if (status[row] !== RowStatus.awaiting || !isAwaited(series[row], time[row])) continue;
    awaiting++;
    firstAwaited = Math.min(firstAwaited, time[row]);
  }
  return {
    firstTime,
    lastTime,
    firstOrigin,
    lastOrigin,
    firstPlayed,
    firstLearned,
    lastLearned,
    lastUsed,
    awaiting,
    firstAwaited,
  };
}

export function packDirectory(entries: readonly Entry[]): Float64Array {
  return Float64Array.from(entries.flatMap((entry) => FIELDS.map((field) => entry[field])));
}

export function unpackDirectory(numbers: Float64Array): Entry[] {
  return Array.from({ length: numbers.length / FIELDS.length }, (_, i) => {
    const entry = {} as Entry;
    for (const [j, field] of FIELDS.entries()) entry[field] = numbers[i * FIELDS.length + j];
    return entry;
  });
}
