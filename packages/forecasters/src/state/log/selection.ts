import { inOrder } from "../../schedule/order.ts";
import { mapColumns } from "../../table/columns.ts";
import type { ForecastTable } from "../../table/table.ts";
import type { Block } from "./block.ts";
import { type Bookkeeping, columnNames } from "./columns.ts";

/** The numbers from 0 to below `length` that pass a test. */
export function positions(length: number, test: (position: number) => boolean = () => true): Int32Array {
  const found = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) found[count++] = i;
  return count === length ? found : found.slice(0, count);
}

/** Several columns are copied for so many rows at a time, which then stay in the processor's cache. */
const ROWS_AT_ONCE = 128;

/** Rows from some blocks of the log, in an order of their own. */
export class Selection {
  private constructor(
    readonly blocks: readonly Block[],
    /** For each row, the position of its block in `blocks`, and its row in that. */
    private readonly blockOf: Int32Array,
    private readonly rowOf: Int32Array,
  ) {}

  /** All the rows of some blocks. */
  static of(blocks: readonly Block[]): Selection {
    const length = blocks.reduce((total, { count }) => total + count, 0);
    const [blockOf, rowOf] = [new Int32Array(length), new Int32Array(length)];
    for (let b = 0, i = 0; b < blocks.length; b++) {
      blockOf.fill(b, i, i + blocks[b].count);
      for (let row = 0; row < blocks[b].count; row++) rowOf[i++] = row;
    }
    return new Selection(blocks, blockOf, rowOf);
  }

  get length(): number {
    return this.rowOf.length;
  }

  /** The rows at some positions. */
  pick(chosen: Int32Array): Selection {
    const places = new Int32Array(this.blocks.length).fill(-1);
    const blocks: Block[] = [];
    const [blockOf, rowOf] = [new Int32Array(chosen.length), new Int32Array(chosen.length)];
    for (let i = 0; i < chosen.length; i++) {
      const b = this.blockOf[chosen[i]];
      if (places[b] < 0) places[b] = blocks.push(this.blocks[b]) - 1;
      blockOf[i] = places[b];
      rowOf[i] = this.rowOf[chosen[i]];
    }
    return new Selection(blocks, blockOf, rowOf);
  }

  where(test: (position: number) => boolean): Selection {
    return this.pick(positions(this.length, test));
  }

  /** The rows of each series together, in the order in which they came, however they lie in blocks. */
  bySeries(): Selection {
    const [series, number] = [this.numbers("series"), this.numbers("number")];
    const order = inOrder(positions(this.length), series);
    for (let start = 0, end = 1, isSorted = true; start < order.length; end++) {
      if (end < order.length && series[order[end]] === series[order[start]]) {
        isSorted &&= number[order[end]] > number[order[end - 1]];
        continue;
      }
      if (!isSorted) order.subarray(start, end).sort((a, b) => number[a] - number[b]);
      [start, isSorted] = [end, true];
    }
    return this.pick(order);
  }

  /** Copies each column to `into`, where the number of row `i` and column `j` goes to `i * rowStride + j * columnStride`. */
  private gather(
    names: readonly string[],
    into: Float64Array,
    rowStride: number,
    columnStride: number,
  ): void {
    const { blockOf, rowOf, length } = this;
    const columns = names.map((name) => this.blocks.map((block) => block.view(name)));
    for (let start = 0; start < length; start += ROWS_AT_ONCE) {
      const end = Math.min(length, start + ROWS_AT_ONCE);
      for (let j = 0; j < columns.length; j++) {
        const views = columns[j];
        for (let i = start, to = start * rowStride + j * columnStride; i < end; ) {
          const b = blockOf[i];
          const { values, stride, offset, rows } = views[b];
          if (rows === undefined)
            for (; i < end && blockOf[i] === b; i++, to += rowStride)
              into[to] = values[rowOf[i] * stride + offset];
          else
            for (; i < end && blockOf[i] === b; i++, to += rowStride)
              into[to] = values[rows[rowOf[i]] * stride + offset];
        }
      }
    }
  }

  /** The one number that every row has in a column, if its blocks say so. */
  private constantIn(name: string): number | undefined {
    const views = this.blocks.map((block) => block.view(name));
    const first = views[0]?.values[0];
    return views.every(({ values, stride }) => stride === 0 && Object.is(values[0], first))
      ? first
      : undefined;
  }

  /** A copy of some columns, laid out `[row][name]`. */
  numbers(...names: (Bookkeeping | (string & {}))[]): Float64Array {
    const into = new Float64Array(this.length * names.length);
    const constant = names.length === 1 ? this.constantIn(names[0]) : undefined;
    if (constant === undefined) this.gather(names, into, names.length, 1);
    else into.fill(constant);
    return into;
  }

  /** A copy of each of some columns. One whose rows are known to be all the same is given as that one number. */
  columns(names: readonly string[]): (Float64Array | number)[] {
    const constants = names.map((name) => this.constantIn(name));
    const varying = names.filter((_, j) => constants[j] === undefined);
    const all = new Float64Array(this.length * varying.length);
    this.gather(varying, all, 1, this.length);
    let next = 0;
    return constants.map((constant) => constant ?? all.subarray(next * this.length, ++next * this.length));
  }

  list<Item>(name: string): (Item | null)[] {
    const lists = this.blocks.map(({ lists }) => lists.get(name));
    const into = new Array(this.length);
    for (let i = 0; i < into.length; i++) into[i] = lists[this.blockOf[i]]?.[this.rowOf[i]] ?? null;
    return into;
  }

  /** Makes a function that gives the rows new values, laid out `[row][name]`. The values must not change afterwards. */
  writer(): (names: readonly string[], values: Float64Array) => void {
    const places = this.blocks.map(({ count }) => new Int32Array(count).fill(-1));
    for (let i = 0; i < this.length; i++) places[this.blockOf[i]][this.rowOf[i]] = i;
    const isWhole = places.map((own) => !own.includes(-1));
    return (names, values) => {
      for (const [b, block] of this.blocks.entries()) {
        if (isWhole[b]) block.set(names, values, places[b]);
        for (let j = 0; !isWhole[b] && j < names.length; j++) {
          const [own, from] = [block.numbers(names[j]), places[b]];
          for (let row = 0; row < own.length; row++)
            if (from[row] >= 0) own[row] = values[from[row] * names.length + j];
        }
      }
    };
  }

  /** Marks the blocks of these rows to be saved. */
  markChanged(): void {
    for (const block of this.blocks) block.isChanged = true;
  }

  /** The rows as a table with the columns of `shape`. A row from before a column was first given has its default. */
  table(shape: ForecastTable): ForecastTable {
    const table = mapColumns(shape, (empty, stride, name) => {
      const none = name === "labels" ? "" : [];
      if (!ArrayBuffer.isView(empty)) return this.list(name).map((item) => item ?? none) as never;
      const values = this.numbers(...columnNames(name, stride));
      return (empty instanceof Int32Array ? new Int32Array(values) : values) as never;
    });
    const complete = (values: Float64Array | undefined, blank: (at: number) => number): void => {
      for (let at = 0; values && at < values.length; at++)
        if (Number.isNaN(values[at])) values[at] = blank(at);
    };
    complete(table.activity, () => 1);
    for (const times of [table.time, table.origin])
      if (times) complete(times.local, (row) => times.values[row]);
    return table;
  }
}
