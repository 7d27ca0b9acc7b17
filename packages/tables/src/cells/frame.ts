import { InputError, type InputErrorOptions } from "@noregret/core";
import type { Spelling } from "../conventions.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import type { SourceOptions } from "../options.ts";
import type { Place } from "../reading.ts";
import { printable, quote } from "../words.ts";
import { isoText } from "./calendar.ts";
import { BLANK, Column } from "./column.ts";
import { Lines } from "./lines.ts";

/** The rows that came from one file. */
export interface Part {
  file: string;
  /** What the file's rows are called. */
  unit: "line" | "row" | "record";
  start: number;
  end: number;
  delimiter?: string;
}

/** Cells in named columns, from one or more files, with the place that each row came from. */
export class Frame {
  readonly columns: Column[] = [];
  readonly parts: Part[] = [];
  readonly notes: string[] = [];
  /** How ambiguous cells, such as 01/02/2024, have been interpreted so far. */
  readonly spelling: Spelling = {};
  length = 0;
  /** Values that fill whole columns of the next file opened, such as the model that a hub's folder names. */
  constants: readonly (readonly [name: string, value: string])[] = [];
  private fillers = new Map<Column, string>();
  private lines = new Lines();
  private readonly byName = new Map<string, Column>();
  private earlier = new Map<string, Column>();
  private line = 1;

  constructor(readonly options: SourceOptions) {}

  /** Moves the cells, without copying, to a frame with other options. This frame must not be used afterwards. */
  handOver(options: SourceOptions): Frame {
    const { columns, parts, length, lines, byName } = this;
    return Object.assign(new Frame(options), { columns, parts, length, lines, byName });
  }

  /** How messages name the whole input: its first file, and how many more there are. */
  get name(): string {
    const more = this.parts.length - 1;
    return printable(this.parts[0].file) + (more > 0 ? ` (and ${more} more)` : "");
  }

  /** The file being read. */
  get file(): string {
    return this.parts[this.parts.length - 1].file;
  }

  /** Starts a file. Its columns join those of earlier files by name, in any case. */
  open(file: string, unit: Part["unit"], delimiter?: string): void {
    this.parts.push({ file, unit, delimiter, start: this.length, end: this.length });
    this.earlier = new Map(this.columns.map((column) => [column.name.toLowerCase(), column]));
    this.fillers = new Map(this.constants.map(([name, value]) => [this.column(name), value]));
  }

  /** Finds or creates the column for each name in a header. Throws if a name comes twice. */
  header(names: readonly string[]): Column[] {
    this.requireWidth(names.length);
    const seen = new Set<Column>();
    for (const [position, name] of names.entries()) {
      const column = this.column(name, position);
      if (seen.has(column)) {
        throw this.faultHere("repeated-column", `two columns are named ${quote(column.name)}. Rename one.`);
      }
      seen.add(column);
    }
    return [...seen];
  }

  /** Finds the column with this name, or creates it with blanks in the rows so far. */
  column(written: string, position = this.columns.length): Column {
    const clean = written.replace(/\s+/g, " ").trim().normalize();
    const name = clean === "" ? `column ${position + 1}` : clean;
    const known = this.byName.get(name) ?? this.earlier.get(name.toLowerCase());
    if (known) return known;
    requireWithin(name.length, LIMITS.cellLength, "characters in a cell", this.here());
    this.requireWidth(this.columns.length + 1);
    const column = new Column(name, clean === "", () => `${this.here()}, column ${quote(name)}`);
    while (column.length < this.length) column.push(BLANK, 0);
    this.columns.push(column);
    this.byName.set(name, column);
    return column;
  }

  /** Records which line is being read, for error messages. */
  at(line: number): void {
    this.line = line;
    if (line > LIMITS.rows) requireWithin(line, LIMITS.rows, "rows", this.here());
  }

  /** The file and line being read, as in `sales.csv, line 12`. */
  here(): string {
    const { file, unit } = this.parts[this.parts.length - 1];
    return `${printable(file)}, ${unit} ${this.line}`;
  }

