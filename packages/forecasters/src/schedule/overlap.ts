import { inOrder } from "./order.ts";
import type { Schedule } from "./schedule.ts";
import { RowStatus } from "./status.ts";

function overlapIn({ time, issued }: Schedule, status: Uint8Array, rows: Int32Array): number {
  const byIssue = inOrder(inOrder(rows, time), issued);
  let most = 0;
  for (let i = 0; i < byIssue.length; i++) {
    const row = byIssue[i];
    if (status[row] !== RowStatus.scored || time[row] === issued[row]) continue;
    // Of the rows issued together, the last looks furthest ahead.
    const following = byIssue[i + 1];
    if (issued[following] === issued[row] && status[following] === RowStatus.scored) continue;
    let count = 0;
    for (let j = i + 1, last = issued[row]; j < byIssue.length && issued[byIssue[j]] <= time[row]; j++) {
      if (issued[byIssue[j]] === last || status[byIssue[j]] > RowStatus.awaiting) continue;
      last = issued[byIssue[j]];
      count++;
    }
    most = Math.max(most, count);
  }
  return most;
}

/** The most issues that were made between any forecast and the arrival of its outcome. */
export function countOverlap(schedule: Schedule, status: Uint8Array): number {
  if (schedule.issued === schedule.time) return 0;
  return schedule.groups().reduce((most, rows) => Math.max(most, overlapIn(schedule, status, rows)), 0);
}
