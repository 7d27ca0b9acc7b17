import { justAfter } from "../schedule/calendar.ts";
import type { IsAwaited } from "./log/directory.ts";

/** A forecast is no longer waited for once it is so many issues behind the newest outcome. If its outcome comes, it counts. */
export const STATE_WINDOW = 60;

const LIMITS = {
  /** How many issues have been made since a run last brought an outcome. */
  issuesWithoutOutcome: 0,
  /** Rows dated before this are no longer waited for. */
  expired: -Infinity,
  /** Rows dated before this that the log lacks are taken as seen, since it has been pruned or migrated. */
  start: -Infinity,
  newestOutcome: -Infinity,
  newestForecast: -Infinity,
  /** The issue that is due. Later ones were filled in ahead. */
  today: -Infinity,
  /** The outcome of a row dated before this should have come. */
  overdueBefore: -Infinity,
  /** What `expired` was before the last run. A run shows one last time the rows that expire in it. */
  shownFrom: -Infinity,
};
const FIELDS = Object.keys(LIMITS) as (keyof typeof LIMITS)[];

/** How far the forecasts and the outcomes of a series have come. */
export type StateWindow = typeof LIMITS & {
  /** The issues that have not expired, oldest first. */
  issues: readonly number[];
};

export const NO_WINDOW: StateWindow = { ...LIMITS, issues: [] };

export const windowToList = (window: StateWindow): number[] => [
  ...FIELDS.map((field) => window[field]),
  ...window.issues,
];

export function windowFromList(list: readonly number[]): StateWindow {
  const window = { ...NO_WINDOW, issues: list.slice(FIELDS.length) };
  for (const [i, field] of FIELDS.entries()) window[field] = list[i];
  return window;
}

export const isAwaitedUnder =
  (windows: readonly StateWindow[]): IsAwaited =>
  (series, time) =>
    time >= windows[series].shownFrom;

/** The latest that any series has in a field of its window. */
export function latestIn(windows: readonly StateWindow[], field: keyof typeof LIMITS): number {
  return windows.reduce((most, window) => Math.max(most, window[field]), -Infinity);
}

/**
 * The window with the issue that is due. A file may hold forecasts of the future, so that is the first after the
 * newest outcome, and one later for each that has been made since an outcome came. A column of origins leaves no such doubt.
 */
export function withToday(window: StateWindow, hasOrigins: boolean): StateWindow {
  const { issues, issuesWithoutOutcome, newestOutcome } = window;
  const past = issues.filter((issue) => issue <= newestOutcome).length;
  const today = (hasOrigins ? undefined : issues[past + issuesWithoutOutcome]) ?? issues.at(-1) ?? -Infinity;
  return { ...window, today, overdueBefore: Math.max(today, newestOutcome) };
}

/** The rows that a run has brought: new forecasts that can be scored, and first outcomes. */
export interface Sightings extends Record<"time" | "issued" | "outcomes", Float64Array> {
  /** For each series, the rows that count. */
  bySeries: readonly Int32Array[];
  hasOrigins: boolean;
}

/**
 * Moves a series' window on. Forecasts of the future do not age, however many there are; but once no outcome has
 * come for a whole window of issues, the window follows the issues instead.
 */
function nextWindow(
  before: StateWindow,
  rows: Int32Array,
  { time, issued, outcomes, hasOrigins }: Sightings,
): StateWindow {
  const all = new Set(before.issues);
  let { newestOutcome, newestForecast } = before;
  let arrived = false;
  for (const row of rows) {
    if (issued[row] > -Infinity) all.add(issued[row]);
    newestForecast = Math.max(newestForecast, time[row]);
    if (Number.isNaN(outcomes[row])) continue;
    newestOutcome = Math.max(newestOutcome, time[row]);
    arrived = true;
  }
  const added = all.size - before.issues.length;
  const issuesWithoutOutcome = before.issues.length > 0 && !arrived ? before.issuesWithoutOutcome + added : 0;
  const issues = Array.from(Float64Array.from(all).sort());
  const due =
    issuesWithoutOutcome >= STATE_WINDOW ? issues : issues.filter((issue) => issue <= newestOutcome);
  const expired = Math.max(before.expired, due.at(-STATE_WINDOW) ?? -Infinity);
  const kept = issues.filter((issue) => issue >= expired);
  return withToday(
    {
      ...before,
      issues: kept,
      issuesWithoutOutcome,
      expired,
      shownFrom: before.expired,
      newestOutcome,
      newestForecast,
    },
    hasOrigins,
  );
}

/** The window of each series after a run. An outcome is also overdue once other series have that of the next issue. */
export function nextWindows(before: readonly StateWindow[], seen: Sightings): StateWindow[] {
  const windows = seen.bySeries.map((rows, s) => nextWindow(before[s] ?? NO_WINDOW, rows, seen));
  const newest = latestIn(windows, "newestOutcome");
  for (const [s, window] of windows.entries()) {
    const [previous, last] = window.issues.slice(-2);
    if (last === undefined || newest === -Infinity) continue;
    const overtaken = justAfter(newest - (last - previous));
    // A feed that lags behind the others is not overdue with the issue that it has just made.
    const stalled = last === before[s]?.issues.at(-1);
    window.overdueBefore = Math.max(window.overdueBefore, stalled ? overtaken : Math.min(overtaken, last));
  }
  return windows;
}
