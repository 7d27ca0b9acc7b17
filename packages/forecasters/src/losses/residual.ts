/**
 * `forecast - outcome`, or 0 if they differ only by rounding. Slopes use it because, at a kink of the loss, the
 * sign of rounding noise would steer the weights, and results would change with the unit of the data.
 */
export function residual(forecast: number, outcome: number): number {
  const error = forecast - outcome;
  return Math.abs(error) <= 8 * Number.EPSILON * Math.abs(outcome) ? 0 : error;
}
