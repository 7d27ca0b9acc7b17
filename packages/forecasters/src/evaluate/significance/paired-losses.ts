import type { Loss } from "../../losses/loss.ts";
import { countBelow } from "../../schedule/order.ts";
import type { ForecastTable } from "../../table/table.ts";
import { type ForecastColumn, placeIn } from "../column.ts";
import { evaluate, lossOfEachRow } from "../metric.ts";
import type { LossSums } from "./jackknife.ts";

/** The blend's and a rival's losses on their common rows, summed for each of the rising issue `times`. */
export interface TimedLosses {
  rounds: number;
  times: number[];
  blend: number[];
  rival: number[];
}

/** All that the test against one rival needs, as plain data that can be merged across tables. */
export interface PairedLosses extends TimedLosses {
  name: string;
  /** The same sums for each series that has a common row. */
  series: LossSums;
}

/** Some scored rows of a table whose quantiles are in order, and when each row of that table was issued. */
export interface ScoredRows {
  table: ForecastTable;
  loss: Loss;
  rows: Int32Array;
  issued: Float64Array;
}

/** The position of the last of the rising `times` that is not after `time`, or else 0. */
export function lastUpTo(times: ArrayLike<number>, time: number): number {
  const below = countBelow(times, time);
  return Math.max(0, times[below] === time ? below : below - 1);
}

function distinct(times: readonly number[]): Float64Array {
  const rises = times.every((time, i) => i === 0 || time > times[i - 1]);
  return rises ? new Float64Array(times) : new Float64Array(new Set(times)).sort();
}

/** The issue times of the rows, and for each row the position of its own. */
function issuesOf({ rows, issued }: ScoredRows): { times: Float64Array; slots: Int32Array } {
  const seen: number[] = [];
  for (let i = 0; i < rows.length; i++)
    if (i === 0 || issued[rows[i]] !== issued[rows[i - 1]]) seen.push(issued[rows[i]]);
  const times = distinct(seen);
  const slots = new Int32Array(issued.length);
  for (let i = 0, slot = 0; i < rows.length; i++) {
    const time = issued[rows[i]];
    if (times[slot] !== time) slot = times[slot + 1] === time ? slot + 1 : lastUpTo(times, time);
    slots[rows[i]] = slot;
  }
  return { times, slots };
}

/** The values of the groups that have a row. */
function filled(values: Float64Array, hasRow: Uint8Array): number[] {
  const kept: number[] = [];
  for (let i = 0; i < values.length; i++) if (hasRow[i]) kept.push(values[i]);
  return kept;
}

/**
 * Returns a function that pairs the losses of `blend`, which may be any column, with a rival's. A forecast that
 * differs from it only by rounding gets exactly its loss, so that rounding is never taken for skill.
 */
export function pairWith(blend: ForecastColumn, scored: ScoredRows): (rival: ForecastColumn) => PairedLosses {
  const { table, loss, rows } = scored;
  const { times, slots } = issuesOf(scored);
  const own = lossOfEachRow(blend, loss, table.outcomes, rows);
  const seriesOf = table.series?.index;
  const seriesCount = table.series?.names.length ?? 1;
  const rounding = (table.experts.names.length + 8) * Number.EPSILON;
  const isBlend = (values: Float64Array, at: number, row: number): boolean => {
    const ours = placeIn(blend, row);
    for (let d = 0; d < blend.width; d++)
      if (Math.abs(values[at + d] - blend.values[ours + d]) > rounding * Math.abs(values[at + d]))
        return false;
    return true;
  };
  const init = () => ({
    rounds: 0,
    ours: new Float64Array(times.length),
    theirs: new Float64Array(times.length),
    inIssue: new Uint8Array(times.length),
    oursBySeries: new Float64Array(seriesCount),
    theirsBySeries: new Float64Array(seriesCount),
    inSeries: new Uint8Array(seriesCount),
  });
  type Tally = ReturnType<typeof init>;
  const add = (tally: Tally, values: Float64Array, at: number, outcome: number, row: number): void => {
    if (Number.isNaN(own[row])) return;
    const theirs = isBlend(values, at, row) ? own[row] : loss.value(values, at, outcome);
    const slot = slots[row];
    const series = seriesOf ? seriesOf[row] : 0;
    tally.rounds++;
    tally.ours[slot] += own[row];
    tally.theirs[slot] += theirs;
    tally.oursBySeries[series] += own[row];
    tally.theirsBySeries[series] += theirs;
    tally.inIssue[slot] = tally.inSeries[series] = 1;
  };
  return (rival) => {
    const tally = evaluate(rival, { init, add }, table.outcomes, rows);
    return {
      name: rival.name,
      rounds: tally.rounds,
      times: filled(times, tally.inIssue),
      blend: filled(tally.ours, tally.inIssue),
      rival: filled(tally.theirs, tally.inIssue),
      series: {
        blend: filled(tally.oursBySeries, tally.inSeries),
        rival: filled(tally.theirsBySeries, tally.inSeries),
      },
    };
  };
}

/** One rival's losses in tables of different series, as if those were one. Issue times are matched by value. */
export function mergePairs(name: string, parts: readonly PairedLosses[]): PairedLosses {
  const times = Array.from(distinct(parts.flatMap((part) => part.times)));
  const [blend, rival] = [times.map(() => 0), times.map(() => 0)];
  for (const part of parts) {
    for (const [i, time] of part.times.entries()) {
      const slot = lastUpTo(times, time);
      blend[slot] += part.blend[i];
      rival[slot] += part.rival[i];
    }
  }
  const rounds = parts.reduce((total, part) => total + part.rounds, 0);
  const all = (side: keyof LossSums): number[] => parts.flatMap((part) => part.series[side]);
  return { name, rounds, times, blend, rival, series: { blend: all("blend"), rival: all("rival") } };
}
