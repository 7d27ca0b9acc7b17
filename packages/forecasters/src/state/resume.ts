import { requireKnownOptions } from "@noregret/core";
import { BLEND_OPTIONS, type BlendOptions } from "../blend/options.ts";
import { rowsOf } from "../blend/plan.ts";
import type { EngineSnapshot } from "../engine/snapshot.ts";
import type { BlendResult } from "../evaluate/result.ts";
import { totalOf } from "../evaluate/score-table.ts";
import type { Significance } from "../evaluate/significance/verdict.ts";
import { summarise } from "../evaluate/summarise.ts";
import { layoutOf } from "../evaluate/totals.ts";
import { checkTable } from "../losses/check-table.ts";
import { resolveLoss } from "../losses/named.ts";
import { delayDiffers } from "../schedule/paces.ts";
import { settleTiming } from "../schedule/settle.ts";
import { RowStatus, rowsWith } from "../schedule/status.ts";
import { RowError } from "../table/row-error.ts";
import { allRows } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { align, coordinateOrder, givenIn, shapeOf } from "./align.ts";
import { type CarriedForecast, onCallerRows } from "./caller-rows.ts";
import { type Continuation, playOn } from "./continuation.ts";
import { encodePanel, encodeState } from "./encoding.ts";
import { type History, noHistory, withAttendance, withScores } from "./history.ts";
import { beforeLastRun, bodyOf, fingerprintOf, lastRunOf } from "./last-run.ts";
import { News } from "./ledger.ts";
import { type Identify, nextSeries, rowsHeld, rowsToScore } from "./next-state.ts";
import { recentRecord, runningSignificance, seriesSums } from "./period-scores.ts";
import { reconcile } from "./reconcile.ts";
import type { SavedState, StateBody } from "./schema.ts";
import { decodeHistory, encodeHistory } from "./scores-encoding.ts";
import { inherit, requireSameShape, settingsOf } from "./settings.ts";
import { absentExperts, changesOf, followsEarlierDefault, NO_CHANGES, outstanding } from "./state-summary.ts";

export interface ResumeOptions extends BlendOptions {
  /** Text that identifies a row to a reader. It is kept while the row awaits its outcome, for `carried`. */
  identify?: Identify;
  /** Rows whose origin is before this are never blended again, as befits the closed rounds of a hub. */
  closedBefore?: number;
}

export interface ResumeResult extends BlendResult {
  /** To be passed to the next run. The state that was given is left as it was. */
  state: SavedState;
  carried: CarriedForecast[];
  /** Whether the gain is real, over the life of the state. It stays valid however often it is looked at. */
  significance: Significance;
}

/** The history with a run's rows. Those that are `held` may yet be corrected, so the one that is saved leaves them out. */
function nextHistory(
  { before, ledger, plan, played, scoring }: Continuation,
  held: Uint8Array,
  overlap: number,
): Record<"settled" | "history", History> {
  const { table, issued } = plan.schedule;
  const scored = rowsToScore(played.status, ledger.columns.stage, allRows(table));
  const add = (history: History, isHeld: number): History =>
    withScores(
      history,
      scoring,
      scored.filter((row) => held[row] === isHeld),
      { issued, quantiles: played.calibrated?.rows.quantiles },
    );
  const earlier = withAttendance(
    before ? decodeHistory(before.history, layoutOf(scoring)) : noHistory(),
    scoring,
    issued,
  );
  const settled = add({ ...earlier, overlap: Math.max(earlier.overlap, overlap) }, 0);
  return { settled, history: add(settled, 1) };
}

