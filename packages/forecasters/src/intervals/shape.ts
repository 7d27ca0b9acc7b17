import { fading, newArrivals } from "../learners/arrivals.ts";
import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import { clip, shareOf } from "./numbers.ts";

/** The histogram has `SIDE` bins on each side of the middle one, each `WIDTH` wide in `asinh(error / scale)`. */
const SIDE = 120;
const WIDTH = 0.05;
const BINS = 2 * SIDE + 1;
const KEPT = fading(365);
const PRIOR_ROWS = 100;

/** The share of Student's t with 4 degrees of freedom that lies below a bin. */
function priorBelow(bin: number): number {
  if (bin === 0 || bin === BINS) return bin / BINS;
  const t = Math.sinh((bin - SIDE - 0.5) * WIDTH);
  const sine = t / Math.sqrt(4 + t * t);
  return 0.5 + (sine * (3 - sine * sine)) / 4;
}

/**
 * Part 3: the distribution of errors in units of their scale, as a fading histogram on top of a Student's t.
 * As in the regressions, n outcomes that arrive together count as `sqrt(n)`.
 */
export class Shape {
  private readonly memory;
  private readonly masses = new Float64Array(BINS);
  private readonly prior: Float64Array;
  private readonly isNew: (round: Round) => boolean;
  private readonly read: Float64Array;
  private isRead = false;

  constructor(
    shared: Context,
    private readonly levels: readonly number[],
  ) {
    const onLoad = (): void => {
      this.isRead = false;
    };
    this.memory = shared.remember(
      { earlier: new Float64Array(BINS), latest: new Float64Array(BINS), rows: 0 },
      { onLoad },
    );
    this.prior = this.masses.map((_, bin) => PRIOR_ROWS * (priorBelow(bin + 1) - priorBelow(bin)));
    this.isNew = newArrivals(shared);
    this.read = new Float64Array(levels.length);
  }

  /** The quantile at each level. */
  quantiles(): Float64Array {
    const { masses, prior, levels, read } = this;
    if (this.isRead) return read;
    const { earlier, latest, rows } = this.memory;
    const share = shareOf(rows);
    let total = 0;
    for (let bin = 0; bin < BINS; bin++) {
      masses[bin] = prior[bin] + earlier[bin] + share * latest[bin];
      total += masses[bin];
    }
    for (let i = 0, bin = 0, below = 0; i < levels.length; i++) {
      const wanted = levels[i] * total;
      for (; bin < BINS - 1 && below + masses[bin] < wanted; bin++) below += masses[bin];
      const within = Math.min(1, (wanted - below) / masses[bin]);
      read[i] = Math.sinh((bin - SIDE - 0.5 + within) * WIDTH);
    }
    this.isRead = true;
    return read;
  }

  update(round: Round, scaledError: number): void {
    const { memory } = this;
    const { earlier, latest } = memory;
    if (this.isNew(round)) {
      const share = shareOf(memory.rows);
      for (let bin = 0; bin < BINS; bin++) earlier[bin] = KEPT * (earlier[bin] + share * latest[bin]);
      latest.fill(0);
      memory.rows = 0;
    }
    memory.rows++;
    latest[SIDE + clip(Math.round(Math.asinh(scaledError) / WIDTH), SIDE)]++;
    this.isRead = false;
  }
}
