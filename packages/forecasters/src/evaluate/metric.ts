import type { Loss } from "../losses/loss.ts";
import type { Target } from "../table/table.ts";
import { type ForecastColumn, placeIn } from "./column.ts";

/** A score that can be added up row by row. */
export interface Metric<Total> {
  init(): Total;
  /** Counts the forecast for a row, which starts at `values[at]`. */
  add(total: Total, values: Float64Array, at: number, outcome: number, row: number): void;
  /** Null without a row. */
  value(total: Total): number | null;
}

/** The total of a metric that is a mean over rows. */
export interface Mean {
  count: number;
  sum: number;
}

export const MEAN: Omit<Metric<Mean>, "add"> = {
  init: () => ({ count: 0, sum: 0 }),
  value: ({ count, sum }) => (count === 0 ? null : sum / count),
};

export function meanLoss(loss: Pick<Loss, "value">): Metric<Mean> {
  return {
    ...MEAN,
    add(total, values, at, outcome) {
      total.count++;
      total.sum += loss.value(values, at, outcome);
    },
  };
}

/** An event that should happen in a share of the rows, its `level`. Its `value` is 1 where it does, and otherwise 0. */
export interface Share extends Pick<Loss, "value"> {
  level: number;
}

/** For each pair of quantile levels that mirror each other, widest last: the outcome falls between them. */
export function coverages(target: Target): Share[] {
  const levels = target.kind === "quantiles" ? target.levels : [];
  return [...levels.keys()].reverse().flatMap((low) => {
    const high = levels.findIndex((other) => Math.abs(other + levels[low] - 1) < 1e-9);
    if (high <= low) return [];
    const value: Loss["value"] = (values, at, outcome) =>
      Number(values[at + low] <= outcome && outcome <= values[at + high]);
    return { value, level: Number((levels[high] - levels[low]).toPrecision(9)) };
  });
}

/** Under a loss that asks for a quantile or an expectile: the outcome is at or below the forecast. */
export function shareBelow({ form }: Loss): Share | undefined {
  if (form?.kind !== "pinball" && form?.kind !== "expectile") return undefined;
  return { value: (values, at, outcome) => Number(outcome <= values[at]), level: form.tau };
}

/** A column's total under a metric, on those of the rows that it forecast. */
export function evaluate<Total>(
  column: ForecastColumn,
  metric: Pick<Metric<Total>, "init" | "add">,
  outcomes: Float64Array,
  rows: Int32Array,
): Total {
  const total = metric.init();
  for (let i = 0; i < rows.length; i++) {
    const at = placeIn(column, rows[i]);
    if (at >= 0) metric.add(total, column.values, at, outcomes[rows[i]], rows[i]);
  }
  return total;
}

/** A column's loss on each row of the table: NaN where it has no forecast, and outside `rows`. */
export function lossOfEachRow(
  column: ForecastColumn,
  loss: Pick<Loss, "value">,
  outcomes: Float64Array,
  rows: Int32Array,
): Float64Array {
  const init = (): Float64Array => new Float64Array(outcomes.length).fill(Number.NaN);
  const add: Metric<Float64Array>["add"] = (losses, values, at, outcome, row) => {
    losses[row] = loss.value(values, at, outcome);
  };
  return evaluate(column, { init, add }, outcomes, rows);
}
