import { writeMedian } from "../learners/averages.ts";
import { RoundReader } from "../learners/round.ts";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import { Rows } from "../table/rows.ts";
import type { Forecasts, ForecastTable } from "../table/table.ts";

/** One forecaster's forecasts for the rows of a table, read in place: an expert's, a blend's or the mean's alike. */
export interface ForecastColumn {
  name: string;
  /** The forecast for a row starts at `values[(row * count + position) * width]`. NaN marks a missing one. */
  values: Float64Array;
  count: number;
  position: number;
  width: number;
  /** Laid out `[row][position]`. A forecast whose activity is 0 counts as missing. */
  activity?: Float64Array;
}

/** Where a row's forecast starts in `values`, or -1 if it has none. */
export function placeIn({ values, count, position, width, activity }: ForecastColumn, row: number): number {
  const cell = row * count + position;
  return Number.isNaN(values[cell * width]) || activity?.[cell] === 0 ? -1 : cell * width;
}

export function columnOf(name: string, { buffer, width }: Rows): ForecastColumn {
  return { name, values: buffer, count: 1, position: 0, width, activity: undefined };
}

export function columnsOf(
  forecasts: Forecasts | undefined,
  width: number,
  activity?: Float64Array,
): ForecastColumn[] {
  if (!forecasts) return [];
  const { names, values } = forecasts;
  return names.map((name, position) => ({ name, values, count: names.length, position, width, activity }));
}

/** A blend and all that it is measured against. */
export interface Rivals {
  blend: ForecastColumn;
  mean: ForecastColumn;
  median: ForecastColumn;
  experts: ForecastColumn[];
  compared: ForecastColumn[];
}

/** The plain mean and the median of the experts present in each row. */
export interface Averages {
  mean: Rows;
  median: Rows;
}

/** The averages of a table whose quantiles are in order. */
export function averagesOf(table: ForecastTable, loss: Loss): Averages {
  const { width } = loss;
  const { length } = table.outcomes;
  const [mean, median] = [Rows.empty(length, width), Rows.empty(length, width)];
  const round = new RoundReader(table.experts.names.length, width);
  const scratch = new Float64Array(width);
  for (let row = 0; row < length; row++) {
    if (round.readRow(table, row).present === 0) continue;
    const middle = writeMedian(round, scoresProbabilities(loss), scratch) ? scratch : round.mean();
    for (let d = 0; d < width; d++) {
      mean.buffer[row * width + d] = round.mean()[d];
      median.buffer[row * width + d] = middle[d];
    }
  }
  return { mean, median };
}

/** The columns of a table whose quantiles are in order, with its mean and median, beside a blend. */
export function rivalsOf(
  table: ForecastTable,
  loss: Loss,
  blend: Rows,
  { mean, median }: Averages = averagesOf(table, loss),
): Rivals {
  return {
    blend: columnOf("blend", blend),
    mean: columnOf("mean", mean),
    median: columnOf("median", median),
    experts: columnsOf(table.experts, loss.width, table.activity),
    compared: columnsOf(table.compared, loss.width),
  };
}
