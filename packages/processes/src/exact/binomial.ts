import { binomialMass } from "@noregret/core";

// Terms this far below the largest cannot change a sum of doubles.
const NEGLIGIBLE = 1e-22;

/** Calls `visit` on the values beyond `from`, in the direction `step`, until their mass is negligible. */
function walk(
  trials: number,
  p: number,
  from: number,
  start: number,
  step: 1 | -1,
  visit: (count: number, mass: number) => void,
): void {
  let mass = start;
  for (let j = from; mass > NEGLIGIBLE * start && (step > 0 ? j < trials : j > 0); j += step) {
    mass *= step > 0 ? ((trials - j) * p) / ((j + 1) * (1 - p)) : (j * (1 - p)) / ((trials - j + 1) * p);
    visit(j + step, mass);
  }
}

/** Calls `visit` with each value of a Binomial(trials, p) that has any weight, and its probability. */
export function overBinomial(trials: number, p: number, visit: (count: number, mass: number) => void): void {
  const mode = Math.min(trials, Math.floor((trials + 1) * p));
  const peak = binomialMass(mode, trials, p);
  visit(mode, peak);
  walk(trials, p, mode, peak, 1, visit);
  walk(trials, p, mode, peak, -1, visit);
}

/** The probabilities that a binomial count is below, at and above a point that drifts up as trials are added. */
export class BinomialCursor {
  below = 0;
  mass = 1;
  above = 0;
  private trials = 0;
  private point = 0;
  private refreshAt = 0;

  constructor(private readonly p: number) {}

  /** Takes constant time on average when `trials` grows by one and `point`, in 0..trials, by at most one. */
  moveTo(trials: number, point: number): void {
    const { p, mass } = this;
    const rise = point - this.point;
    const adjacent = trials === this.trials + 1 && (rise === 0 || rise === 1);
    this.trials = trials;
    this.point = point;
    if (!adjacent || trials >= this.refreshAt || mass < 1e-250) this.refresh();
    else if (rise === 0) {
      this.mass = (mass * (1 - p) * trials) / (trials - point);
      this.below += mass * (1 - p) - this.mass;
      this.above += mass * p;
    } else {
      this.mass = (mass * p * trials) / point;
      this.below += mass * (1 - p);
      this.above += mass * p - this.mass;
    }
    // Past either end there is nothing, where the subtractions above would leave their rounding.
    if (point === 0) this.below = 0;
    if (point === trials) this.above = 0;
  }

  /** Sums the smaller tail afresh, so that rounding never builds up. */
  private refresh(): void {
    const { trials, p, point } = this;
    const step = point < trials * p ? -1 : 1;
    let tail = 0;
    // By Hoeffding's inequality, a tail this far out is below 1e-260.
    this.mass = (point - trials * p) ** 2 > 300 * trials ? 0 : binomialMass(point, trials, p);
    if (this.mass > 1e-250) {
      walk(trials, p, point, this.mass, step, (_, mass) => {
        tail += mass;
      });
    }
    const rest = 1 - tail - this.mass;
    this.below = step < 0 ? tail : rest;
    this.above = step < 0 ? rest : tail;
    this.refreshAt = trials + Math.sqrt(trials);
  }
}
