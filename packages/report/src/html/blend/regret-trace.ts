import type { TracePoint } from "@noregret/forecasters";
import type { View } from "./view.ts";

/** The certificate of all series at one moment. A total is NaN while some series lacks its part. */
export interface RegretPoint {
  rounds: number;
  linearised: number;
  bound: number;
  /** The regret to the best expert so far, which is at most the regret that the limits are on. */
  expert: number;
}

const FIELDS = ["rounds", "linearised", "bound", "expert"] as const;
const zeros = (): RegretPoint => ({ rounds: 0, linearised: 0, bound: 0, expert: 0 });

/** At each point of a trace, the largest regret to one expert. NaN unless `rows` are what had been learned by then. */
function expertRegrets(
  { table, losses }: View,
  rivals: readonly Float64Array[],
  points: readonly TracePoint[],
  rows: readonly number[],
): number[] {
  const regrets = new Float64Array(rivals.length);
  let added = 0;
  return points.map(({ row: latest, rounds }) => {
    if (rows[rounds - 1] !== latest) return Number.NaN;
    for (; added < rounds; added++) {
      const row = rows[added];
      for (const [k, own] of rivals.entries()) {
        const loss = own[row];
        if (!Number.isNaN(loss))
          regrets[k] += (table.activity?.[row * rivals.length + k] ?? 1) * (losses.blend[row] - loss);
      }
    }
    return regrets.reduce((most, regret) => Math.max(most, regret));
  });
}

/** Adds up the series' totals as they stood along the way. Limits on the parts add up to a limit on the whole. */
export function addTraces(traces: readonly (readonly (RegretPoint & { time: number })[])[]): RegretPoint[] {
  const steps = traces.flatMap((points) => {
    // Outcomes can be learned out of time order, and a series' own order must hold.
    let time = -Infinity;
    return points.map((point, i) => {
      time = Math.max(time, point.time);
      return { time, point, before: points[i - 1] ?? zeros() };
    });
  });
  const [sums, lacking] = [zeros(), zeros()];
  const known = (value: number): number => (Number.isFinite(value) ? value : 0);
  return steps
    .sort((a, b) => a.time - b.time)
    .map(({ point, before }) => {
      const totals = zeros();
      for (const field of FIELDS) {
        sums[field] += known(point[field]) - known(before[field]);
        lacking[field] += Number(Number.isFinite(before[field])) - Number(Number.isFinite(point[field]));
        totals[field] = lacking[field] > 0 ? Number.NaN : sums[field];
      }
      return totals;
    });
}

/** The run's trace as one list of totals. */
export function totalTrace(view: View): RegretPoint[] {
  const { table, result, summary, scored, timeOf } = view;
  const streamOf = (row: number): number => (summary.pooled ? 0 : (table.series?.index[row] ?? 0));
  const streams: number[][] = [];
  // Where the values learned from are not those scored, the scored losses say nothing of the certificate.
  for (const row of summary.certificate.values ? [] : scored) {
    streams[streamOf(row)] ??= [];
    streams[streamOf(row)].push(row);
  }
  const rivals = table.experts.names.map((_, k) => view.losses.expert(k));
  return addTraces(
    (result.trace ?? [])
      .filter((points) => points.length > 0)
      .map((points) => {
        const regrets = expertRegrets(view, rivals, points, streams[streamOf(points[0].row)] ?? []);
        return points.map(({ row, rounds, linearised, bound }, i) => ({
          time: timeOf(row),
          rounds,
          linearised,
          bound: bound ?? Number.NaN,
          expert: regrets[i],
        }));
      }),
  );
}
