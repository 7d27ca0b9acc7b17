import { LimitError } from "@noregret/core";
import type { Cell } from "write-excel-file/universal";
import { DAY } from "../cells/calendar.ts";
import { parseTime } from "../cells/time-text.ts";
import { isOfType, type OutputColumn } from "../output/output-table.ts";
import { count, quote } from "../words.ts";

/** A column's cells, and how many characters wide it must be to show them. */
export interface SheetColumn {
  width: number;
  at(row: number): Cell;
}

const LONGEST_TEXT = 32_767;
/** Excel counts a 29 February 1900, so programs disagree about the days before it. */
const FIRST_DAY = Date.UTC(1900, 2, 1);
/** What XML cannot hold, and the underscore of a text that looks like the escape for it. */
const ESCAPED = /[^\P{Cc}\t\n\r]|[\ufffd-\uffff]|_(?=x[\da-f]{4}_)/giu;

/** Text in the format `@`, which stays text even when someone edits the cell. */
export function textCell(text: string): Exclude<Cell, null | undefined> & object {
  if (text.length > LONGEST_TEXT)
    throw new LimitError(
      `A workbook's cell holds ${count(LONGEST_TEXT)} characters, and ${quote(text)} has more. Write CSV or Parquet instead.`,
    );
  const value = text.replace(
    ESCAPED,
    (mark) => `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
  // The library looks texts up in a plain object, so a text such as "constructor" would find an inherited property. An
  // appended NUL avoids that, and the library drops it when it writes.
  return { value: value in {} ? `${value}\0` : value, format: "@" };
}

/** Real dates, if a sheet can hold them all. A sheet knows no zones, so times with an offset are shown in UTC. */
function dateColumn({ at, dates }: OutputColumn, texts: ReadonlySet<string>): SheetColumn | undefined {
  const times = new Map<unknown, number>();
  const zoned = new Set<boolean>();
  for (const text of texts) {
    const read = parseTime(text);
    // Months, quarters and intervals stay text, because a date cell would show only their first day.
    if (!read || read.months > 0 || read.end) return undefined;
    const time = read[dates === "month-first" ? "monthFirst" : "dayFirst"] - (read.offset ?? 0);
    if (!(time >= FIRST_DAY)) return undefined;
    times.set(text, time);
    zoned.add(read.offset !== undefined);
  }
  if (zoned.size > 1) return undefined;
  const finerThan = (unit: number): boolean => [...times.values()].some((time) => time % unit !== 0);
  const format = [
    "yyyy-mm-dd",
    finerThan(DAY) || zoned.has(true) ? " hh:mm" : "",
    finerThan(60_000) ? ":ss" : "",
    finerThan(1000) ? ".000" : "",
    zoned.has(true) ? ' "UTC"' : "",
  ].join("");
  const cells = new Map(Array.from(times, ([text, time]) => [text, { value: new Date(time), format }]));
  return { width: format.length, at: (row) => cells.get(at(row)) };
}

/** Whether a column of digits was numeric in its input and loses nothing as numbers. `06` would lose its zero. */
function isNumeric({ type, stored }: OutputColumn, texts: ReadonlySet<string>): boolean {
  if (stored?.kind === "float") return [...texts].every((text) => String(Number(text)) === text);
  const whole = stored ? stored.kind === "integer" : type === "numeral";
  return whole && [...texts].every((text) => isOfType(text, "numeral"));
}

/** A column as dates, numbers, booleans or text. */
export function sheetColumn(column: OutputColumn, length: number): SheetColumn {
  const { type, at } = column;
  const texts = new Set<string>();
  let width = type === "number" ? 11 : 0;
  for (let row = 0; row < length; row++) {
    const cell = at(row);
    if (typeof cell !== "string") continue;
    texts.add(cell);
    width = Math.max(width, cell.length);
  }
  const dated = column.dates || type === "date" || type === "time" ? dateColumn(column, texts) : undefined;
  if (dated) return dated;
  const numeric = isNumeric(column, texts);
  const logical =
    column.stored?.kind === "boolean" && [...texts].every((text) => text === "true" || text === "false");
  // Without a format, a sheet shows a number of twelve digits as 1.23457E+11.
  const format = width > 11 && column.stored?.kind !== "float" ? "0" : undefined;
  const cellOf = (text: string): Cell => {
    if (logical) return text === "true";
    return numeric ? { value: Number(text), format } : textCell(text);
  };
  const cells = new Map(Array.from(texts, (text) => [text, cellOf(text)]));
  return {
    width,
    at(row) {
      const cell = at(row);
      if (typeof cell === "string") return cells.get(cell);
      if (cell === null || Number.isNaN(cell)) return null;
      return Number.isFinite(cell) ? cell : textCell(String(cell));
    },
  };
}
