import type { StoredType } from "../cells/stored-type.ts";
import type { ByteWriter } from "./byte-writer.ts";

/** One value to write. Null is a missing value. */
export type OutputCell = string | number | null;

/** A column computed on demand, so that a large output is never held in memory. */
export interface OutputColumn {
  name: string;
  /**
   * `numeral`, `date` and `time` are whole numbers, ISO dates and ISO times as they were read. They never need
   * quoting, and typed formats store them as what they are.
   */
  type: "number" | "text" | "numeral" | "date" | "time";
  /** Its type in the input, which Parquet keeps if it holds every cell. */
  stored?: StoredType;
  /** For a column of times: how the reader took a date such as 01/02/2024. */
  dates?: "day-first" | "month-first";
  at(row: number): OutputCell;
  /** Writes what `at` gives as a CSV cell, without making a string of it. Only for cells that need no quoting. */
  spell?(row: number, bytes: ByteWriter): void;
}

/** What {@link encodeTable} writes. */
export interface OutputTable {
  length: number;
  columns: OutputColumn[];
}

const SPELLINGS: Partial<Record<OutputColumn["type"], RegExp>> = {
  numeral: /^(?:0|-?[1-9]\d{0,14})$/,
  date: /^\d{4}-\d\d-\d\d$/,
  time: /^\d{4}-\d\d-\d\d(?:[ T][\d.:+Z-]+)?$/,
};

/** Whether a cell is spelled as a column of this type requires. */
export function isOfType(cell: OutputCell, type: OutputColumn["type"]): boolean {
  return cell === null || (SPELLINGS[type]?.test(String(cell)) ?? true);
}

/** The entries of `values` that lie `stride` apart from `first` on, with NaN as missing. */
export function numberColumn(name: string, values: Float64Array, stride = 1, first = 0): OutputColumn {
  return {
    name,
    type: "number",
    at: (row) => (Number.isNaN(values[first + row * stride]) ? null : values[first + row * stride]),
    spell: (row, bytes) => bytes.number(values[first + row * stride]),
  };
}

/** A table from lists of values by column name. */
export function tableOf(columns: Readonly<Record<string, readonly OutputCell[]>>): OutputTable {
  const entries = Object.entries(columns);
  return {
    length: entries.reduce((most, [, cells]) => Math.max(most, cells.length), 0),
    columns: entries.map(([name, cells]) => ({
      name,
      type: cells.some((cell) => typeof cell === "string") ? "text" : "number",
      at: (row) => cells[row] ?? null,
    })),
  };
}

/** The same columns with other rows: `rowOf` gives the old row of each new one. */
export function pickRows(columns: readonly OutputColumn[], rowOf: (row: number) => number): OutputColumn[] {
  return columns.map(({ at, spell, ...column }) => ({
    ...column,
    at: (row) => at(rowOf(row)),
    spell: spell && ((row, bytes) => spell(rowOf(row), bytes)),
  }));
}

/** Renames columns so that no name comes twice in any case. Those in `keeping` keep theirs; others get `_2`. */
export function withUniqueNames(
  columns: readonly OutputColumn[],
  keeping: readonly OutputColumn[],
): OutputColumn[] {
  const kept = new Set(keeping);
  const taken = new Set(keeping.map(({ name }) => name.toLowerCase()));
  const own = new Set(columns.map(({ name }) => name.toLowerCase()));
  return columns.map((column) => {
    if (kept.has(column)) return column;
    let { name } = column;
    for (
      let n = 2;
      taken.has(name.toLowerCase()) || (name !== column.name && own.has(name.toLowerCase()));
      n++
    ) {
      name = `${column.name}_${n}`;
    }
    taken.add(name.toLowerCase());
    return { ...column, name };
  });
}
