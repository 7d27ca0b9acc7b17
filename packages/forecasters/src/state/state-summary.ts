import { placeIn } from "../evaluate/column.ts";
import type { Reblend, RunChanges, StateSummary } from "../evaluate/summary.ts";
import { OWN, type Recipe } from "../learners/recipe.ts";
import { autoRecipe } from "../recipes/auto.ts";
import { RowStatus } from "../schedule/status.ts";
import { differs } from "../stages/account.ts";
import type { Continuation } from "./continuation.ts";
import { type Ledger, News } from "./ledger.ts";
import type { StateWindow } from "./state.ts";

const MOST_REBLENDS = 100;

export const NO_CHANGES: RunChanges = {
  newRows: 0,
  knownRows: 0,
  arrived: 0,
  changed: 0,
  reblended: 0,
  reblends: [],
  inserted: 0,
  backfilled: 0,
  expired: 0,
  revisions: [],
  joined: [],
};

/** Those of the `awaiting` rows whose outcome should have come, and the newest time that has been forecast. */
export function outstanding(
  { columns: { time }, series }: Ledger,
  windows: readonly StateWindow[],
  awaiting: readonly number[],
): { overdue: number[]; lastForecastTime: number | null } {
  const newest = awaiting.reduce(
    (most, row) => Math.max(most, time[row]),
    windows.reduce((most, { newestOutcome }) => Math.max(most, newestOutcome), -Infinity),
  );
  return {
    overdue: awaiting.filter((row) => time[row] < windows[series[row]].overdueBefore),
    lastForecastTime: newest > -Infinity ? newest : null,
  };
}

/** The experts who are missing from the issue that is due, or from the newest that this run has blended. */
export function absentExperts(run: Continuation): Pick<StateSummary, "absent" | "absentAhead"> {
  const { ledger, played, scoring, windows } = run;
  const { issued } = run.plan.schedule;
  const blended: number[] = [];
  for (let row = 0; row < ledger.count; row++)
    if (ledger.news[row] >= News.again && played.status[row] !== RowStatus.empty) blended.push(row);
  const absentFromLast = (rows: number[]): string[] => {
    const newest = rows.reduce((latest, row) => Math.max(latest, issued[row]), -Infinity);
    const last = rows.filter((row) => issued[row] === newest);
    const absent = scoring.rivals.experts.filter((expert) => last.every((row) => placeIn(expert, row) < 0));
    return last.length === 0 ? [] : absent.map(({ name }) => name);
  };
  const today = absentFromLast(blended.filter((row) => issued[row] <= windows[ledger.series[row]].today));
  const absentAhead = absentFromLast(blended).filter((name) => !today.includes(name));
  return { absent: [...today, ...absentAhead], absentAhead };
}

export function followsEarlierDefault({ plan: { rule, loss, schedule } }: Continuation): boolean {
  const parts = ({ use, of = [] }: Recipe): string => `${use}(${of.map(parts).join()})`;
  return (
    rule.name === "auto" &&
    rule.recipe.use !== OWN &&
    parts(rule.recipe) !== parts(autoRecipe(loss, schedule.pool))
  );
}

/** `order` gives, for each of the state's coordinates, the caller's. */
function reblendOf(
  { ledger, played }: Continuation,
  row: number,
  was: Float64Array,
  order: number[],
): Reblend {
  const { arrived = [], changed = [], withdrawn = [] } = ledger.edits.get(row) ?? {};
  const names = (experts: number[]): string[] => experts.map((k) => ledger.shape.experts[k]);
  return {
    row: ledger.source[row],
    was: order.map((_, d) => was[order.indexOf(d)]),
    now: order.map((_, d) => played.forecasts.value(row, order.indexOf(d)) as number),
    arrived: names(arrived),
    changed: names(changed),
    withdrawn: names(withdrawn),
  };
}

/** What a run did to its state, from a table of so many `rows`. */
export function changesOf(run: Continuation, rows: number, expired: number, order: number[]): RunChanges {
  const { before, ledger, played } = run;
  const { schedule } = run.plan;
  const { width } = played.forecasts;
  const changes = { ...NO_CHANGES, reblends: [] as Reblend[] };
  let newestHeld = -Infinity;
  for (let row = 0; row < ledger.count; row++) {
    const status = played.status[row];
    if (ledger.series[row] !== ledger.series[row - 1]) newestHeld = -Infinity;
    if (ledger.news[row] === News.fresh) {
      changes.newRows++;
      if (status === RowStatus.late && !schedule.isLate(row)) changes.backfilled++;
      if (status <= RowStatus.awaiting && schedule.issued[row] < newestHeld) changes.inserted++;
    } else if (ledger.columns.status[row] === RowStatus.scored)
      newestHeld = Math.max(newestHeld, schedule.issued[row]);
    if (ledger.news[row] !== News.again) continue;
    const [was, now] = [ledger.columns.blend, played.forecasts.buffer].map((blends) =>
      blends.subarray(row * width, (row + 1) * width),
    );
    if (differs(was, now) && changes.reblended++ < MOST_REBLENDS)
      changes.reblends.push(reblendOf(run, row, was, order));
  }
  return {
    ...changes,
    knownRows: rows - changes.newRows - [...ledger.blank.values()].flat().length,
    arrived: ledger.arrived,
    changed: ledger.changed,
    expired,
    revisions: [...ledger.revisions.values()].sort((a, b) => a.row - b.row),
    joined: before ? ledger.shape.experts.slice(before.experts.length) : [],
  };
}
