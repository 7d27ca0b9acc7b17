import { fading } from "../learners/arrivals.ts";
import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";

const KEPT = fading(30);
/** Dissent up to this many times its recent mean does not widen the interval. */
const ORDINARY = 4;
/** Dissent over this many times the usual error is taken for a unit mistake, and ignored. */
const BELIEVED = 100;

/** The second largest distance of a forecast from the blend. One far forecast may be a typing error, but hardly two. */
function dissentOf({ activity, columns, experts }: Round, blend: number): number {
  let first = 0;
  let second = 0;
  for (let k = 0; k < experts; k++) {
    const distance = activity[k] > 0 ? Math.abs(columns[k] - blend) : 0;
    second = Math.max(second, Math.min(first, distance));
    first = Math.max(first, distance);
  }
  return second;
}

/** Widens the scale of a row whose experts disagree far more than usual, even if the guard has set some of them aside. */
export class Dissent {
  private readonly stream;

  constructor(own: Context) {
    this.stream = own.per("step").remember({ sum: 0, weight: 0 });
  }

  /** The least scale for a row of a stream whose errors have the size `usual`. */
  leastScale(round: Round, blend: number, usual: number): number {
    const { sum, weight } = this.stream;
    const dissent = dissentOf(round, blend);
    return weight > 0 && dissent <= BELIEVED * usual ? dissent - (ORDINARY * sum) / weight : 0;
  }

  update(round: Round, blend: number): void {
    const { stream } = this;
    // The dissent is capped, so that one promotion does not make the next look ordinary.
    const most = stream.sum > 0 ? (ORDINARY * stream.sum) / stream.weight : Infinity;
    stream.sum = KEPT * stream.sum + Math.min(most, dissentOf(round, blend));
    stream.weight = KEPT * stream.weight + 1;
  }
}
