import type { Column } from "./column.ts";
import { Numbering } from "./numbering.ts";
import { PAGE } from "./page.ts";

/** Rows sorted into groups, which are numbered as they first appear. */
export interface Groups {
  /** The group of each row. */
  index: Int32Array;
  /** The first row of each group. */
  first: Int32Array;
}

/** Something to group rows by: a column's cells as written, or an array of numbers without NaN. */
export type Key = Column | Float64Array | Int32Array;

/** Gives each row a code from 0 on, the same for the same cell, and returns how many there are. */
function codeCells(column: Column, codes: Int32Array): number {
  const cells = new Numbering();
  const ofEntry = new Int32Array(PAGE);
  for (let start = 0; start < codes.length; start += PAGE) {
    const { kinds, values, entries } = column.pageOf(start);
    const size = Math.min(PAGE, codes.length - start);
    for (let at = 0; at < Math.min(size, kinds.length); at++)
      ofEntry[at] = cells.numberOf(kinds[at], values[at]);
    for (let at = 0; at < size; at++) codes[start + at] = ofEntry[entries[at]];
  }
  return cells.size;
}

/** Gives each row a code from 0 on, the same for equal numbers, and returns how many codes there are. */
function codeNumbers(values: Float64Array | Int32Array, codes: Int32Array): number {
  const numbers = new Numbering();
  for (let row = 0, code = 0, last = Number.NaN; row < codes.length; row++) {
    if (values[row] !== last) code = numbers.numberOf(0, values[row]);
    last = values[row];
    codes[row] = code;
  }
  return numbers.size;
}

/** Subdivides the groups in `index`, in place, by `codes` below `count`. Returns the new number of groups. */
function split(index: Int32Array, groups: number, codes: Int32Array, count: number): number {
  if (count === 1) return groups;
  // Most tables have nearly every pair of group and code, and then an array of all pairs is faster than hashing.
  if (groups * count <= 2 * index.length)
    return splitGrid(index, codes, count, new Int32Array(groups * count));
  const pairs = new Numbering();
  for (let row = 0; row < index.length; row++) index[row] = pairs.numberOf(index[row], codes[row]);
  return pairs.size;
}

function splitGrid(index: Int32Array, codes: Int32Array, count: number, slots: Int32Array): number {
  let size = 0;
  for (let row = 0; row < index.length; row++) {
    const slot = index[row] * count + codes[row];
    if (slots[slot] === 0) slots[slot] = ++size;
    index[row] = slots[slot] - 1;
  }
  return size;
}

function firstRows(index: Int32Array, size: number): Int32Array {
  const first = new Int32Array(size);
  for (let row = 0, group = 0; group < size; row++) if (index[row] === group) first[group++] = row;
  return first;
}

/** The largest value plus 1, or undefined if a value is negative, so that the values cannot serve as codes. */
function codeCount(values: Int32Array): number | undefined {
  let [least, most] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row];
    if (values[row] > most) most = values[row];
  }
  return least < 0 ? undefined : most + 1;
}

/** Groups rows that agree in every key. */
export function groupBy(length: number, keys: readonly Key[]): Groups {
  const index = new Int32Array(length);
  let spare: Int32Array | undefined;
  let size = Math.min(length, 1);
  for (const key of keys) {
    if (size === length) break;
    const range = key instanceof Int32Array ? codeCount(key) : undefined;
    if (range !== undefined) {
      size = split(index, size, key as Int32Array, range);
      continue;
    }
    if (size > 1) spare ??= new Int32Array(length);
    const codes = spare ?? index;
    const count = ArrayBuffer.isView(key) ? codeNumbers(key, codes) : codeCells(key, codes);
    size = spare ? split(index, size, spare, count) : count;
  }
  return { index, first: firstRows(index, size) };
}

/** The groups that have a row from `start` up to `end`, in order of first appearance. */
export function groupsWithin(index: Int32Array, start: number, end: number): Set<number> {
  const found = new Set<number>();
  for (let row = start; row < end; row++)
    if (row === start || index[row] !== index[row - 1]) found.add(index[row]);
  return found;
}

/** Replaces each entry of `index` with what `values` has in that position. */
export function recode(index: Int32Array, values: ArrayLike<number>): Int32Array {
  for (let row = 0; row < index.length; row++) index[row] = values[index[row]];
  return index;
}

/** For each row, how many earlier rows are in its group. */
export function occurrences({ index, first }: Groups): Int32Array {
  const counts = new Int32Array(first.length);
  return index.map((group) => counts[group]++);
}

/** The number of distinct combinations of the keys. */
export function distinct(length: number, keys: readonly Key[]): number {
  return groupBy(length, keys).first.length;
}

/** A column's different texts, and which of them each row has. */
export function categories(column: Column): Groups & { names: string[] } {
  const groups = groupBy(column.length, [column]);
  return { ...groups, names: Array.from(groups.first, (row) => column.textAt(row)) };
}
