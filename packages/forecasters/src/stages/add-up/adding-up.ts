import type { Context } from "../../learners/learner.ts";
import type { Round } from "../../learners/round.ts";
import { groupedBy } from "../../table/grouped-by.ts";
import { RowError } from "../../table/row-error.ts";
import type { Series } from "../../table/table.ts";
import type { Books, BuiltInStage } from "../built-in.ts";
import type { Issue } from "../stage.ts";
import { balanceOf, type Hierarchy, TOLERANCE } from "./find-sums.ts";
import { Projection } from "./projection.ts";

/** The effect of adding up on one series' loss. */
export interface AddingUpTotals {
  rows: number;
  /** The total loss of its blends before the stage, and after it. */
  before: number;
  after: number;
  /** It is named like a total, but its outcomes are not the sum of its parts. */
  isNotSum: boolean;
}

export interface AddingUp extends BuiltInStage {
  /** The totals of the series whose memory is currently selected. */
  totals(name: string): AddingUpTotals;
}

/** The size of a blend, plus the mean distance of the experts from it. Forecasts that the guard set aside do not count. */
function sizeOf({ activity, columns, experts }: Round, blend: number, setAside?: readonly number[]): number {
  let distance = 0;
  let count = 0;
  for (let k = 0; k < experts; k++) {
    if (activity[k] === 0 || setAside?.includes(k)) continue;
    distance += Math.abs(columns[k] - blend);
    count++;
  }
  return Math.abs(blend) + distance / Math.max(1, count);
}

/**
 * Makes each total the sum of its parts, for each issue and target time. The blends are moved to their {@link Projection},
 * in which a forecast moves the more readily the larger it is for each leaf that it covers. That trusts the totals'
 * forecasts. Where past outcomes have lain a share `a` of the way from there to the plain sums of the leaves' blends, and
 * `a` is over a half, the blends go on by the share `2a - 1`.
 */
