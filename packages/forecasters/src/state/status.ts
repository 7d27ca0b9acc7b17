import { requireKnownOptions } from "@noregret/core";
import { lineOf, totalOf } from "../evaluate/score-table.ts";
import { meanOf } from "../evaluate/scorecard.ts";
import type { Significance } from "../evaluate/significance/verdict.ts";
import type { PeriodScores, TrackRecord } from "../evaluate/summary.ts";
import type { Loss } from "../losses/loss.ts";
import { inOrder } from "../schedule/order.ts";
import { RowStatus } from "../schedule/status.ts";
import { loadCheckpoint } from "./checkpoint.ts";
import { concernsIn, recentRows } from "./concerns.ts";
import { type Head, openState } from "./head.ts";
import { positions, type Selection } from "./log/selection.ts";
import type { Store } from "./log/store.ts";
import { type Cells, cellsIn } from "./new-rows.ts";
import { outstandingIn } from "./outstanding.ts";
import { currentScores, recentRecord } from "./period-scores.ts";
import { loggedRows, scoringIn } from "./read-log.ts";
import { runningLosses, runningSignificance } from "./running-verdict.ts";
import { JsonStore, type SavedState } from "./saved-state.ts";
import { rowsAfter } from "./stretch.ts";
import { tallyWith } from "./tally.ts";

const MOST_NAMED = 100;

/** How a daily job is going. The scores at the top run from the state's first round. */
export interface StateStatus extends TrackRecord, PeriodScores {
  rule: string;
  loss: string;
  /** How many series it follows. */
  series: number;
  /** Rows seen, with or without a forecast or an outcome. */
  rounds: number;
  baselines: { mean: number | null; median: number | null };
  /** Over the life of the state. It stays valid however often it is looked at. */
  significance: Significance;
  /** How many forecasts await an outcome, the overdue among them. */
  awaiting: number;
  /** The oldest 100 of the overdue forecasts, with what `identify` gave for each. */
  oldestOverdue: { series: string; time: number; cells: Cells }[];
}

function oldestOf(overdue: Selection, { shape, headings }: Head): StateStatus["oldestOverdue"] {
  const all = overdue.bySeries();
  const oldest = all.pick(inOrder(positions(all.length), all.numbers("time")).subarray(0, MOST_NAMED));
  const [time, cellsOf] = [oldest.numbers("time"), cellsIn(oldest, headings)];
  return Array.from(oldest.numbers("series"), (s, row) => ({
    series: shape.series?.names[s] ?? "",
    time: time[row],
    cells: cellsOf(row),
  }));
}

/** How the job of the state in a store is going: the scores of its newest checkpoint, and of the rows since. */
export function statusIn(store: Store, loss?: Loss): StateStatus {
  const { head, log } = openState(store);
  const { settings, windows, checkpoints } = head;
  const from = loadCheckpoint(store, checkpoints[checkpoints.length - 1]);
  const rows = rowsAfter(log, from.issue);
  const logged = loggedRows(rows, head, loss);
  const scoring = scoringIn(logged);
  const [playedIn, reopened, counted] = ["playedIn", "reopened", "counted"].map((name) => rows.numbers(name));
  const { sums, history } = tallyWith(from, scoring, logged, {
    seen: positions(rows.length, (row) => playedIn[row] > from.issue && reopened[row] !== 1),
    scored: positions(rows.length, (row) => logged.status[row] === RowStatus.scored && counted[row] !== 1),
  });
  const all = totalOf([sums]);
  const { awaiting, overdue } = outstandingIn(log, windows);
  const record = recentRecord(scoring, history, windows, all);
  return {
    rule: settings.rule,
    loss: settings.loss,
    series: windows.length,
    rounds: all.rows[0].count,
    ...currentScores(scoring, { ...all, coverage: lineOf(history.covered, 0).coverage }),
    baselines: { mean: meanOf(all.baselines[1]), median: meanOf(all.baselines[2]) },
    significance: runningSignificance(runningLosses(head, history)),
    ...record,
    concerns: concernsIn(recentRows(log, head, record), head, record, overdue, scoring.loss),
    awaiting,
    overdue: overdue.length,
    oldestOverdue: oldestOf(overdue, head),
  };
}

/** Reads from a saved state how its job is going. A `loss` of your own has to be given again. */
export function statusOf(saved: SavedState, options: { loss?: Loss } = {}): StateStatus {
  requireKnownOptions(options, ["loss"], "statusOf");
  return statusIn(new JsonStore(saved), options.loss);
}
