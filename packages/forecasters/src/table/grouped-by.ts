/** Some rows in groups that share a value, the lowest value first. */
export function groupedBy(values: Float64Array | undefined, rows: Iterable<number>): number[][] {
  const groups = new Map<number, number[]>();
  for (const row of rows) {
    const value = values?.[row] ?? 0;
    if (!groups.get(value)?.push(row)) groups.set(value, [row]);
  }
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}
