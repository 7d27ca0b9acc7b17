import { RowStatus } from "../schedule/status.ts";
import { Rows } from "../table/rows.ts";
import { allRows, rowsBySeries } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { checkedCertificate } from "./certificate.ts";
import { placeIn } from "./column.ts";
import { addUncorrected } from "./corrector-scores.ts";
import { type LevelScore, levelScores } from "./level-scores.ts";
import { addQuantiles } from "./quantile-scores.ts";
import { type BlendResult, scoredIn } from "./result.ts";
import { buildSummary, scoresBehind } from "./run-scores.ts";
import { totalOf } from "./score-table.ts";
import { meanWeightOf } from "./scorecard.ts";
import { closeSeries } from "./series-scores.ts";
import { addRows, bySeries, type Scoring, scoredRows, seriesTable } from "./totals.ts";

const REASON = "the bound holds for all the rounds, and not for a period";

/** Each hierarchy level's scores on some rows. There are none for a saved state, which keeps only the totals. */
function levelsOnRows(
  { series, outcomes }: ForecastTable,
  { unreconciled, forecasts, loss, summary }: BlendResult,
  rows: Int32Array,
): LevelScore[] {
  if (!unreconciled || !series || summary.state) return [];
  const totals = series.names.map(() => ({ rows: 0, before: 0, after: 0 }));
  for (const row of rows) {
    const own = totals[series.index[row]];
    own.rows++;
    own.before += loss.value(unreconciled.blends, row, outcomes[row]);
    own.after += loss.value(forecasts.buffer, row, outcomes[row]);
  }
  return levelScores(unreconciled.levels, totals);
}

/** Some columns of the weights. */
function columnsOf({ buffer, width, length }: Rows, places: number[]): Rows {
  const own = Rows.empty(length, places.length);
  for (let row = 0; row < length; row++)
    for (const [k, place] of places.entries())
      own.buffer[row * places.length + k] = buffer[row * width + place];
  return own;
}

/**
 * A result that has its weights, scored on only the rows `within` a period. What was learned is as it was. No theorem
 * speaks of some of a rule's rounds, so the certificate is the check by convexity, which holds on any rows.
 */
export function scorePeriod<Result extends BlendResult>(
  given: ForecastTable,
  result: Result,
  within: (row: number) => boolean,
): Result {
  const { loss, summary: whole, quantiles } = result;
  const { intervals } = whole;
  const { table, rivals } = scoredIn(given, result);
  // With a saved state, a row may bring only the outcome of an earlier forecast.
  const isKept = (row: number): boolean => within(row) && placeIn(rivals.mean, row) >= 0;
  const status = result.status.map((each, row) =>
    each === RowStatus.scored && !isKept(row) ? RowStatus.unscored : each,
  );
  // A saved state may know more experts and series than the table, and in another order.
  const places = table.experts.names.map((name) => whole.experts.findIndex((expert) => expert.name === name));
  const cards = new Map(whole.series?.map((series) => [series.name, series]));

  const weights = columnsOf(result.weights as Rows, places);
  const scoring: Scoring = { table, loss, rivals, weights, pooled: true, intervals };
  const sums = seriesTable(scoring, allRows(table));
  const scored = bySeries(scoring, scoredRows(status, allRows(table)));
  addRows(sums, scoring, scored);
  if (intervals && quantiles)
    addQuantiles(sums, { table, blend: rivals.blend, plan: intervals, quantiles }, scored.rows, scored.lines);
  // A saved state keeps only the totals of the uncorrected blends.
  if (result.uncorrected && !whole.state)
    addUncorrected(sums, whole.given?.map(({ name }) => name) ?? [], scoring, result.uncorrected, scored);
  const scores = closeSeries(scoring, sums, {
    series: rowsBySeries(table),
    status,
    hindsight: true,
    endOf(s, line) {
      const { experts, certificate } = cards.get(sums.keys[s]) ?? whole;
      return {
        weights: places.map((k) => experts[k]?.weight ?? 0),
        timesOff: places.map((k) => experts[k]?.timesOff),
        certificate: checkedCertificate(line, certificate, REASON),
      };
    },
    poolCertificate: whole.pooled
      ? (total) => checkedCertificate(total, whole.certificate, REASON)
      : undefined,
  });
  const facts = { ...scoresBehind(whole).facts, outsidePeriod: whole.scored - scored.rows.length };
  if (facts.hierarchy)
    facts.hierarchy = { ...facts.hierarchy, levels: levelsOnRows(table, result, scored.rows) };
  const summary = buildSummary([{ facts, parts: [scores] }]);
  if (whole.pooled) {
    // A pool has one set of weights, so each of the period's rounds counts alike, whichever series it is of.
    const total = totalOf([sums]);
    for (const [k, expert] of summary.experts.entries()) expert.meanWeight = meanWeightOf(total.weights, k);
  }
  return { ...result, status, summary, trace: undefined };
}
