import { KEY_SEPARATOR } from "../../table/table.ts";
import { Block, type PackedColumns } from "./block.ts";
import { blankOf, isCached, isNote } from "./columns.ts";
import { type PackedColumn, packColumn, unpackColumn } from "./packed-column.ts";
import type { Selection } from "./selection.ts";
import { load, type Store, save } from "./store.ts";

/** A list as its distinct items and the position of each row's, or as the part of its series' name that each row has. */
type PackedList = { items: unknown[]; codes: PackedColumn } | { key: number };

interface PackedBlock {
  count: number;
  columns: PackedColumns;
  lists: [name: string, list: PackedList][];
}

/** The names of the series, and then each of the keys that they are made of. */
export type Keys = readonly (readonly string[])[];

export function keysOf(names: readonly string[]): Keys {
  const parts = names[0]?.includes(KEY_SEPARATOR) ? names.map((name) => name.split(KEY_SEPARATOR)) : [[]];
  return [names, ...parts[0].map((_, k) => parts.map((own) => own[k]))];
}

const isSame = (a: Float64Array, b: Float64Array): boolean => a.every((value, i) => Object.is(value, b[i]));

/** Learners that pass a forecast on have the same numbers on their tickets, which are then stored once. */
function packColumns(rows: Selection, names: readonly string[]): PackedColumns {
  const whole: [string, Float64Array][] = [];
  return rows.columns(names).flatMap((values, j): PackedColumns => {
    const [name, column] = [names[j], typeof values === "number" ? values : packColumn(values)];
    if (Object.is(column, blankOf(name))) return [];
    if (!(column instanceof Float64Array)) return [[name, column]];
    const twin = whole.find(([, other]) => isSame(column, other));
    if (!twin) whole.push([name, column]);
    return [[name, twin?.[0] ?? column]];
  });
}

function packList(list: readonly unknown[], series: Float64Array, keys: Keys): PackedList {
  const key = keys.findIndex((values) => list.every((item, row) => item === values[series[row]]));
  if (key >= 0) return { key };
  const places = new Map<unknown, number>();
  const codes = new Float64Array(list.length);
  for (let row = 0; row < list.length; row++) {
    if (!places.has(list[row])) places.set(list[row], places.size);
    codes[row] = places.get(list[row]) as number;
  }
  return { items: [...places.keys()], codes: packColumn(codes) };
}

export const blockKey = (id: number): string => `rows/${id}`;
export const ticketsKey = (id: number): string => `tickets/${id}`;

/** Stores some rows as a block, with or without their tickets and weights. */
export function saveBlock(store: Store, id: number, rows: Selection, keys: Keys, withTickets: boolean): void {
  const distinct = (names: (block: Block) => Iterable<string>): string[] =>
    [...new Set(rows.blocks.flatMap((block) => [...names(block)]))].filter((name) => !isNote(name));
  const names = distinct((block) => block.names());
  const series = rows.numbers("series");
  const packed: PackedBlock = {
    count: rows.length,
    columns: packColumns(
      rows,
      names.filter((name) => !isCached(name)),
    ),
    lists: distinct(({ lists }) => lists.keys()).map((name) => [
      name,
      packList(rows.list(name), series, keys),
    ]),
  };
  save(store, blockKey(id), packed);
  if (withTickets) save(store, ticketsKey(id), packColumns(rows, names.filter(isCached)));
}

export function loadBlock(store: Store, id: number, keys: Keys, hasTickets: boolean): Block {
  const { count, columns, lists } = load<PackedBlock>(store, blockKey(id));
  const block = new Block(count, columns, hasTickets ? () => load(store, ticketsKey(id)) : undefined);
  for (const [name, list] of lists) {
    const [items, codes] =
      "key" in list
        ? [keys[list.key], block.numbers("series")]
        : [list.items, unpackColumn(list.codes, count)];
    const unpacked = new Array(count).fill(items[codes[0]]);
    for (let row = 1; row < codes.length; row++) unpacked[row] = items[codes[row]];
    block.lists.set(name, unpacked);
  }
  return block;
}
