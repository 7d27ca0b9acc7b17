import { blankTable, merge, type ScoreTable } from "../evaluate/score-table.ts";
import { addRows, bySeries, type Scoring, seriesTable } from "../evaluate/totals.ts";
import { type History, type Issued, noHistory, withAttendance, withScores } from "./history.ts";

/**
 * The scores of some of the log's rows. A checkpoint has those of the outcomes that it has learned. So a corrected
 * score is added up anew by the replay, and is never subtracted, which would leave the rounding of a huge typo behind.
 */
export interface Tally {
  /** A line for each series, without the calibrated quantiles, which their stage counts. */
  sums: ScoreTable<string>;
  history: History;
}

export const noTally = (): Tally => ({ sums: blankTable([], {}), history: noHistory() });

/** A tally with some more rows of a table counted as `seen`, and some as `scored`. */
export function tallyWith(
  before: Tally,
  scoring: Scoring,
  issued: Issued,
  { seen, scored }: Record<"seen" | "scored", Int32Array>,
): Tally {
  const counted = seriesTable({ ...scoring, intervals: undefined }, seen);
  const sums = merge([counted, before.sums], counted.keys);
  addRows(sums, scoring, bySeries(scoring, scored));
  const history = withAttendance(before.history, scoring, seen, issued.issued);
  return { sums, history: withScores(history, scoring, scored, issued) };
}
