import type { Plan } from "../blend/plan.ts";
import { placeIn } from "../evaluate/column.ts";
import type { Reblend, RunChanges, StateSummary } from "../evaluate/summary.ts";
import { OWN, type Recipe } from "../learners/recipe.ts";
import { autoRecipe } from "../recipes/auto.ts";
import { RowStatus } from "../schedule/status.ts";
import { differs } from "../stages/account.ts";
import { Note } from "./log/columns.ts";
import { positions } from "./log/selection.ts";
import type { PlayedOn } from "./play-on.ts";
import type { Reconciled } from "./reconcile.ts";
import type { Stretch } from "./stretch.ts";
import { NO_WINDOW, type StateWindow } from "./window.ts";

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
  replayedIssues: 0,
  revisions: [],
  joined: [],
};

/** The experts who are missing from the issue that is due, or from the newest that this run has blended. */
export function absentExperts(
  { rows, plan: { schedule } }: Stretch,
  { played, scoring }: PlayedOn,
  windows: readonly StateWindow[],
): Pick<StateSummary, "absent" | "absentAhead"> {
  const { issued, table } = schedule;
  const isBlended = rows.numbers(Note.blended);
  const blended = positions(
    rows.length,
    (row) => isBlended[row] === 1 && played.status[row] !== RowStatus.empty,
  );
  const absentFromLast = (some: Int32Array): string[] => {
    const newest = some.reduce((latest, row) => Math.max(latest, issued[row]), -Infinity);
    const last = some.filter((row) => issued[row] === newest);
    const absent = scoring.rivals.experts.filter((expert) => last.every((row) => placeIn(expert, row) < 0));
    return last.length === 0 ? [] : absent.map(({ name }) => name);
  };
  const today = absentFromLast(
    blended.filter((row) => issued[row] <= windows[table.series?.index[row] ?? 0].today),
  );
  const absentAhead = absentFromLast(blended).filter((name) => !today.includes(name));
  return { absent: [...today, ...absentAhead], absentAhead };
}

export function followsEarlierDefault({ rule, loss, schedule }: Plan): boolean {
  const parts = ({ use, of = [] }: Recipe): string => `${use}(${of.map(parts).join()})`;
  return (
    rule.name === "auto" &&
    rule.recipe.use !== OWN &&
    parts(rule.recipe) !== parts(autoRecipe(loss, schedule.pool))
  );
}

/** What became of today's rows. `order` gives, for each of the state's coordinates, the caller's. */
export function changesOf(
  { rows, plan: { schedule } }: Stretch,
  { played, earlier }: PlayedOn,
  today: Reconciled,
  before: readonly StateWindow[],
  order: readonly number[],
): Omit<RunChanges, "expired" | "replayedIssues" | "joined"> {
  const { series, experts } = schedule.table;
  const { width } = earlier;
  const [source, fresh, blended] = [Note.source, Note.fresh, Note.blended].map((name) => rows.numbers(name));
  const newestScored = before.map(({ issues, newestOutcome }) =>
    issues.findLast((issue) => issue <= newestOutcome),
  );
  const counts = { newRows: 0, reblended: 0, inserted: 0, backfilled: 0 };
  const reblends: Reblend[] = [];
  for (let row = 0; row < rows.length; row++) {
    const status = played.status[row];
    if (fresh[row] === 1) {
      counts.newRows++;
      if (status === RowStatus.late && !schedule.isLate(row)) counts.backfilled++;
      const scored = newestScored[series?.index[row] ?? 0] ?? NO_WINDOW.newestOutcome;
      if (status <= RowStatus.awaiting && schedule.issued[row] < scored) counts.inserted++;
    }
    if (fresh[row] === 1 || blended[row] !== 1) continue;
    const [was, now] = [earlier, played.forecasts].map(({ buffer }) =>
      buffer.subarray(row * width, (row + 1) * width),
    );
    if (!differs(was, now) || counts.reblended++ >= MOST_REBLENDS) continue;
    const { arrived = [], changed = [], withdrawn = [] } = today.edits.get(source[row]) ?? {};
    const names = (some: number[]): string[] => some.map((k) => experts.names[k]);
    const ordered = (blend: Float64Array): number[] => order.map((_, d) => blend[order.indexOf(d)]);
    reblends.push({
      row: source[row],
      was: ordered(was),
      now: ordered(now),
      arrived: names(arrived),
      changed: names(changed),
      withdrawn: names(withdrawn),
    });
  }
  return {
    ...counts,
    reblends,
    knownRows: today.known.length - counts.newRows,
    arrived: today.arrived,
    changed: today.changed,
    revisions: [...today.revisions.values()].sort((a, b) => a.row - b.row),
  };
}