/** What a run has to say and to save. `given` is the caller's table, and `today` the same in the state's order. */
function conclude(
  run: Continuation,
  given: ForecastTable,
  today: ForecastTable,
  options: ResumeOptions,
  repeated: boolean,
): Omit<ResumeResult, "state"> & { state: Omit<StateBody, "settings"> } {
  const { before, ledger, plan, played, scoring, windows } = run;
  const { schedule, rule, sorted } = plan;
  const { stage } = ledger.columns;
  const rows = rowsOf(plan, options.weights ? played : { ...played, weights: undefined });
  const { held, expired } = rowsHeld(run);

  const { settled, history } = nextHistory(run, held, rows.overlap);
  const all = allRows(schedule.table);
  const sums = seriesSums(before?.series, scoring, all, rowsToScore(played.status, stage, all));
  const setAside = new Map([...played.setAside].filter(([row]) => ledger.news[row] !== News.old));
  const hindsight = !before && options.hindsight !== false;
  const summary = summarise(scoring, schedule, { ...played, setAside }, sums, {
    rule: rule.name,
    sorted,
    hindsight,
  });
  summary.exceptions.awaiting -= expired;
  const awaiting = rowsWith(played.status, RowStatus.awaiting).filter((row) => held[row]);
  const { overdue, lastForecastTime } = outstanding(ledger, windows, awaiting);
  const changes = changesOf(run, given.outcomes.length, expired, coordinateOrder(given.target, today.target));
  summary.state = {
    resumed: before !== undefined,
    ...(followsEarlierDefault(run) && { earlierDefault: true }),
    ...(repeated
      ? { ...NO_CHANGES, knownRows: changes.knownRows + changes.newRows, repeats: changes }
      : changes),
    ...absentExperts(run),
    ...recentRecord(scoring, history, windows, totalOf([sums])),
    lastForecastTime,
    overdue: overdue.length,
    overdueRows: overdue
      .map((row) => ledger.source[row])
      .filter((row) => row >= 0)
      .sort((a, b) => a - b),
  };

  const { levels: _earlier, ...shape } = ledger.shape;
  const { layouts, panel } = played.snapshot as EngineSnapshot;
  return {
    ...onCallerRows(run, given, { ...rows, summary }),
    significance: runningSignificance(scoring, history),
    state: {
      ...shape,
      ...(plan.intervals && { levels: plan.intervals.levels }),
      recipe: rule.recipe,
      labelled: ledger.labelled,
      layouts,
      panel: encodePanel(panel),
      history: encodeHistory(settled),
      series: nextSeries(run, held, today, options.identify),
    },
  };
}

/**
 * Blends a table on from a saved state, or starts one. The table may hold only the new rows or all rows so far:
 * none is learned twice. A row that awaits its outcome is blended again when it is given again, and the last blend
 * before the outcome is the one that is scored. The last 7 issues are played again, so that a corrected or late
 * outcome, or an inserted row, leaves the newest forecasts as one unbroken `blend` would have them. The same table
 * twice in a row gives the same forecasts and state. Options that are left out come from the state, and those that
 * contradict it are refused. Read a stored state through `parseState` first.
 */
export function resume(
  table: ForecastTable,
  saved: SavedState | undefined,
  given: ResumeOptions = {},
): ResumeResult {
  requireKnownOptions(given, [...BLEND_OPTIONS, "identify", "closedBefore"], "resume");
  requireSameShape(table, saved?.settings);
  const { closedBefore } = given;
  const inherited = inherit(given, saved?.settings);
  checkTable(table, resolveLoss(inherited.loss, table.target));
  const today = align(table, saved);
  const own = givenIn(table, today);
  const input = fingerprintOf(today, [own, closedBefore]);
  const repeated = saved?.lastRun?.input === input;
  const before = saved && (repeated ? beforeLastRun(saved) : bodyOf(saved));

  const ledger = reconcile({ table: today, ...own, closedBefore }, shapeOf(today, saved), before);
  const rows = ledger.close(today.series?.names);
  const timing = settleTiming(saved ? rows : today, inherited.timing, inherited.pool);
  const separate = inherited.separate || (!saved && !inherited.pool && delayDiffers(today, timing));
  const options = { ...inherited, timing, separate };
  const settings = settingsOf(rows, options, saved?.settings);
  try {
    const run = playOn(before, ledger, rows, options, saved?.recipe);
    const { state: reached, ...result } = conclude(run, table, today, options, repeated);
    const state = { ...reached, settings };
    return { ...result, state: encodeState(state, lastRunOf(input, before, state)) };
  } catch (error) {
    // The run counts the rows of its ledger.
    const row = error instanceof RowError ? ledger.source[error.row] : -1;
    throw error instanceof RowError && row >= 0
      ? new RowError(error.problem, row, error.expert, error)
      : error;
  }
}
