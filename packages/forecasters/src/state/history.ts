import { type ForecastColumn, placeIn } from "../evaluate/column.ts";
import { addQuantiles } from "../evaluate/quantile-scores.ts";
import { blankTable, makeAdder, merge, type ScoreTable } from "../evaluate/score-table.ts";
import { pairWith } from "../evaluate/significance/paired-losses.ts";
import { addToBlocks, type LossBlocks, noBlocks } from "../evaluate/significance/running.ts";
import { addRows, layoutOf, type Scoring } from "../evaluate/totals.ts";
import { DAY, dayOf } from "../schedule/calendar.ts";
import type { Rows } from "../table/rows.ts";
import type { Times } from "../table/table.ts";

/** How many of the latest periods have scores of their own. */
const PERIODS = 60;

/** What a state keeps of its scores over time. It is one for all series, and of a fixed size. */
export interface History {
  /** The scores of all series, with a line for each of the latest days or times that have one, oldest first. */
  periods: ScoreTable<number>;
  /** The blend against the mean and the median, each expert, and each compared column. */
  averages: LossBlocks[];
  experts: LossBlocks[];
  compared: LossBlocks[];
  /** One line: the coverage of every calibrated interval that has ever been asked for. */
  covered: ScoreTable;
  /** For each expert, the latest issue that it took part in, and the latest time that it forecast. */
  lastIssue: number[];
  lastTime: number[];
  /** Set where the state began in format 1: how many rounds it scored then, which the blocks lack. */
  unrecorded?: number;
}

export function noHistory(): History {
  return {
    periods: blankTable([], {}),
    averages: [],
    experts: [],
    compared: [],
    covered: blankTable([0], {}),
    lastIssue: [],
    lastTime: [],
  };
}

/** The start of the period that a time, as written, falls in. */
export function periodStart(written: number, scale: Times["scale"]): number {
  return scale === "calendar" ? dayOf(written) * DAY : written;
}

function latest(starts: Iterable<number>): number[] {
  return [...new Set(starts)].sort((a, b) => a - b).slice(-PERIODS);
}

/** The latest periods of some tables, oldest first. */
export function latestPeriods(tables: readonly ScoreTable<number>[]): ScoreTable<number> {
  return merge(tables, latest(tables.flatMap(({ keys }) => keys)));
}

/** What the history takes from a table's rows besides their blends: when each was issued, and its calibrated quantiles. */
export interface Issued {
  issued: Float64Array;
  quantiles?: Rows;
}

/** The sums of some scored rows for each of their latest periods, and the coverage of them all. */
function sumsOf(
  scoring: Scoring,
  scored: Int32Array,
  quantiles?: Rows,
): Pick<History, "periods" | "covered"> {
  const { table, rivals, intervals: plan } = scoring;
  const { scale, values, local = values } = table.time as Times;
  const starts = local.map((written) => periodStart(written, scale));
  const keys = latest(Array.from(scored, (row) => starts[row]));
  const places = new Map(keys.map((start, line) => [start, line]));
  const lines = new Int32Array(starts.map((start) => places.get(start) ?? -1));
  const rows = scored.filter((row) => lines[row] >= 0);
  const layout = { ...layoutOf(scoring), weights: undefined, regrets: undefined };
  const periods = blankTable(keys, layout);
  const covered = blankTable([0], { coverage: layout.coverage });
  addRows(periods, scoring, { rows, lines });
  const count = makeAdder(periods, "rows");
  for (const row of rows) count(lines[row], 0, 1, 0, 0);
  if (plan && quantiles) {
    const calibrated = { table, blend: rivals.blend, plan, quantiles };
    addQuantiles(periods, calibrated, rows, lines);
    addQuantiles(covered, calibrated, scored);
  }
  return { periods, covered };
}

/** The history with more `scored` rows in it. */
export function withScores(
  history: History,
  scoring: Scoring,
  scored: Int32Array,
  { issued, quantiles }: Issued,
): History {
  const { table, loss, rivals } = scoring;
  const pair = pairWith(rivals.blend, { table, loss, issued, rows: scored });
  const add = (blocks: LossBlocks[], columns: ForecastColumn[]): LossBlocks[] =>
    columns.map((column, k) => addToBlocks(blocks[k] ?? noBlocks(), pair(column)));
  const { periods, covered } = sumsOf(scoring, scored, quantiles);
  return {
    ...history,
    periods: latestPeriods([history.periods, periods]),
    covered: merge([history.covered, covered], [0]),
    averages: add(history.averages, [rivals.mean, rivals.median]),
    experts: add(history.experts, rivals.experts),
    compared: add(history.compared, rivals.compared),
  };
}

/** Updates each expert's latest issue and target time from some more rows. */
export function withAttendance(
  history: History,
  { table, rivals }: Scoring,
  rows: Int32Array,
  issued: Float64Array,
): History {
  const newest = (times: Float64Array, before: number[]): number[] =>
    rivals.experts.map((expert, k) => {
      let most = before[k] ?? -Infinity;
      for (let i = 0; i < rows.length; i++)
        if (times[rows[i]] > most && placeIn(expert, rows[i]) >= 0) most = times[rows[i]];
      return most;
    });
  return {
    ...history,
    lastIssue: newest(issued, history.lastIssue),
    lastTime: newest((table.time as Times).values, history.lastTime),
  };
}
