import { requireKnownOptions } from "@noregret/core";
import { rivalsOf } from "../evaluate/column.ts";
import { lineOf, totalOf } from "../evaluate/score-table.ts";
import { meanOf } from "../evaluate/scorecard.ts";
import type { Significance } from "../evaluate/significance/verdict.ts";
import type { PeriodScores, TrackRecord } from "../evaluate/summary.ts";
import { layoutOf, type Scoring } from "../evaluate/totals.ts";
import { planQuantiles } from "../intervals/request.ts";
import type { Loss } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import { RowStatus, rowsWith } from "../schedule/status.ts";
import { Rows } from "../table/rows.ts";
import { allRows, rowsBySeries } from "../table/series.ts";
import { cellsAt, heldOf, windowOf } from "./encoding.ts";
import { withScores } from "./history.ts";
import { Ledger } from "./ledger.ts";
import { rowsToScore } from "./next-state.ts";
import { currentScores, recentRecord, runningSignificance, seriesSums } from "./period-scores.ts";
import type { SavedState } from "./schema.ts";
import { decodeHistory } from "./scores-encoding.ts";
import type { Cells } from "./state.ts";
import { outstanding } from "./state-summary.ts";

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

/** Reads from a saved state how its job is going. A `loss` of your own has to be given again. */
export function statusOf(saved: SavedState, options: { loss?: Loss } = {}): StateStatus {
  requireKnownOptions(options, ["loss"], "statusOf");
  const { settings, series } = saved;
  const room = series.reduce((total, { count }) => total + count, 0);
  const ledger = new Ledger(saved, saved.labelled, room);
  for (const [s, each] of series.entries())
    ledger.append(s, heldOf(each, ledger.columns.strides), [...Array(each.count).keys()]);
  const table = ledger.close(settings.series ? series.map(({ name }) => name) : undefined);
  const { time, issued, stage, blend, quantiles, strides } = ledger.columns;
  const status = Uint8Array.from(ledger.columns.status);
  const loss = resolveLoss(options.loss ?? settings.loss, table.target);
  const rivals = rivalsOf(table, loss, new Rows(blend, strides.blend));
  const scoring: Scoring = {
    table,
    loss,
    rivals,
    pooled: false,
    intervals: planQuantiles(settings, table.target, loss),
  };

  const bySeries = rowsBySeries(table);
  const scored = rowsToScore(status, stage, allRows(table));
  const all = totalOf([seriesSums(series, scoring, allRows(table), scored)]);
  const history = withScores(decodeHistory(saved.history, layoutOf(scoring)), scoring, scored, {
    issued,
    quantiles: new Rows(quantiles, strides.quantiles),
  });
  const windows = series.map(({ window }) => windowOf(window));
  const awaiting = rowsWith(status, RowStatus.awaiting);
  const { overdue, lastForecastTime } = outstanding(ledger, windows, awaiting);
  const cellsOf = (row: number): Cells => {
    const earlier = bySeries[ledger.series[row]].filter(
      (other) => other < row && status[other] === RowStatus.awaiting,
    );
    return cellsAt(series[ledger.series[row]], earlier.length);
  };
  return {
    rule: settings.rule,
    loss: settings.loss,
    series: series.length,
    rounds: all.rows[0].count,
    ...currentScores(scoring, { ...all, coverage: lineOf(history.covered, 0).coverage }),
    baselines: { mean: meanOf(all.baselines[1]), median: meanOf(all.baselines[2]) },
    significance: runningSignificance(scoring, history),
    ...recentRecord(scoring, history, windows, all),
    lastForecastTime,
    awaiting: awaiting.length,
    overdue: overdue.length,
    oldestOverdue: overdue
      .sort((a, b) => time[a] - time[b])
      .slice(0, MOST_NAMED)
      .map((row) => ({ series: series[ledger.series[row]].name, time: time[row], cells: cellsOf(row) })),
  };
}
