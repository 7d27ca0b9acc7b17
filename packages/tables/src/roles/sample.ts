import type { ForecastTable } from "@noregret/forecasters";
import { widthOf } from "@noregret/forecasters/internal";

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The lowest of the values that has the share `level` of them below it. NaN is left out. */
export function quantile(values: readonly number[], level: number): number {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return sorted[Math.floor(sorted.length * level)] ?? Number.NaN;
}

/** For an even count this is the upper of the two middle values. */
export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** At most `size` items spread over a list. The steps are uneven, so they cannot fall in with a cycle in the data. */
export function spreadSample<T>(items: ArrayLike<T>, size: number): T[] {
  if (items.length <= size) return Array.from(items);
  const golden = (Math.sqrt(5) - 1) / 2;
  return Array.from(
    { length: size },
    (_, at) => items[Math.floor(((at + ((at * golden) % 1)) * items.length) / size)],
  );
}

/** An expert's forecast of a row as one number: the point, the middle quantile, or the mean class code. */
export function pointForecast({ target, experts }: ForecastTable, row: number, expert: number): number {
  const width = widthOf(target);
  const at = (row * experts.names.length + expert) * width;
  if (target.kind !== "classes") return experts.values[at + (width >> 1)];
  return experts.values.subarray(at, at + width).reduce((sum, chance, code) => sum + chance * code, 0);
}
