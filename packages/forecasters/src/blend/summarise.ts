import type { RunningCertificate } from "../learners/forecaster.ts";
import { allRows } from "../table/series.ts";
import { certify } from "./certificate.ts";
import { hindsight } from "./hindsight.ts";
import { leastLoss, mergeScorecards } from "./merge.ts";
import { RowStatus, rowsWith } from "./result.ts";
import type { Run } from "./run.ts";
import type { Ending } from "./stream.ts";
import type { BlendSummary, Scorecard } from "./summary.ts";
import { scoredRows, type Tally } from "./tally.ts";

/** One series: its totals, and its rows in this run's table. */
export interface Scored {
  tally: Tally;
  rows: Int32Array;
}

type Scores = Omit<Scorecard, "certificate">;

function scorecard(
  run: Run,
  scores: Scores,
  running: RunningCertificate,
  rows: Int32Array,
  asLearned: boolean,
): Scorecard {
  const looked = run.options.hindsight === false ? undefined : hindsight(run, rows, asLearned, scores);
  const bestExpert = looked?.complete && rows.length > 0 ? leastLoss(scores.experts) : null;
  return {
    ...scores,
    baselines: { ...scores.baselines, bestExpert, bestConvex: looked?.bestConvex ?? null },
    certificate: certify(run, running, rows, asLearned, looked),
  };
}

/** The summary of a run, from the totals of each series and the ending of each stream. */
export function summarise(run: Run, series: readonly Scored[], endings: readonly Ending[]): BlendSummary {
  const { table, status } = run;
  const pooled = run.options.pool === true && table.series !== undefined;
  const count = (wanted: number): number => rowsWith(status, wanted).length;
  const cards = series.map(({ tally, rows }, s) => {
    const { weights, certificate } = endings[pooled ? 0 : s];
    return scorecard(
      run,
      tally.scores(weights),
      pooled ? tally.partOfPool() : certificate,
      scoredRows(status, rows),
      !pooled,
    );
  });
  let overall = mergeScorecards(cards);
  if (pooled)
    overall = scorecard(run, overall, endings[0].certificate, scoredRows(status, allRows(table)), true);
  return {
    rule: run.recipe.name,
    loss: run.loss.name,
    ...overall,
    timing: run.timing.assumption,
    exceptions: {
      awaiting: count(RowStatus.awaiting),
      empty: count(RowStatus.empty),
      late: count(RowStatus.late),
      sorted: run.sorted,
      guarded: [...run.guarded].sort((a, b) => a - b),
    },
    ...(table.series && { series: table.series.names.map((name, s) => ({ name, ...cards[s] })) }),
    ...(pooled && { pooled }),
  };
}
