import { type Forecasts, type ForecastTable, type Times, widthOf } from "./table.ts";

type Series = NonNullable<ForecastTable["series"]>;

/** The given rows of a buffer that holds `stride` numbers for each. */
export function gatherRows(values: Float64Array, rows: ArrayLike<number>, stride = 1): Float64Array {
  const picked = new Float64Array(rows.length * stride);
  for (let start = 0, end = 1; start < rows.length; end++) {
    if (end < rows.length && rows[end] === rows[end - 1] + 1) continue;
    const from = rows[start] * stride;
    const to = start * stride;
    const length = (end - start) * stride;
    // Rows that follow each other are copied at once, where that is worth making a view.
    if (length > 64) picked.set(values.subarray(from, from + length), to);
    else for (let j = 0; j < length; j++) picked[to + j] = values[from + j];
    start = end;
  }
  return picked;
}

function selectSeries({ names, index }: Series, rows: Int32Array): Series {
  const used = new Uint8Array(names.length);
  for (let i = 0; i < rows.length; i++) used[index[rows[i]]] = 1;
  const position = new Int32Array(names.length);
  for (let s = 1; s < names.length; s++) position[s] = position[s - 1] + used[s - 1];
  const picked = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = position[index[rows[i]]];
  return { names: names.filter((_, s) => used[s] === 1), index: picked };
}

/** A copy of the table with only the given rows, and only their series. */
export function selectRows(table: ForecastTable, rows: Int32Array): ForecastTable {
  const { experts, compared, activity, time, origin, series, labels, vintages } = table;
  const forecasts = ({ names, values }: Forecasts): Forecasts => ({
    names,
    values: gatherRows(values, rows, names.length * widthOf(table.target)),
  });
  const times = <T extends Times>(column: T): T => ({
    ...column,
    values: gatherRows(column.values, rows),
    local: column.local && gatherRows(column.local, rows),
  });
  return {
    target: table.target,
    experts: forecasts(experts),
    outcomes: gatherRows(table.outcomes, rows),
    activity: activity && gatherRows(activity, rows, experts.names.length),
    compared: compared && forecasts(compared),
    time: time && times(time),
    origin: origin && times(origin),
    series: series && selectSeries(series, rows),
    labels: labels && Array.from(rows, (row) => labels[row]),
    vintages: vintages && Array.from(rows, (row) => vintages[row]),
  };
}

/** Whether any expert gave a forecast for the row. */
export function hasForecast({ experts, target }: ForecastTable, row: number): boolean {
  const width = widthOf(target);
  return experts.names.some(
    (_, k) => !Number.isNaN(experts.values[(row * experts.names.length + k) * width]),
  );
}
