import { InputError, Sum } from "@noregret/core";
import { checkpoints, discounts, type Horizon } from "./horizon.ts";

/** The columns of a step: its relative entropy k, error, extra quantity, squared Hellinger distance and U(k). */
export const [ENTROPY, ERROR, QUANTITY, HELLINGER, ENVELOPE, COLUMNS] = [0, 1, 2, 3, 4, 5];

/** Simulation estimates only the first three. */
export const SIMULATED_COLUMNS = 3;

/** Adds up steps in order, in memory that does not grow with their number. */
export class Totals {
  /** For each checkpoint a row of plain sums, and then a row for each of the `discounts`. */
  readonly rows: number[][] = [];
  private readonly marks: number[];
  private readonly sums: Sum[];
  private readonly discounted: { n: number; logDelta: number; sums: Sum[] }[];
  private steps = 0;

  constructor(
    private readonly horizon: Horizon,
    private readonly columns: number,
    marks: number[] = checkpoints(horizon.n),
  ) {
    this.marks = marks;
    const zeros = (): Sum[] => Array.from({ length: columns }, () => new Sum());
    this.sums = zeros();
    this.discounted = discounts(horizon).map(({ n, delta }) => ({
      n,
      logDelta: Math.log(delta),
      sums: zeros(),
    }));
  }

  /** Adds the next `count` steps, which all have the values `stage`. */
  add(stage: Float64Array, count = 1): void {
    for (let left = count; left > 0; ) {
      const mark = this.marks[this.rows.length];
      const run = Math.min(left, mark - this.steps);
      for (let c = 0; c < this.columns; c++) this.sums[c].add(run * stage[c]);
      for (const { n, logDelta, sums } of this.discounted) {
        if (this.steps >= n) continue;
        const weight = -Math.expm1(run * logDelta) * Math.exp(this.steps * logDelta);
        for (let c = 0; c < this.columns; c++) sums[c].add(weight * stage[c]);
      }
      this.steps += run;
      left -= run;
      if (this.steps === mark) this.record(this.sums);
    }
    if (count > 0 && this.steps === this.horizon.n) for (const { sums } of this.discounted) this.record(sums);
  }

  private record(sums: Sum[]): void {
    const row = sums.map((total) => total.value);
    if (row.some(Number.isNaN)) {
      throw new InputError(`A prediction or quantity in the first ${this.steps} step(s) is not a number.`, {
        code: "invalid-model",
      });
    }
    this.rows.push(row);
  }
}
