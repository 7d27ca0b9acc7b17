import type { SourceOptions } from "../options.ts";
import { BLANK, type Column, STAMP, TEXT } from "./column.ts";

const USUAL = /^(?:|na|n\/a|nan|nat|null|none|#n\/a|<na>)$/i;

/** Stands for a formula that a workbook holds without its result. */
export const NO_VALUE = "(formula without a value)";

/** Whether a text is one of the usual spellings of a missing value. */
export function isUsualMissing(text: string): boolean {
  return USUAL.test(text);
}

/** Tells which cells of a column are missing. The mark `-999` also covers `-999.0`. */
export class Missing {
  /** 1 for each of the column's distinct texts that marks a missing value, and 0 for the others. */
  readonly texts: Uint8Array;
  readonly numbers: number[];

  constructor(
    private readonly column: Column,
    options: SourceOptions,
  ) {
    const marks = [options.missing ?? []].flat().map((mark) => mark.trim());
    this.texts = Uint8Array.from(column.texts, (text) => Number(USUAL.test(text) || marks.includes(text)));
    this.numbers = marks
      .filter((mark) => mark !== "")
      .map((mark) => Number(mark.replace(",", ".")))
      .filter(Number.isFinite);
  }

  at(row: number): boolean {
    return this.is(this.column.kindAt(row), this.column.valueAt(row));
  }

  is(kind: number, value: number): boolean {
    if (kind <= TEXT) return kind === BLANK || this.texts[value] === 1;
    return this.numbers.length > 0 && kind < STAMP && this.numbers.includes(value);
  }
}
