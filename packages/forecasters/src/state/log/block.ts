import { blankOf, isCached } from "./columns.ts";
import { type PackedColumn, unpackColumn } from "./packed-column.ts";

/** A column that is read in place. Row `i` has `values[(rows?.[i] ?? i) * stride + offset]`. */
export interface View {
  values: Float64Array;
  stride: number;
  offset: number;
  rows: Int32Array | undefined;
}

/** Columns as they are stored. In place of one may stand the name of an earlier one that is the same. */
export type PackedColumns = [name: string, column: PackedColumn | string][];

/** Some rows of the log, in columns of numbers and lists of other things. A column is unpacked when it is first read. */
export class Block {
  /** Set by whoever changes it, so that it is saved. */
  isChanged = false;
  readonly lists = new Map<string, unknown[]>();
  private readonly packed = new Map<string, PackedColumn>();
  private readonly views = new Map<string, View>();
  /** The columns that have an array to themselves, which may be changed. */
  private readonly owned = new Set<string>();

  constructor(
    readonly count: number,
    columns: PackedColumns = [],
    /** Reads the tickets and weights, until they have been read. */
    private readCached?: () => PackedColumns,
  ) {
    this.take(columns);
  }

  private take(columns: PackedColumns): void {
    for (const [name, column] of columns)
      this.packed.set(name, typeof column === "string" ? (this.packed.get(column) as PackedColumn) : column);
  }

  private takeCached(): void {
    if (this.readCached) this.take(this.readCached());
    this.readCached = undefined;
  }

  /** The names of its columns of numbers. */
  names(): string[] {
    this.takeCached();
    return [...this.packed.keys(), ...this.views.keys()];
  }

  view(name: string): View {
    const known = this.views.get(name);
    if (known) return known;
    if (isCached(name)) this.takeCached();
    const values = unpackColumn(this.packed.get(name) ?? blankOf(name), this.count);
    const view = { values, stride: Number(values.length > 1), offset: 0, rows: undefined };
    this.views.set(name, view);
    return view;
  }

  /** A column as an array, in which it can also be changed. */
  numbers(name: string): Float64Array {
    const { values, stride, offset, rows } = this.view(name);
    if (this.owned.has(name)) return values;
    const own = new Float64Array(this.count);
    for (let i = 0; i < own.length; i++) own[i] = values[(rows ? rows[i] : i) * stride + offset];
    this.set([name], own);
    this.owned.add(name);
    return own;
  }

  /** Makes columns of `values`, which have a number for each name in each row, without copying them. */
  set(names: readonly string[], values: Float64Array, rows?: Int32Array): void {
    for (const [offset, name] of names.entries()) {
      this.views.set(name, { values, stride: names.length, offset, rows });
      this.owned.delete(name);
    }
  }

  /** Gives every row the same number. */
  fill(name: string, value: number): void {
    this.views.set(name, { values: Float64Array.of(value), stride: 0, offset: 0, rows: undefined });
    this.owned.delete(name);
  }

  /** A list with an entry for each row, null where it has none, in which it can also be changed. */
  list<Item>(name: string): (Item | null)[] {
    if (!this.lists.has(name)) this.lists.set(name, new Array(this.count).fill(null));
    return this.lists.get(name) as (Item | null)[];
  }
}
