import { Store } from "./store.ts";

/** The file line of each row. Most rows are on consecutive lines, so only the jumps are stored. */
export class Lines {
  private readonly rows = new Store();
  private readonly lines = new Store();
  private length = 0;
  private expected = -1;

  /** Adds `count` rows, on the lines from `line` on. */
  push(line: number, count = 1): void {
    if (line !== this.expected) {
      this.rows.push(0, this.length);
      this.lines.push(0, line);
    }
    this.expected = line + count;
    this.length += count;
  }

  /** The position of the last stored jump at or before `row`. */
  private keptFor(row: number): number {
    let low = 0;
    for (let high = this.rows.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.rows.valueAt(middle) <= row) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  at(row: number): number {
    const kept = this.keptFor(row);
    return this.lines.valueAt(kept) + row - this.rows.valueAt(kept);
  }

  nextSkip(row: number): number {
    const next = this.keptFor(row) + 1;
    return next < this.rows.length ? this.rows.valueAt(next) : this.length;
  }

  select(rows: Int32Array): Lines {
    const lines = new Lines();
    for (const row of rows) lines.push(this.at(row));
    return lines;
  }
}