  /**
   * Finishes `count` rows, the last of which is on the line being read. `filled` is the number of columns that were
   * given cells. The other columns get their value from `constants`, or a blank.
   */
  endRow(filled: number, count = 1): void {
    this.length += count;
    this.parts[this.parts.length - 1].end = this.length;
    this.lines.push(this.line - count + 1, count);
    if (filled < this.columns.length) {
      for (const column of this.columns) {
        if (column.length >= this.length) continue;
        column.pushText(this.fillers.get(column) ?? "");
        column.repeat(column.length - 1, this.length - column.length);
      }
    }
    if (this.length % 1024 < count) this.requireRoom(0);
  }

  /** Throws if this many columns would pass the limits. A new column counts a blank cell for every row so far. */
  requireWidth(columns: number): void {
    requireWithin(columns, LIMITS.columns, "columns", this.here());
    requireWithin(columns * this.length, LIMITS.cells, "cells", this.here());
  }

  /** Throws unless this many more rows fit within the limits. */
  requireRoom(rows: number): void {
    requireWithin(this.length + rows, LIMITS.rows, "rows", this.here());
    requireWithin((this.length + rows) * this.columns.length, LIMITS.cells, "cells", this.here());
  }

  filter(test: (row: number) => boolean): void {
    const rows = new Int32Array(this.length);
    let kept = 0;
    for (const part of this.parts) {
      const start = kept;
      for (let row = part.start; row < part.end; row++) if (test(row)) rows[kept++] = row;
      part.start = start;
      part.end = kept;
    }
    if (kept === this.length) return;
    for (const column of this.columns) column.keep(rows.subarray(0, kept));
    this.lines = this.lines.select(rows.subarray(0, kept));
    this.length = kept;
  }

  partOf(row: number): Part {
    return this.parts.find((part) => row < part.end) ?? this.parts[0];
  }

  lineOf(row: number): number {
    return this.lines.at(row);
  }

  /** The next row after `row` at which the line numbers jump, or the frame's length if they never do. */
  nextSkip(row: number): number {
    return this.lines.nextSkip(row);
  }

  place(row: number, column?: Column, line = this.lines.at(row)): Place {
    const { file, unit } = this.partOf(row);
    const text = `${printable(file)}, ${unit} ${line}`;
    if (!column) return { file, line, text };
    return { file, line, column: column.name, text: `${text}, column ${quote(column.name)}` };
  }

  /** Names the place of `row` in a message that has already named `beside`. The same file is not named again. */
  other(row: number, beside: number): string {
    const part = this.partOf(row);
    return part === this.partOf(beside) ? `${part.unit} ${this.lines.at(row)}` : this.place(row).text;
  }

  /** An error about one row or cell. */
  fault(row: number, column: Column | undefined, problem: string, options?: InputErrorOptions): InputError {
    const { text, ...place } = this.place(row, column);
    return new InputError(`${text}: ${problem}`, { place, ...options });
  }

  /** An error about the line being read. */
  faultHere(code: string, problem: string): InputError {
    const place = { file: this.file, line: this.line };
    return new InputError(`${this.here()}: ${problem}`, { code, place });
  }

  /** An error about the input as a whole. */
  problem(problem: string, options?: InputErrorOptions): InputError {
    return new InputError(`${this.name}: ${problem}`, { place: { file: this.parts[0].file }, ...options });
  }

  /** Adds a note for the user, unless the same note is already there. */
  note(sentence: string): void {
    if (!this.notes.includes(sentence)) this.notes.push(sentence);
  }
}

/** Adds a cell of a typed format. Nested data and invalid dates become text, so they never pass for numbers. */
export function pushValue(column: Column, value: unknown): void {
  if (typeof value === "number") column.pushNumber(value);
  else if (value === null || value === undefined) column.push(BLANK, 0);
  else if (value instanceof Date)
    column.pushText(Number.isNaN(value.getTime()) ? "(no date)" : isoText(+value));
  else column.pushText(typeof value === "object" ? "(nested data)" : String(value));
}
