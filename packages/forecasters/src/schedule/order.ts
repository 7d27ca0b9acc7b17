import type { ForecastTable } from "../table/table.ts";

/** The rows in order of `key`, with ties kept in their order. Rows already in order are returned as they are. */
export function inOrder(rows: Int32Array, key: ArrayLike<number>): Int32Array {
  let i = 1;
  while (i < rows.length && key[rows[i - 1]] <= key[rows[i]]) i++;
  if (i >= rows.length) return rows;
  // A counting sort, since a panel has far fewer times than rows.
  const groups = new Map<number, number>();
  const next: number[] = [];
  const groupOf = new Int32Array(rows.length);
  for (let i = 0, group = 0, last = Number.NaN; i < rows.length; i++) {
    const value = key[rows[i]];
    if (value !== last) {
      group = groups.get(value) ?? next.push(0) - 1;
      if (next[group] === 0) groups.set(value, group);
      last = value;
    }
    groupOf[i] = group;
    next[group]++;
  }
  let start = 0;
  for (const value of Float64Array.from(groups.keys()).sort()) {
    const group = groups.get(value) as number;
    const count = next[group];
    next[group] = start;
    start += count;
  }
  const sorted = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) sorted[next[groupOf[i]]++] = rows[i];
  return sorted;
}

/** Sorts rows with the same series, time and origin by forecasts and outcome, so the file's order does not matter. */
export function withTiesByContent(
  { series, time, origin, experts, outcomes }: ForecastTable,
  rows: Int32Array,
): Int32Array {
  if (!time) return rows;
  const stride = experts.values.length / outcomes.length;
  const tied = (a: number, b: number): boolean =>
    time.values[a] === time.values[b] &&
    series?.index[a] === series?.index[b] &&
    origin?.values[a] === origin?.values[b];
  const compare = (a: number, b: number): number =>
    Number(Number.isNaN(a)) - Number(Number.isNaN(b)) || a - b || 0;
  const byContent = (a: number, b: number): number => {
    let order = 0;
    for (let i = 0; i < stride && order === 0; i++)
      order = compare(experts.values[a * stride + i], experts.values[b * stride + i]);
    return order || compare(outcomes[a], outcomes[b]);
  };
  let sorted = rows;
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && tied(rows[start], rows[end])) end++;
    if (end - start === 1) continue;
    if (sorted === rows) sorted = rows.slice();
    sorted.subarray(start, end).sort(byContent);
  }
  return sorted;
}

/** How many of the rising `values` are below `limit`. */
export function countBelow(values: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
