import type { Context } from "../learners/learner.ts";

const MOST_ROWS = 1024;
/** Each stored row is three numbers: its error, its blend, and how many rows came before it. */
const [BLEND, NUMBER, STRIDE] = [1, 2, 3];
/** The analogues' share in a quantile is at most `SHARE`, and half of that when their weights sum to `HALF_WEIGHT`. */
const SHARE = 0.7;
const HALF_WEIGHT = 7;

/**
 * Part 4: the errors of the series' last 1,024 rows, weighted by how recent they are and by how near their blend was
 * to this one. They show what a scale cannot, such as a floor that prices seldom fall through.
 */
export class Analogues {
  /** The rows are in order of error. */
  private readonly memory: { rows: number[]; seen: number };
  private readonly weights = new Float64Array(MOST_ROWS);

  constructor(
    own: Context,
    private readonly levels: readonly number[],
  ) {
    this.memory = own.remember({ rows: [] as number[], seen: 0 });
  }

  /** Moves `errors`, which are quantiles at the levels, towards the analogues' errors times `size`. Order is kept. */
  mixInto(errors: Float64Array, blend: number, scale: number, size: number): void {
    const { levels, weights } = this;
    const { rows, seen } = this.memory;
    const count = rows.length / STRIDE;
    const perScale = 1 / scale;
    let total = 0;
    for (let j = 0; j < count; j++) {
      const distance = (rows[STRIDE * j + BLEND] - blend) * perScale;
      const far = 1 + distance * distance;
      weights[j] = (rows[STRIDE * j + NUMBER] + MOST_ROWS + 1 - seen) / (MOST_ROWS * far * far);
      total += weights[j];
    }
    const share = (SHARE * total) / (total + HALF_WEIGHT);
    for (let i = 0, j = 0, below = 0; total > 0 && i < levels.length; i++) {
      while (j < count - 1 && below + weights[j] < levels[i] * total) below += weights[j++];
      errors[i] = (1 - share) * errors[i] + share * size * rows[STRIDE * j];
    }
  }

  add(error: number, blend: number): void {
    const { rows, seen } = this.memory;
    // The new row takes the place of the oldest, or a new place at the end, and then moves to where it belongs.
    let at = rows.length;
    if (seen < MOST_ROWS) rows.push(0, 0, 0);
    else for (at = 0; rows[at + NUMBER] !== seen - MOST_ROWS; ) at += STRIDE;
    for (; at > 0 && rows[at - STRIDE] > error; at -= STRIDE) move(rows, at - STRIDE, at);
    for (; at + STRIDE < rows.length && rows[at + STRIDE] <= error; at += STRIDE) move(rows, at + STRIDE, at);
    rows[at] = error;
    rows[at + BLEND] = blend;
    rows[at + NUMBER] = this.memory.seen++;
  }
}

function move(rows: number[], from: number, to: number): void {
  rows[to] = rows[from];
  rows[to + BLEND] = rows[from + BLEND];
  rows[to + NUMBER] = rows[from + NUMBER];
}
