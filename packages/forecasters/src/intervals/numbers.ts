/** The nearest number to `value` between `-limit` and `limit`. */
export function clip(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

/** The mean of `count` values with this `sum`, and of `weight` imagined values of `prior`. */
export function shrunkMean(sum: number, count: number, prior: number, weight: number): number {
  return (sum + weight * prior) / (count + weight);
}

/** The weight of each of `rows` outcomes that arrive together. It is below 1 because their errors are correlated. */
export function shareOf(rows: number): number {
  return 1 / Math.sqrt(Math.max(1, rows));
}