export function addingUp({ loss, remember, ticket }: Context, hierarchy: Hierarchy, min?: number): AddingUp {
  const { leaves, sums, levels } = hierarchy;
  const notSums = new Set(hierarchy.notSums);
  const smallestFirst = sums.toSorted((a, b) => a.parts.length - b.parts.length);
  const projection = new Projection(hierarchy);
  const { forecast, variance, floor } = projection;
  const [bottomUp, counts, masses, known] = [0, 0, 0, 0].map(() => new Float64Array(forecast.length));
  /** For each series, its row at the time in hand, or -1. */
  const rowOf = new Int32Array(levels.length);
  const seen = remember({ lowest: Number.NaN, latest: 0, gap: 0, volume: 0, products: 0, squares: 0 });
  const scores = remember({ rows: 0, before: 0, after: 0 });
  const [before, projected, way, weightedWay] = ["before", "projected", "way", "weighted way"].map((name) =>
    ticket(name),
  );

  const isNotSum = (name: string): boolean =>
    notSums.has(name) || (hierarchy.isResumed === true && seen.gap > TOLERANCE * seen.volume);

  /** Loads one time's rows into the projection. Returns how far to move on from it towards the bottom-up sums. */
  function readRows(issue: Issue, rows: readonly number[]): number {
    const { index, names } = issue.table.series as Series;
    let [products, squares] = [0, 0];
    for (const values of [forecast, variance, floor]) values.fill(0);
    rowOf.fill(-1);
    for (const row of rows) {
      const s = index[row];
      if (rowOf[s] >= 0)
        throw new RowError(
          "`addUp` needs one row for each series, issue and time, and this is a second.",
          row,
        );
      issue.select(row, false);
      const round = issue.round(row);
      before[0] = projected[0] = issue.blends[row];
      if (isNotSum(names[s])) continue;
      rowOf[s] = row;
      forecast[s] = before[0];
      variance[s] = sizeOf(round, before[0], issue.setAside.get(row));
      const mayBeNegative = Number.isNaN(seen.lowest)
        ? before[0] < 0 && round.median()[0] < 0
        : seen.lowest < 0;
      floor[s] = min ?? (mayBeNegative ? -Infinity : 0);
      products += seen.products;
      squares += seen.squares;
    }
    for (const s of leaves) {
      if (rowOf[s] >= 0) continue;
      issue.selectSeries(s, false);
      forecast[s] = seen.latest;
      variance[s] = 2 * Math.abs(seen.latest);
      floor[s] = seen.lowest < 0 || seen.latest < 0 ? -Infinity : 0;
    }
    return squares > 0 ? Math.min(1, Math.max(0, (2 * products) / squares - 1)) : 0;
  }

  /** Turns sizes into variances. The two lower limits keep the equations solvable, and matter only for forecasts near 0. */
  function scaleSizes(): void {
    const tiny = 1e-9 * (leaves.reduce((total, s) => total + variance[s], 0) / leaves.length || 1);
    for (const s of leaves) {
      counts[s] = Number(rowOf[s] >= 0 || variance[s] > 0);
      masses[s] = variance[s] += counts[s] * tiny;
    }
    projection.addUp(counts);
    projection.addUp(masses);
    for (const { series: s } of sums)
      if (rowOf[s] >= 0)
        variance[s] = Math.max(variance[s], 1e-4 * masses[s]) / Math.max(1, counts[s]) + tiny;
  }

  function addUpRows(issue: Issue, rows: readonly number[]): void {
    const share = readRows(issue, rows);
    scaleSizes();
    const z = projection.solve();
    for (const s of leaves) bottomUp[s] = Math.max(floor[s], forecast[s]);
    projection.addUp(bottomUp);
    for (const [s, row] of rowOf.entries()) {
      // A total is left as it is if none of its parts has a forecast or a latest outcome other than 0.
      if (row < 0 || counts[s] === 0) continue;
      issue.select(row, false);
      projected[0] = z[s];
      way[0] = bottomUp[s] - z[s];
      weightedWay[0] = way[0] / variance[s];
      issue.blends[row] = (1 - share) * z[s] + share * bottomUp[s];
    }
  }

  /** Checks the totals against one time's `known` outcomes, and infers missing leaves from their smallest total. */
  function learnSums(arrival: Issue): void {
    const inferred = new Set<number>();
    for (const sum of smallestFirst) {
      const size = Math.abs(known[sum.series]);
      if (Number.isNaN(size)) continue;
      const { rest, absent, gap } = balanceOf(sum, known);
      arrival.selectSeries(sum.series);
      seen.gap += gap;
      seen.volume += size;
      if (absent === 0 || isNotSum((arrival.table.series as Series).names[sum.series])) continue;
      const open = sum.parts.filter((s) => Number.isNaN(known[s]));
      for (const s of open) {
        known[s] = Math.abs(rest) <= TOLERANCE * size ? 0 : rest / absent;
        inferred.add(s);
      }
    }
    for (const s of inferred) {
      arrival.selectSeries(s);
      seen.latest = seen.lowest < 0 ? known[s] : Math.max(0, known[s]);
    }
  }

  function learnRow(arrival: Issue, row: number, outcome: number, books: Books): void {
    arrival.select(row);
    seen.latest = outcome;
    if (!(seen.lowest <= outcome)) seen.lowest = outcome;
    seen.products += weightedWay[0] * (outcome - projected[0]);
    seen.squares += weightedWay[0] * way[0];
    scores.rows++;
    scores.before += loss.value(before, 0, books.scored(row));
    scores.after += loss.value(arrival.blends, row, books.scored(row));
  }

  return {
    predict(issue, books) {
      const { time, origin } = issue.table;
      if (books.unreconciled) for (const row of issue.rows) books.unreconciled[row] = issue.blends[row];
      for (const made of groupedBy(origin?.values, issue.rows))
        for (const rows of groupedBy(time?.values, made)) addUpRows(issue, rows);
    },
    update(arrival, books) {
      const { index } = arrival.table.series as Series;
      const times = Float64Array.from(arrival.rows, (row) => arrival.table.time?.values[row] ?? 0);
      for (const positions of groupedBy(times, times.keys())) {
        known.fill(Number.NaN);
        for (const i of positions) {
          known[index[arrival.rows[i]]] = arrival.outcomes[i];
          learnRow(arrival, arrival.rows[i], arrival.outcomes[i], books);
        }
        learnSums(arrival);
      }
    },
    totals: (name) => ({ ...scores, isNotSum: isNotSum(name) }),
  };
}
