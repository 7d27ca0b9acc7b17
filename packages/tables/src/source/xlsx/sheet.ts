import { DAY } from "../../cells/calendar.ts";
import { NO_VALUE } from "../../cells/missing.ts";
import type { GridRow } from "../grid.ts";
import type { Workbook } from "./workbook.ts";
import { type Attributes, CellText, parseXml } from "./xml.ts";

const WIDTH = 16_384;

/** The position of the column in a reference such as `AB12`. */
function columnPosition(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = 26 * column + (reference.charCodeAt(at) & 31);
  return column - 1;
}

function numberOrTime(value: number, style: string | undefined, { styles, epoch }: Workbook): unknown {
  const kind = styles[Number(style ?? 0)] ?? "number";
  if (kind === "number") return value;
  // A sheet stores a time as a fraction of a day, which is inexact, so it is rounded to the second.
  const since = Math.round((value * DAY) / 1000) * 1000;
  if (kind === "clock" && since >= 0 && since < DAY) return new Date(since).toISOString().slice(11, 19);
  // Excel counts a 29 February 1900 (day 60) that did not exist, so earlier dates need one day added.
  return new Date(epoch + since + (value < 60 && epoch < Date.UTC(1900) ? DAY : 0));
}

function cellValue(
  { t: type, s: style }: Attributes,
  text: string,
  formula: boolean,
  book: Workbook,
): unknown {
  // A formula that gives empty text has the type "str". Any other without a value was never calculated.
  if (text === "") return formula && type !== "str" ? NO_VALUE : undefined;
  if (type === "b") return text === "1" || text === "true";
  if (type === "s") {
    if (book.strings[Number(text)] === undefined) throw new Error("a text is missing");
    return book.strings[Number(text)];
  }
  if (type === "d") return text.replace(/T00:00:00(?:\.0+)?Z?$/, "");
  // An error such as #DIV/0! stays text, and is reported like any other non-number.
  const value = type === undefined || type === "n" ? Number(text) : Number.NaN;
  return Number.isNaN(value) ? text : numberOrTime(value, style, book);
}

/** The rows of a sheet that hold something, as they are parsed. */
export function* parseRows(xml: Uint8Array, book: Workbook): Generator<GridRow> {
  const rows: GridRow[] = [];
  const text = new CellText();
  let row: { line: number; cells: unknown[] } = { line: 0, cells: [] };
  let cell: Attributes = {};
  let [column, formula] = [-1, false];
  const parsing = parseXml(xml, {
    open(name, attributes) {
      text.open(name);
      if (name === "c") {
        cell = attributes();
        column = cell.r ? columnPosition(cell.r) : column + 1;
        formula = false;
      } else if (name === "f") formula = true;
      else if (name === "row") {
        row = { line: Number(attributes().r) || row.line + 1, cells: [] };
        column = -1;
      }
    },
    close(name) {
      text.close(name);
      if (name === "c") {
        if (!(column >= 0 && column < WIDTH)) throw new Error("a cell lies outside its sheet");
        const value = cellValue(cell, text.take(), formula, book);
        if (value !== undefined) row.cells[column] = value;
      } else if (name === "row" && row.cells.length > 0) rows.push(row);
    },
    text: (piece) => text.add(piece),
  });
  for (const _ of parsing) yield* rows.splice(0);
  yield* rows;
}
