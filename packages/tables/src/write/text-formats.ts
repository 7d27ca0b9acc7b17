import { LINE_END } from "../cells/cells.ts";
import { ByteWriter } from "../output/byte-writer.ts";
import type { OutputCell, OutputColumn, OutputTable } from "../output/output-table.ts";

const CHUNK = 1 << 18;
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

/** Writes a column's cell of a row. */
type CellWriter = (row: number, bytes: ByteWriter) => void;

function cellWriter({ type, at, spell }: OutputColumn): CellWriter {
  if (spell) return spell;
  const bare = type === "numeral" || type === "date" || type === "time";
  // A name usually repeats the one in the row above, so the last escaped text is reused.
  let [last, escaped] = ["", ""];
  return (row, bytes) => {
    const cell = at(row);
    if (typeof cell === "number") bytes.number(cell);
    if (typeof cell !== "string") return;
    if (cell !== last) escaped = bare ? cell : textCell(cell);
    last = cell;
    bytes.text(escaped);
  };
}

/** Adds rows from `start` on until there is a chunk or no row is left, and returns the next row. */
function writeRows(
  bytes: ByteWriter,
  cells: readonly CellWriter[],
  start: number,
  end: number,
  delimiter: number,
): number {
  let row = start;
  for (; row < end && bytes.length < CHUNK; row++) {
    for (let at = 0; at < cells.length; at++) {
      cells[at](row, bytes);
      bytes.code(at + 1 < cells.length ? delimiter : LINE_END);
    }
  }
  return row;
}

/** CSV or TSV. Numbers have the fewest digits that read back as the same double. */
export function* delimitedChunks(table: OutputTable, delimiter: string): Generator<Uint8Array> {
  const bytes = new ByteWriter();
  bytes.text(`${table.columns.map(({ name }) => textCell(name)).join(delimiter)}\n`);
  const cells = table.columns.map(cellWriter);
  let row = 0;
  do {
    row = writeRows(bytes, cells, row, table.length, delimiter.charCodeAt(0));
    yield bytes.take();
  } while (row < table.length);
}

function jsonCell(cell: OutputCell, { type, stored }: OutputColumn): string {
  if (stored?.kind === "boolean" && (cell === "true" || cell === "false")) return cell;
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
