import type { Context } from "../learners/learner.ts";
import type { Distribution } from "./distribution.ts";
import { clip } from "./numbers.ts";

/** The push for each excess miss is `GENTLE`, plus `STEEP` for each one beyond what chance explains. */
const GENTLE = 0.01;
const STEEP = 0.1;
/** Quantiles are clipped to this. It is beyond every accepted outcome, so clipping changes no hit or miss. */
const FARTHEST = 1e150;

/** One level of one stream. */
interface Level {
  level: number;
  /** The number of excess misses that chance can explain. */
  allowance: number;
  /** `excess` is the sum of `level - [outcome <= quantile]`, over so many `rows`. */
  memory: Float64Array;
  /** The ticket: the quantile, and 1 if the row has one at this level. */
  issued: Float64Array;
}

const [EXCESS, ROWS] = [0, 1];

/**
 * Part 5, which carries the guarantee. In each stream it pushes a quantile up while too many outcomes have fallen
 * above it, and down while too few have, on the scale `v(y) = asinh((y - centre)/scale)`. The `levels` rise, and the
 * middle one is 0.5.
 *
 * Theorem. Take any outcomes, in any order. Let D be the most that the stream learned between a row's forecast and its
 * own turn, and R the largest distance on that scale from an outcome to the median before the push. Of T rows, at most
 * `(1 - level) T + A + D + 1` fall above a quantile at a level from 0.5 up, where `A = sqrt(1 + D) push^-1(R)`.
 * The lower levels mirror this.
 *
 * Proof. The excess is the number of outcomes above the quantile, less the `(1 - level) T` that are due. It rises only
 * where an outcome is above its quantile. Take the last such row to be learned. Before the push its quantile was at
 * least the median, and after it still below the outcome, so the push was below R. The push grows with the excess over
 * a damping of at most `sqrt(1 + D)`, so the excess that the row was forecast with was below A. At most D rows came
 * between, and they and the row itself added at most 1 each.
 * A row that had to be forecast with a blank memory counts as forecast before all others.
 */
export class Tracker {
  private readonly stream;
  private readonly levels: Level[];
  private readonly middle: number;
  /** The ticket: how many outcomes the stream had, and where the median was before the push. */
  private readonly noted: Float64Array;

  constructor(context: Context, levels: readonly number[]) {
    const own = context.per("series").per("step");
    this.stream = own.remember({ outcomes: 0, delay: 0, longestDelay: 0, worstMiss: 0 });
    this.noted = own.ticket("start", 2);
    this.middle = levels.length >> 1;
    // Each level goes by its own name, so that a saved state can gain and lose levels.
    this.levels = levels.map((level) => ({
      level,
      allowance: 16 * Math.sqrt(level * (1 - level)),
      memory: own.remember({ [level]: new Float64Array(2) })[level],
      issued: own.ticket(`${level}`, 2),
    }));
  }

  /** The row's quantile at a position among the levels, or NaN if it was issued without that level. */
  quantile(position: number): number {
    const { issued } = this.levels[position];
    return issued[1] === 1 ? issued[0] : Number.NaN;
  }

  predict({ centre, scale, errors }: Distribution): void {
    const { levels, middle, stream, noted } = this;
    // Forecasts that wait together all react to the same excess, so each reacts less.
    const damping = Math.sqrt(1 + stream.delay);
    for (let i = 0; i < levels.length; i++) {
      const { memory, allowance, issued } = levels[i];
      const excess = memory[EXCESS] / damping;
      const push = GENTLE * excess + STEEP * (excess - clip(excess, allowance));
      const isPushed = scale > 0 && push !== 0;
      const error = isPushed ? scale * Math.sinh(Math.asinh(errors[i] / scale) + push) : errors[i];
      issued[0] = clip(centre + error, FARTHEST);
      issued[1] = 1;
    }
    // Sorting would break the proof, which needs each quantile at least as far out as its own push put it.
    for (let i = middle + 1; i < levels.length; i++)
      levels[i].issued[0] = Math.max(levels[i].issued[0], levels[i - 1].issued[0]);
    for (let i = middle - 1; i >= 0; i--)
      levels[i].issued[0] = Math.min(levels[i].issued[0], levels[i + 1].issued[0]);
    noted[0] = stream.outcomes;
    noted[1] = scale > 0 ? Math.asinh(errors[middle] / scale) : 0;
  }

  /** A row without a scale cannot be pushed, so it is left out of the guarantee. */
  update({ centre, scale }: Distribution, outcome: number): void {
    if (scale === 0) return;
    const { levels, stream, noted } = this;
    stream.delay = stream.outcomes++ - noted[0];
    stream.longestDelay = Math.max(stream.longestDelay, stream.delay);
    stream.worstMiss = Math.max(
      stream.worstMiss,
      Math.abs(Math.asinh((outcome - centre) / scale) - noted[1]),
    );
    for (const { level, memory, issued } of levels) {
      if (issued[1] === 0) continue;
      memory[EXCESS] += level - (outcome <= issued[0] ? 1 : 0);
      memory[ROWS]++;
    }
  }

  /** The theorem's `A + D + 1`: the most outcomes of the stream that can lie beyond a quantile over what is due. */
  slack(position: number): number {
    const { longestDelay, worstMiss } = this.stream;
    const { allowance } = this.levels[position];
    const excess = Math.min(worstMiss / GENTLE, (worstMiss + STEEP * allowance) / (GENTLE + STEEP));
    return Math.sqrt(1 + longestDelay) * excess + longestDelay + 1;
  }

  /** The fewest outcomes of the stream that can have fallen between a lower quantile and its mirror image. */
  leastCovered(position: number): number {
    const { level, memory } = this.levels[position];
    return Math.max(0, (1 - 2 * level) * memory[ROWS] - 2 * this.slack(position));
  }
}
