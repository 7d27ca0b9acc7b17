import type { Times } from "./table.ts";

/** An instant as the column's own clock shows it. Where times carry offsets, it takes that of the nearest row. */
export function onOwnClock({ values, local }: Pick<Times, "values" | "local">, time: number): number {
  if (!local || values.length === 0) return time;
  const distance = (row: number): number => Math.abs(values[row] - time);
  const nearest = values.reduce((best, _, row) => (distance(row) < distance(best) ? row : best), 0);
  return time + (local[nearest] - values[nearest]);
}
