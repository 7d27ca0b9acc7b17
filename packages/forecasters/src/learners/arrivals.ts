import type { Context } from "./learner.ts";
import type { Round } from "./round.ts";

/**
 * Returns a test for whether a round starts a new arrival, that is, a new batch of outcomes. Outcomes older than
 * the latest arrival, such as a new series' history, do not start one.
 */
export function newArrivals(context: Context): (round: Round) => boolean {
  const memory = context.remember({ arrival: -Infinity });
  return ({ arrival }) => {
    if (arrival <= memory.arrival) return false;
    memory.arrival = arrival;
    return true;
  };
}

/** The factor by which to discount the past at each arrival, so that its weight halves in `halfLife` arrivals. */
export function fading(halfLife: number): number {
  return 0.5 ** (1 / halfLife);
}
