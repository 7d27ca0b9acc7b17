import { type Allocator, enter, type KernelName, leave, slotFor, type Vector, wasm } from "./heap.ts";

const MOST_ROWS = 256;
const COLUMNS = 7;
/** Few enough forecasts to stay in cache while each learner goes over them. */
const NUMBERS = 8192;

/**
 * Each repeats, row after row, the step kernels of its name: the blend is issued and then learned, after the past is
 * discounted where there is a discount. `account` adds the linearised regrets at the blends to a vector.
 */
export type StretchKernel = Exclude<Extract<KernelName, `${string}Stretch`>, "describeStretch">;

/**
 * Complete rows of point forecasts under square loss, each learned before the next is forecast, or the next block.
 * A round is so cheap that calling its kernels would cost more than their work, so a learner can play all these
 * rows in one call.
 */
export class Stretch {
  /** How many rows are in use. */
  rows = 0;
  readonly capacity: number;
  readonly forecasts: Float64Array;
  readonly outcomes: Float64Array;
  /** What the learner that played last has issued. */
  readonly blends: Float64Array;
  readonly means: Float64Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  /** Rows of a block are all forecast before any is learned. Its first row counts the others, and they have -1. */
  readonly companions: Float64Array;
  readonly ones: Vector;
  private readonly middles: Float64Array;
  private readonly block: Vector;
  private hasMedians = false;

  constructor(
    readonly experts: number,
    vector: Allocator,
  ) {
    this.capacity = Math.min(MOST_ROWS, Math.ceil(NUMBERS / experts));
    // The layout is that of assembly/stretch.ts.
    this.block = vector(COLUMNS * MOST_ROWS + this.capacity * experts);
    const column = (c: number): Float64Array => this.block.subarray(c * MOST_ROWS, (c + 1) * MOST_ROWS);
    [this.outcomes, this.blends, this.means, this.lows, this.highs, this.middles, this.companions] =
      Array.from({ length: COLUMNS }, (_, c) => column(c));
    this.forecasts = this.block.subarray(COLUMNS * MOST_ROWS);
    this.ones = vector(experts).fill(1);
  }

  /** Takes into use the first `rows` rows that were written, or those before one with a NaN or a size past `limit`. */
  open(rows: number, limit = Infinity): void {
    const { block } = this;
    const first = enter(block, 0, block.length);
    this.rows = wasm.describeStretch(first, first + 8 * rows, 8 * this.experts, limit);
    leave(block, first, block.length);
    this.hasMedians = false;
  }

  medians(): Float64Array {
    if (!this.hasMedians) this.play("medianStretch", [this.ones]);
    this.hasMedians = true;
    return this.middles;
  }

  /** Runs a kernel over the rows, with a learner's vectors and numbers. The numbers come back in `results`. */
  play(kernel: StretchKernel, vectors: readonly Vector[], ...numbers: number[]): void {
    const { block } = this;
    const first = enter(block, 0, block.length);
    const addresses = vectors.map((vector, v) => enter(vector, v + 2, vector.length));
    const work = slotFor(1, this.experts + MOST_ROWS);
    wasm[kernel](first, first + 8 * this.rows, 8 * this.experts, work, ...addresses, ...numbers);
    for (let v = 0; v < vectors.length; v++) leave(vectors[v], addresses[v], vectors[v].length);
    leave(block, first, block.length);
  }
}
