import type { Allocator } from "@noregret/core/kernels";

const NUMBERS = 8192;

/** A run of a table's rows, copied in bulk to where the kernels can read them. It follows a reader who goes in order. */
export class Window {
  readonly values: Float64Array;
  private readonly rows: number;
  private first = 0;
  private end = 0;
  private missed = -1;

  constructor(
    private readonly table: Float64Array,
    private readonly stride: number,
    vector: Allocator,
  ) {
    this.rows = Math.min(Math.ceil(NUMBERS / stride), table.length / stride);
    this.values = vector(this.rows * stride);
  }

  /** Where the row starts in `values`, or -1 if it is neither there nor next. */
  find(row: number): number {
    // Two rows running show where a reader who has skipped ahead goes on.
    if (row === this.end || (row > this.end && row === this.missed + 1)) this.advance(row);
    if (row >= this.first && row < this.end) return (row - this.first) * this.stride;
    this.missed = row;
    return -1;
  }

  private advance(row: number): void {
    this.first = row;
    this.end = row + this.rows;
    this.values.set(this.table.subarray(this.first * this.stride, this.end * this.stride));
  }
}
