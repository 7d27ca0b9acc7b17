import { type Column, mapColumns } from "./columns.ts";
import { type ForecastTable, type Series, widthOf } from "./table.ts";

/** The given rows of a buffer that holds `stride` numbers for each, copied to the start of `picked`. */
export function gatherRows(
  values: Float64Array,
  rows: ArrayLike<number>,
  stride = 1,
  picked: Float64Array = new Float64Array(rows.length * stride),
): Float64Array {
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

function areConsecutive(rows: Int32Array): boolean {
  for (let i = 1; i < rows.length; i++) if (rows[i] !== rows[0] + i) return false;
  return rows.length > 0;
}

/** The inverse of {@link gatherRows}: copies the picked rows back to their places in `into`. */
export function scatterRows(
  picked: ArrayLike<number>,
  rows: Int32Array,
  into: Float64Array | Uint8Array,
  stride: number,
): void {
  if (areConsecutive(rows)) into.set(picked, rows[0] * stride);
  else
    for (let i = 0; i < rows.length; i++)
      for (let j = 0; j < stride; j++) into[rows[i] * stride + j] = picked[i * stride + j];
}

function gatherColumn(values: Column, rows: Int32Array, stride: number): Column {
  if (values instanceof Float64Array) return gatherRows(values, rows, stride);
  return values instanceof Int32Array
    ? rows.map((row) => values[row])
    : Array.from(rows, (row) => values[row]);
}

/** The series without those that have no row. Their `index` is renumbered in place. */
function withoutUnused({ names, index, keys }: Series): Series {
  const isUsed = new Uint8Array(names.length);
  for (let row = 0; row < index.length; row++) isUsed[index[row]] = 1;
  const kept: number[] = [];
  const position = new Int32Array(names.length);
  for (let s = 0; s < names.length; s++) if (isUsed[s]) position[s] = kept.push(s) - 1;
  for (let row = 0; row < index.length; row++) index[row] = position[index[row]];
  return {
    names: kept.map((s) => names[s]),
    index,
    keys: keys?.map(({ name, values }) => ({ name, values: kept.map((s) => values[s]) })),
  };
}

/** A copy of the table with only the given rows, and only their series. */
export function selectRows(table: ForecastTable, rows: Int32Array): ForecastTable {
  const picked = mapColumns(table, (values, stride) => gatherColumn(values, rows, stride) as typeof values);
  return { ...picked, series: picked.series && withoutUnused(picked.series) };
}

/** Whether any expert forecast the row. If `activity` is given, an expert with activity 0 does not count. */
export function hasForecast(
  { experts, target }: ForecastTable,
  row: number,
  activity?: Float64Array,
): boolean {
  const width = widthOf(target);
  for (let cell = row * experts.names.length; cell < (row + 1) * experts.names.length; cell++)
    if (!Number.isNaN(experts.values[cell * width]) && activity?.[cell] !== 0) return true;
  return false;
}
