import { requireKnownOptions } from "@noregret/core";
import type { Column } from "./cells/column.ts";
import type { Frame } from "./cells/frame.ts";
import { Missing } from "./cells/missing.ts";
import { readNumbers } from "./cells/numbers.ts";
import { profileOf } from "./cells/profile.ts";
import { SOURCE_OPTIONS } from "./known-options.ts";
import type { ReadHooks, SourceOptions } from "./options.ts";
import { readInput } from "./source/read-frame.ts";
import type { Input } from "./source/source.ts";

/** A column of numbers, or of text as written. Null is a missing value. */
export type TableColumn =
  | { name: string; type: "number"; values: (number | null)[] }
  | { name: string; type: "text"; values: (string | null)[] };

/** Any table, in the file's order. */
export interface Table {
  length: number;
  columns: TableColumn[];
  notes: string[];
}

/** A column's numbers, if all its cells are numbers and none is spelled like the identifier `06`. */
export function numbersIfAll(frame: Frame, column: Column): Float64Array | null {
  const { filled, numbers, codes } = profileOf(frame, column);
  return numbers < filled || codes > 0 ? null : readNumbers(frame, column);
}

/** A column's texts, with null where missing. In a column of words, `none`, `null` and `nat` are kept as words. */
export function textsOf(frame: Frame, column: Column): (string | null)[] {
  const missing = new Missing(column, frame.options);
  const { filled, numbers, times } = profileOf(frame, column);
  const marks = [frame.options.missing ?? []].flat();
  const isWord = (text: string): boolean =>
    numbers + times < filled && /^(?:none|null|nat)$/i.test(text) && !marks.includes(text);
  return Array.from({ length: frame.length }, (_, row) => {
    const text = column.textAt(row);
    return missing.at(row) && !isWord(text) ? null : text;
  });
}

/** Reads any table into columns of numbers and columns of text. */
export async function readTable(
  input: Input,
  options: SourceOptions = {},
  hooks?: ReadHooks,
): Promise<Table> {
  requireKnownOptions(options, SOURCE_OPTIONS, "readTable");
  const frame = await readInput(input, options, hooks);
  const columns = frame.columns.map((column): TableColumn => {
    const { name } = column;
    const numbers = numbersIfAll(frame, column);
    if (!numbers) return { name, type: "text", values: textsOf(frame, column) };
    return {
      name,
      type: "number",
      values: Array.from(numbers, (value) => (Number.isNaN(value) ? null : value)),
    };
  });
  return { length: frame.length, columns, notes: frame.notes };
}
