import { medianOf } from "../learners/median-of.ts";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import type { ForecastTable } from "../table/table.ts";
import { columnsOf, type ForecastColumn, placeIn } from "./column.ts";

const LATEST_ROWS = 20;
const FEWEST_ROWS = 5;
const MANY_TIMES = 5;
const STEADY = 0.9;

const ratios = new Float64Array(LATEST_ROWS);

/** The median ratio of a column to the outcome on its latest rows, if nearly all are many times off the same way. */
function steadyRatio(table: ForecastTable, column: ForecastColumn, rows: Int32Array): number | undefined {
  let [count, above, below] = [0, 0, 0];
  for (let i = rows.length - 1; i >= Math.max(0, rows.length - LATEST_ROWS); i--) {
    const at = placeIn(column, rows[i]);
    const ratio = at < 0 ? 0 : Math.abs(column.values[at + (column.width >> 1)] / table.outcomes[rows[i]]);
    if (!(ratio > 0 && ratio < Infinity)) continue;
    ratios[count++] = ratio;
    if (ratio >= MANY_TIMES) above++;
    if (ratio <= 1 / MANY_TIMES) below++;
  }
  return count >= FEWEST_ROWS && Math.max(above, below) >= STEADY * count
    ? medianOf(ratios, count)
    : undefined;
}

/**
 * Makes a function that gives, for each expert, its usual ratio to the outcome if that is steadily many times off, as it is in other units.
 * Where most experts are, as on intermittent sales, none is singled out. `rows` are scored, and in order of time.
 */
export function timesOff(table: ForecastTable, loss: Loss): (rows: Int32Array) => (number | undefined)[] {
  const experts = scoresProbabilities(loss) ? [] : columnsOf(table.experts, loss.width, table.activity);
  return (rows) => {
    const found = experts.map((expert) => steadyRatio(table, expert, rows));
    return 2 * found.filter((ratio) => ratio !== undefined).length > found.length ? [] : found;
  };
}
