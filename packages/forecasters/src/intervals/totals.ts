/** How one central interval has done in one series. */
export interface IntervalTotals {
  rows: number;
  covered: number;
  /** The fewest that the theorem allows `covered` to be. */
  assured: number;
  /** How many outcomes were at or below each end. */
  belowLow: number;
  belowHigh: number;
}

/** How the quantiles of one series have done. */
export interface QuantileTotals {
  /** One for each level up to 0.5, with its mirror image. */
  intervals: IntervalTotals[];
  /** What acting on the decision has cost, and acting on the blend itself. */
  costs?: { rows: number; decision: number; point: number };
}
