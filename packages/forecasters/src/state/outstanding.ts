import { RowStatus } from "../schedule/status.ts";
import type { Log } from "./log/log.ts";
import type { Selection } from "./log/selection.ts";
import { latestIn, NO_WINDOW, type StateWindow } from "./window.ts";

/** The forecasts of a log that await their outcome. */
export interface Outstanding {
  awaiting: number;
  /** Those whose outcome should have come. */
  overdue: Selection;
  /** How many have expired since the windows `before`, and so are no longer waited for. */
  expired: number;
}

/** Counts what awaits an outcome. It reads only the blocks in which something may be overdue. */
export function outstandingIn(
  log: Log,
  windows: readonly StateWindow[],
  before: readonly StateWindow[] = windows,
): Outstanding {
  const due = Math.max(latestIn(windows, "overdueBefore"), latestIn(windows, "expired"));
  const rows = log.rows(({ firstAwaited }) => firstAwaited < due);
  const [series, time, status] = ["series", "time", "status"].map((name) => rows.numbers(name));
  let [awaiting, expired] = [log.unread().reduce((total, entry) => total + entry.awaiting, 0), 0];
  const overdue: number[] = [];
  for (let row = 0; row < rows.length; row++) {
    if (status[row] !== RowStatus.awaiting) continue;
    const window = windows[series[row]];
    if (time[row] >= window.expired) {
      awaiting++;
      if (time[row] < window.overdueBefore) overdue.push(row);
    } else if (time[row] >= (before[series[row]] ?? NO_WINDOW).expired) expired++;
  }
  return { awaiting, overdue: rows.pick(Int32Array.from(overdue)), expired };
}
