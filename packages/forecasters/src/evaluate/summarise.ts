import type { Replay } from "../engine/replay.ts";
import { inOrder } from "../schedule/order.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { RowStatus, rowsWith } from "../schedule/status.ts";
import { rowsBySeries } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { checkedCertificate } from "./certificate.ts";
import { addCorrections } from "./corrector-scores.ts";
import { hierarchySummary } from "./level-scores.ts";
import { quantileCells } from "./quantile-scores.ts";
import { buildSummary, type RunFacts } from "./run-scores.ts";
import { addLine, type ScoreTable } from "./score-table.ts";
import { closeSeries } from "./series-scores.ts";
import type { BlendSummary } from "./summary.ts";
import { timesOff } from "./times-off.ts";
import type { Scoring } from "./totals.ts";

const IN_POOL = "the bound holds for the pool as a whole";

/**
 * The summary of a replay, from the sums of each series, to which it adds what the later stages have counted.
 * `hindsight` needs all their rows to be in the table. Where the table has too few of the latest scored rows to show
 * that an expert is many times off, `recent` has them.
 */
export function summarise(
  scoring: Scoring,
  schedule: Schedule,
  { status, endings, setAside, shared, informed, calibrated, corrected, addedUp, bounds }: Replay,
  sums: ScoreTable<string>,
  {
    rule,
    sorted,
    hindsight,
    recent,
  }: { rule: string; sorted: number; hindsight: boolean; recent?: ForecastTable },
): BlendSummary {
  const { table, pooled, intervals } = scoring;
  if (intervals && calibrated) {
    const cellsOf = quantileCells(intervals);
    for (const [s, totals] of calibrated.totals.entries()) addLine(sums, s, cellsOf(totals));
  }
  if (corrected) addCorrections(sums, corrected.given, corrected.totals);
  const offIn = timesOff(recent ?? table, scoring.loss);
  const [latest, time] = [recent && rowsBySeries(recent), recent?.time?.values ?? schedule.time];
  const scores = closeSeries(scoring, sums, {
    series: schedule.series,
    status,
    hindsight,
    endOf(s, line, scored) {
      const { weights, certificate } = endings[pooled ? 0 : s];
      return {
        weights,
        timesOff: offIn(inOrder(latest?.[s] ?? scored, time)),
        certificate: pooled ? checkedCertificate(line, certificate, IN_POOL) : certificate,
      };
    },
    poolCertificate: pooled ? () => endings[0].certificate : undefined,
  });
  const guarded = [...setAside].sort(([a], [b]) => a - b);
  const count = (wanted: number): number => rowsWith(status, wanted).length;
  const facts: RunFacts = {
    rule,
    loss: scoring.loss.name,
    timing: schedule.timing.assumption,
    exceptions: {
      awaiting: count(RowStatus.awaiting),
      empty: count(RowStatus.empty),
      late: count(RowStatus.late),
      sorted,
      guarded: guarded.map(([row]) => row),
      setAside: guarded.reduce((total, [, experts]) => total + experts.length, 0),
      awaitingSetAside: guarded
        .filter(([row]) => status[row] === RowStatus.awaiting)
        .map(([row, experts]) => ({ row, experts: experts.map((k) => table.experts.names[k]) })),
    },
    ...(intervals &&
      calibrated && { intervals: { ...intervals, rough: calibrated.rows.rough.reduce((a, b) => a + b, 0) } }),
    ...(bounds && { bounds }),
    ...(addedUp && {
      hierarchy: hierarchySummary(addedUp.hierarchy, table.series?.names ?? [], addedUp.totals),
    }),
    feedback: informed,
    ...(shared && { shared }),
    ...(schedule.pool && table.series && { pooled: true }),
  };
  return buildSummary([{ facts, parts: [scores] }]);
}
