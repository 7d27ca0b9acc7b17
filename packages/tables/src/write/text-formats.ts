import { LINE_END } from "../cells/cells.ts";
import { ByteWriter } from "./byte-writer.ts";
import type { OutputCell, OutputColumn, OutputTable } from "./output-table.ts";

const CHUNK = 1 << 16;
const SPECIAL = /^[=+\-@\s]|[",;\t\n\r]|\s$/;
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
const SIGNED_NUMBER = /^[-+]\d+(?:[.,]\d+)?(?:e[-+]?\d+)?$/i;

/** Text as a CSV cell. An apostrophe keeps a spreadsheet from running it as a formula. */
function textCell(text: string): string {
  if (!SPECIAL.test(text)) return text;
  const safe = FORMULA.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\n\r]|^\s|\s$/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function* chunked(length: number, head: string, line: (row: number) => string, tail = ""): Generator<string> {
  let text = head;
  for (let row = 0; row < length; row++) {
    text += line(row);
    if (text.length < CHUNK) continue;
    yield text;
    text = "";
  }
  yield text + tail;
}

/** Adds rows from `start` on until there is a chunk, and returns the first row that is left. */
function writeRows(
  bytes: ByteWriter,
  { length, columns }: OutputTable,
  start: number,
  delimiter: number,
): number {
  const bare = columns.map(({ type }) => type === "numeral" || type === "date" || type === "time");
  let row = start;
  for (; row < length && bytes.length < CHUNK; row++) {
    for (let at = 0; at < columns.length; at++) {
      const cell = columns[at].at(row);
      if (typeof cell === "string") bytes.text(bare[at] ? cell : textCell(cell));
      else if (typeof cell === "number" && !Number.isNaN(cell)) bytes.number(cell);
      bytes.code(at + 1 < columns.length ? delimiter : LINE_END);
    }
  }
  return row;
}

/** CSV or TSV. Numbers have the fewest digits that read back as the same double. */
export function* delimitedChunks(table: OutputTable, delimiter: string): Generator<Uint8Array> {
  const bytes = new ByteWriter();
  bytes.text(`${table.columns.map(({ name }) => textCell(name)).join(delimiter)}\n`);
  let row = 0;
  do {
    row = writeRows(bytes, table, row, delimiter.charCodeAt(0));
    yield bytes.take();
  } while (row < table.length);
}

function jsonCell(cell: OutputCell, { type }: OutputColumn): string {
  if (typeof cell === "number" && !Number.isFinite(cell)) return Number.isNaN(cell) ? "null" : `"${cell}"`;
  return type === "numeral" && typeof cell === "string" ? cell : JSON.stringify(cell);
}

/** A list of records, or with `lines` a record on each line. */
export function jsonChunks({ length, columns }: OutputTable, lines: boolean): Iterable<string> {
  const keys = columns.map(({ name }) => JSON.stringify(name));
  const record = (row: number): string =>
    `{${columns.map((column, at) => `${keys[at]}:${jsonCell(column.at(row), column)}`)}}`;
  if (lines) return chunked(length, "", (row) => `${record(row)}\n`);
  return chunked(length, "[", (row) => `${row > 0 ? "," : ""}\n${record(row)}`, "\n]\n");
}
