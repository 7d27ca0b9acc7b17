import type { DecimalReader } from "@noregret/kernels";
import { blankPages, PAGE, PAGE_BITS, type Page, packed } from "./page.ts";

const MASK = PAGE - 1;
/** The most pages allocated at once. Memory that is freed in small pieces could not be reused for large arrays. */
const MOST_SPARE = 512;

/** A growing list of cells, each a byte and a double. It grows by pages, and packs each one that is full. */
export class Store {
  length = 0;
  /** The bitwise OR of the kinds of all cells ever added. */
  protected kindBits = 0;
  /** The lowest kind among all cells ever added. */
  protected leastKind = 255;
  private pages: Page[] = [];
  private spare: Page[] = [];
  /** The arrays of the last page, which is being filled and is not packed. */
  private kinds: Uint8Array = new Uint8Array(0);
  private values: Float64Array = new Float64Array(0);

  push(kind: number, value: number): void {
    const at = this.makeRoom();
    this.kinds[at] = kind;
    this.values[at] = value;
    this.kindBits |= kind;
    this.leastKind = Math.min(this.leastKind, kind);
    this.length++;
  }

  /** Appends `count` copies of the cell in an earlier row. */
  repeat(row: number, count: number): void {
    const kind = this.kindAt(row);
    const value = this.valueAt(row);
    for (let left = count; left > 0; ) {
      const start = this.makeRoom();
      const end = Math.min(PAGE, start + left);
      const { kinds, values } = this;
      for (let at = start; at < end; at++) {
        kinds[at] = kind;
        values[at] = value;
      }
      this.length += end - start;
      left -= end - start;
    }
  }

  /** Pushes the cells of another store from row `start` up to `end`. */
  append(from: Store, start: number, end: number): void {
    for (let row = start; row < end; ) {
      const first = this.makeRoom();
      const count = Math.min(end - row, PAGE - first, PAGE - (row & MASK));
      const { kinds, values, entries } = from.pageOf(row);
      let [bits, least] = [this.kindBits, this.leastKind];
      for (let at = 0; at < count; at++) {
        const entry = entries[(row & MASK) + at];
        this.kinds[first + at] = kinds[entry];
        this.values[first + at] = values[entry];
        bits |= kinds[entry];
        least = Math.min(least, kinds[entry]);
      }
      [this.kindBits, this.leastKind] = [bits, least];
      this.length += count;
      row += count;
    }
  }

  /** Pushes cells that lie `stride` apart: at most `count`, and stopping at a NaN or a page's end. Returns how many. */
  pushRun(source: DecimalReader, first: number, stride: number, count: number): number {
    const start = this.makeRoom();
    const page = { spellings: this.kinds, values: this.values };
    const run = source.gather(first, stride, Math.min(count, PAGE - start), page, start);
    this.leastKind = Math.min(this.leastKind, run.leastSpelling);
    this.kindBits |= run.spellingBits;
    this.length += run.count;
    return run.count;
  }

  /** Adds a page if the last one is full, and returns the position of the next cell in the last page. */
  private makeRoom(): number {
    if (this.length === this.pages.length << PAGE_BITS) this.addPage();
    return this.length & MASK;
  }

  private addPage(): void {
    const full = this.pages.pop();
    const small = full && packed(full);
    if (full) this.pages.push(small ?? full);
    if (!small && this.spare.length === 0)
      this.spare = blankPages(Math.min(Math.max(this.pages.length, 1), MOST_SPARE)).reverse();
    const next = small ? full : (this.spare.pop() as Page);
    this.pages.push(next);
    this.kinds = next.kinds;
    this.values = next.values;
  }

  /** The page that has a row. A loop over a page is faster than one that asks for each row. */
  pageOf(row: number): Page {
    return this.pages[row >>> PAGE_BITS];
  }

  kindAt(row: number): number {
    const { kinds, entries } = this.pageOf(row);
    return kinds[entries[row & MASK]];
  }

  valueAt(row: number): number {
    const { values, entries } = this.pageOf(row);
    return values[entries[row & MASK]];
  }

  /** The first row after `row` whose cell differs from that of `row`, or `end` if that comes first. */
  endOfRun(row: number, end: number): number {
    const kind = this.kindAt(row);
    const value = this.valueAt(row);
    let next = row + 1;
    while (next < end) {
      const { kinds, values, entries } = this.pageOf(next);
      const stop = Math.min(end, (next | MASK) + 1);
      for (; next < stop; next++) {
        const entry = entries[next & MASK];
        if (values[entry] !== value || kinds[entry] !== kind) return next;
        if (kinds.length === 1) next = stop - 1;
      }
    }
    return next;
  }

  /** Copies the values of the page that starts at row `start`, with NaN for each kind below `least`. */
  copyPage(start: number, least: number, into: Float64Array, offset: number, stride: number): void {
    const { kinds, values, entries } = this.pageOf(start);
    const size = Math.min(PAGE, this.length - start);
    for (let at = 0, to = offset + start * stride; at < size; at++, to += stride) {
      const entry = entries[at];
      into[to] = kinds[entry] < least ? Number.NaN : values[entry];
    }
  }

  /** Keeps the given rows, in their order, and frees the rest. */
  keep(rows: ArrayLike<number>): void {
    const { pages } = this;
    this.pages = [];
    this.spare = [];
    this.kinds = new Uint8Array(0);
    this.values = new Float64Array(0);
    this.length = 0;
    for (let at = 0; at < rows.length; at++) {
      const { kinds, values, entries } = pages[rows[at] >>> PAGE_BITS];
      const entry = entries[rows[at] & MASK];
      this.push(kinds[entry], values[entry]);
    }
  }
}
