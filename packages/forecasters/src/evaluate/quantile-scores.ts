import { criticalRatio, endsOf, positionOf, type QuantilePlan } from "../intervals/request.ts";
import type { QuantileTotals } from "../intervals/totals.ts";
import type { Rows } from "../table/rows.ts";
import type { ForecastTable, Target } from "../table/table.ts";
import type { ForecastColumn } from "./column.ts";
import { type Line, makeAdder, type ScoreLayout, type ScoreTable } from "./score-table.ts";

/** The intervals that were asked for, by `level` or as two quantiles that mirror each other. */
function centralIntervals(plan: QuantilePlan): [lowerEnd: number, nominal: number][] {
  const { levels, level, quantiles } = plan;
  const asked = new Set([...level.flatMap(endsOf), ...quantiles].map((each) => positionOf(plan, each)));
  const last = levels.length - 1;
  return [...asked]
    .filter((at) => at < last - at && asked.has(last - at))
    .sort((a, b) => b - a)
    .map((at) => [at, Number((1 - 2 * levels[at]).toPrecision(9))]);
}

/** The cells in which calibrated quantiles are scored. */
export function quantileLayout(plan: QuantilePlan): ScoreLayout {
  return {
    coverage: centralIntervals(plan).map(([, nominal]) => nominal),
    ...(plan.quantiles.length > 0 && { below: plan.quantiles }),
    ...(plan.cost && { decision: ["decision"] }),
  };
}

/** Makes a function that turns what the calibration has counted of a series into cells. */
export function quantileCells(plan: QuantilePlan): (totals: QuantileTotals) => Partial<Line> {
  const last = plan.levels.length - 1;
  const ends = centralIntervals(plan);
  const asked = plan.quantiles.map((level) => [positionOf(plan, level), level]);
  return ({ intervals, costs }) => ({
    coverage: ends.map(([at, name]) => {
      const { rows, covered, assured } = intervals[at];
      return { name, count: rows, sum: covered, reference: Math.max(0, assured) };
    }),
    ...(asked.length > 0 && {
      below: asked.map(([at, name]) => {
        const { rows, belowLow, belowHigh } = intervals[Math.min(at, last - at)];
        return { name, count: rows, sum: 2 * at < last ? belowLow : belowHigh, reference: 0 };
      }),
    }),
    ...(costs && {
      decision: [{ name: "decision", count: costs.rows, sum: costs.decision, reference: costs.point }],
    }),
  });
}

/** A blend as one number. Of quantiles that is the median, between two levels if need be. */
function pointOf(target: Target, { values, width }: ForecastColumn): (row: number) => number {
  const levels = target.kind === "quantiles" ? target.levels : [0.5];
  const low = Math.max(
    0,
    levels.findLastIndex((level) => level <= 0.5),
  );
  const high = levels[low] < 0.5 ? Math.min(low + 1, levels.length - 1) : low;
  const part = high === low ? 0 : (0.5 - levels[low]) / (levels[high] - levels[low]);
  return (row) => values[row * width + low] + part * (values[row * width + high] - values[row * width + low]);
}

/** The calibrated quantiles of a table's rows, and the blend that they were made for. */
export interface Calibrated {
  table: ForecastTable;
  blend: ForecastColumn;
  plan: QuantilePlan;
  quantiles: Rows;
}

/**
 * Counts the calibrated quantiles of some scored rows, in those sections that the table has. A level that a row was
 * issued without does not count. The theorem is about all the rows of a series, and assures nothing of these.
 */
export function addQuantiles(
  sums: ScoreTable,
  { table, blend, plan, quantiles: { buffer, width } }: Calibrated,
  rows: Int32Array,
  lines?: Int32Array,
): void {
  const addEach = (
    section: keyof Line,
    positions: number[],
    score: (quantile: number, outcome: number, row: number, position: number) => number,
    reference: (outcome: number, row: number) => number,
  ): void => {
    if (!sums.layout[section]) return;
    const add = makeAdder(sums, section);
    for (const [k, at] of positions.entries()) {
      for (const row of rows) {
        const [quantile, outcome] = [buffer[row * width + at], table.outcomes[row]];
        if (!Number.isNaN(quantile))
          add(lines?.[row] ?? 0, k, 1, score(quantile, outcome, row, at), reference(outcome, row));
      }
    }
  };
  addEach(
    "coverage",
    centralIntervals(plan).map(([at]) => at),
    (low, outcome, row, at) => Number(low <= outcome && outcome <= buffer[(row + 1) * width - 1 - at]),
    () => Number.NaN,
  );
  addEach(
    "below",
    plan.quantiles.map((level) => positionOf(plan, level)),
    (quantile, outcome) => Number(outcome <= quantile),
    () => 0,
  );
  if (!plan.cost) return;
  const [short, over] = plan.cost;
  const point = pointOf(table.target, blend);
  const costOf = (quantity: number, outcome: number): number =>
    Math.max(short * (outcome - quantity), over * (quantity - outcome));
  addEach("decision", [positionOf(plan, criticalRatio(plan.cost))], costOf, (outcome, row) =>
    costOf(point(row), outcome),
  );
}
