import type { RunningCertificate } from "../stages/account.ts";
import { allRows } from "../table/series.ts";
import { certify } from "./certificate.ts";
import { inHindsight } from "./hindsight.ts";
import { addLine, blankTable, type Line, lineOf, type ScoreTable, totalOf } from "./score-table.ts";
import { buildScorecard, meanWeightOf } from "./scorecard.ts";
import type { Certificate, Scorecard } from "./summary.ts";
import { type Scoring, scoredRows } from "./totals.ts";

/** All that the scorecards of a table's series are read from: their sums, and what cannot be added up row by row. */
export interface SeriesScores {
  sums: ScoreTable<string>;
  /** False for a table without series, whose one line has no name. */
  named: boolean;
  certificates: Certificate[];
  /** Each expert's weight in a next forecast, laid out `[series][expert]`. */
  weights: Float64Array;
  /** Laid out alike, with 0 for an expert who is not many times off. */
  timesOff: Float64Array;
  /** A pool has one certificate and one set of best weights, which are not the sums of its series' own. */
  pool?: Pick<Line, "bestConvex"> & { certificate: Certificate };
}

/** How a series stands after its last row. */
export interface SeriesEnd {
  weights: ArrayLike<number>;
  timesOff: readonly (number | undefined)[];
  certificate: RunningCertificate;
}

export interface Closing {
  /** The rows of each series, and a `RowStatus` for each row. */
  series: readonly Int32Array[];
  status: Uint8Array;
  endOf(series: number, line: Line, scored: Int32Array): SeriesEnd;
  poolCertificate?(total: Line): RunningCertificate;
  /** Whether to find what was best in hindsight, for which every row behind the sums must be in the table. */
  hindsight: boolean;
}

/** Completes the sums of each series with hindsight and a certificate. */
export function closeSeries(scoring: Scoring, given: ScoreTable<string>, closing: Closing): SeriesScores {
  const { table } = scoring;
  const { series, status, endOf, poolCertificate, hindsight } = closing;
  const close = (
    line: Line,
    rows: Int32Array,
    running: RunningCertificate,
  ): Required<SeriesScores>["pool"] => {
    if (!hindsight) return { certificate: certify(scoring, rows, running, null) };
    const { bestLoss, regret } = inHindsight(scoring, rows, line, running.comparator);
    return {
      bestConvex: [{ name: "bestConvex", count: rows.length, sum: bestLoss, reference: 0 }],
      certificate: certify(scoring, rows, running, regret),
    };
  };
  const best = blankTable(given.keys, hindsight ? { bestConvex: ["bestConvex"] } : {});
  const experts = table.experts.names.length;
  const [weights, timesOff] = [0, 1].map(() => new Float64Array(series.length * experts));
  const certificates = series.map((all, s) => {
    const [line, rows] = [lineOf(given, s), scoredRows(status, all)];
    const end = endOf(s, line, rows);
    weights.set(end.weights, s * experts);
    for (const [k, ratio] of end.timesOff.entries()) if (ratio) timesOff[s * experts + k] = ratio;
    const { bestConvex, certificate } = close(line, rows, end.certificate);
    addLine(best, s, { bestConvex });
    return certificate;
  });
  const sums = {
    ...given,
    layout: { ...given.layout, ...best.layout },
    sums: { ...given.sums, ...best.sums },
  };
  const scores = { sums, named: table.series !== undefined, certificates, weights, timesOff };
  if (!poolCertificate) return scores;
  const total = totalOf([given]);
  return { ...scores, pool: close(total, scoredRows(status, allRows(table)), poolCertificate(total)) };
}

export function seriesScorecard(
  { sums, certificates, weights, timesOff }: SeriesScores,
  s: number,
): Scorecard {
  const line = lineOf(sums, s);
  const first = s * line.experts.length;
  return buildScorecard(
    line,
    (k) => ({
      weight: weights[first + k],
      meanWeight: meanWeightOf(line.weights, k),
      ...(timesOff[first + k] > 0 && { timesOff: timesOff[first + k] }),
    }),
    certificates[s],
  );
}
