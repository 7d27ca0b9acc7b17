import { InputError } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import { type Frame, pushValue } from "../cells/frame.ts";
import { counted, printable, quote, reasonOf } from "../words.ts";
import type { Bytes } from "./bytes.ts";
import { fileError } from "./errors.ts";
import { readGrid } from "./grid.ts";
import { lineBlocks, wholeText } from "./text.ts";

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses a file's JSON, or that of one of its lines. */
export function parseJson(text: string, file: string, onLine?: number): unknown {
  if (text.trim() === "") throw fileError(file, "empty-file", "it is empty.");
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = reasonOf(error);
    const position = /position (\d+)/.exec(reason);
    const line = onLine ?? (position ? text.slice(0, +position[1]).split("\n").length : undefined);
    const where = printable(file) + (line ? `, line ${line}` : "");
    throw new InputError(`${where}: this is not valid JSON (${reason}).`, {
      code: "invalid-json",
      place: { file, line },
    });
  }
}

/**
 * Python writes a missing number as a bare NaN, which JSON does not allow. And an identifier of 16 digits or more must
 * be read as text, or its last digits would be lost.
 */
function mended(text: string): string {
  if (!/NaN|[\s:,[]-?\d{16}/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\bNaN\b|-?\d[\d.eE+-]*/g, (token) =>
    token === "NaN" ? "null" : /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
  );
}

/** Gives a function that adds one record. A field that a record lacks is missing. */
function recordReader(frame: Frame): (record: unknown, line: number) => void {
  const columns = new Map<string, Column>();
  return (record, line) => {
    frame.at(line);
    if (!isFields(record))
      throw frame.faultHere("not-a-table", "expected an object with a field for each column.");
    const names = Object.keys(record);
    if (names.length === 0) return;
    if (columns.size < names.length) frame.requireWidth(names.length);
    for (const name of names) {
      const column = columns.get(name) ?? frame.column(name, 0);
      columns.set(name, column);
      if (column.length > frame.length) {
        throw frame.faultHere("repeated-column", `two fields are named ${quote(column.name)}. Rename one.`);
      }
      pushValue(column, record[name]);
    }
    frame.endRow(names.length);
  };
}

function readLines(
  lines: readonly string[],
  first: number,
  frame: Frame,
  add: ReturnType<typeof recordReader>,
): void {
  for (const [at, line] of lines.entries()) {
    frame.at(first + at);
    if (line.trim() !== "") add(parseJson(mended(line), frame.file, first + at), first + at);
  }
}

/** Reads JSON Lines: an object on each line. */
export async function readJsonLines(bytes: Bytes, frame: Frame): Promise<void> {
  frame.open(bytes.name, "line");
  const add = recordReader(frame);
  let next = 1;
  for await (const block of lineBlocks(bytes)) {
    const lines = block.slice(0, -1).split("\n");
    readLines(lines, next, frame, add);
    next += lines.length;
  }
}

/** `{name: [values]}`, or pandas' `{name: {index: value}}`, whose index becomes an unnamed column. */
function readColumns(document: Fields, frame: Frame): void {
  const entries = Object.entries(document as Record<string, Fields>);
  const keys = Object.keys(entries[0][1]);
  for (const [name, cells] of entries) {
    const own = Object.keys(cells);
    if (own.length !== keys.length || !keys.every((key) => Object.hasOwn(cells, key))) {
      const problem = `${quote(name)} has ${counted(own.length, "value")} that do not line up with the ${keys.length}`;
      throw fileError(frame.file, "uneven-row", `${problem} of ${quote(entries[0][0])}.`);
    }
  }
  const indexed = !Array.isArray(entries[0][1]);
  const columns = frame.header([...(indexed ? [""] : []), ...entries.map(([name]) => name)]);
  for (const [row, key] of keys.entries()) {
    frame.at(row + 1);
    const cells = [...(indexed ? [key] : []), ...entries.map(([, values]) => values[key])];
    for (const [at, column] of columns.entries()) pushValue(column, cells[at]);
    frame.endRow(columns.length);
  }
}

function readRows(rows: readonly unknown[], frame: Frame): void {
  if (rows.length > 0 && rows.every(Array.isArray)) {
    const short = rows.findIndex((row) => row.length !== rows[0].length);
    if (short >= 0)
      throw fileError(frame.file, "uneven-row", `row ${short + 1} is not as long as the header.`);
    readGrid(rows.map((cells, at) => ({ line: at + 1, cells })).values(), frame);
    return;
  }
  const add = recordReader(frame);
  for (const [at, record] of rows.entries()) add(record, at + 1);
}

function isJsonLines(text: string): boolean {
  return /^\s*\{.*\}[ \t]*\n\s*\{/.test(text.slice(0, 1_000_000).trimStart());
}

/** Reads a JSON document of records, rows or columns. */
export async function readJsonTable(bytes: Bytes, frame: Frame): Promise<void> {
  const text = await wholeText(bytes);
  if (isJsonLines(text)) {
    frame.open(bytes.name, "line");
    readLines(text.split("\n"), 1, frame, recordReader(frame));
    return;
  }
  const document = parseJson(mended(text), bytes.name);
  frame.open(bytes.name, "record");
  const fields = isFields(document) ? document : {};
  const values = Object.values(fields);
  const lists = values.filter((value) => Array.isArray(value) && value.some(isFields));
  const { columns, data, index } = fields;
  if (Array.isArray(document)) readRows(document, frame);
  else if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const rows = [columns, ...data];
    readRows(Array.isArray(index) ? rows.map((row, at) => [index[at - 1] ?? "", ...row]) : rows, frame);
  } else if (lists.length === 1) readRows(lists[0] as unknown[], frame);
  else if (values.length > 0 && (values.every(Array.isArray) || values.every(isFields)))
    readColumns(fields, frame);
  else if (values.length > 0 && lists.length === 0) readRows([fields], frame);
  else
    throw fileError(
      frame.file,
      "not-a-table",
      "expected a list of records, or an object with a list for each column.",
    );
}
