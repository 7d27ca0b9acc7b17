import type { InputError } from "@noregret/core";
import { isUsualMissing } from "../cells/missing.ts";
import { parseNumber } from "../cells/number-text.ts";
import { parseTime } from "../cells/time-text.ts";
import { fileError } from "./errors.ts";

/** How many rows are looked at to find the delimiter and the header. */
export const SAMPLE_ROWS = 100;

/** Whether a cell reads as a number or a time. */
export function isValue(cell: string): boolean {
  const text = cell.trim();
  return parseNumber(text) !== undefined || parseTime(text) !== undefined;
}

export function isBlank(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

/**
 * The row of the header if a block of settings stands above the table, or else 0. Such a block has a few values
 * under or beside their names. The tests keep real data, such as an earlier part of the table or a table that is
 * followed by its summary, from being skipped as settings.
 */
function endOfSettings(rows: readonly (readonly string[])[]): number {
  const hasTime = (cells: readonly string[]): boolean => cells.some((cell) => parseTime(cell) !== undefined);
  const isHeader = (cells: readonly string[]): boolean =>
    cells.length > 1 && !cells.some((cell) => isValue(cell) || isUsualMissing(cell));
  const names = new Set<string>();
  for (const [at, cells] of rows.entries()) {
    const isNew = 2 * cells.filter((cell) => names.has(cell)).length <= cells.length;
    for (const cell of cells) names.add(cell);
    if (at === 0 || !isNew || !isHeader(cells) || !rows[at + 1]?.some(isValue)) continue;
    const above = rows.slice(0, at);
    if (!above.some((row) => row.some(isValue))) continue;
    const records = above.filter((row) => row.filter(isValue).length > 1);
    const below = rows.slice(at + 1).filter((row) => row.length > 0);
    const apart = above[at - 1].length === 0 || above.every((row) => row.length !== cells.length);
    const fits = below.every((row) => row.length <= cells.length + 1);
    const few = records.length <= 1 || (records.length < below.length && !records.some(hasTime));
    if (apart && fits && few && (hasTime(below[0]) || !records.some(hasTime))) return at;
  }
  return 0;
}

/**
 * The position of the header among a table's first rows, or -1. It is the row with the most words, up to the
 * first full row that holds a value, so that titles are passed over and data never is.
 */
export function findHeader(rows: readonly (readonly string[])[]): number {
  const filled = rows.map((row) => row.map((cell) => cell.trim()).filter((cell) => cell !== ""));
  const settled = endOfSettings(filled);
  if (settled > 0) return settled;
  const width = Math.max(0, ...filled.map((cells) => cells.length));
  const data = filled.findIndex((cells) => 3 * cells.length > 2 * width && cells.some(isValue));
  let best = -1;
  let most = 0;
  for (const [at, cells] of (data < 0 ? filled : filled.slice(0, data + 1)).entries()) {
    const words = cells.filter((cell) => !isValue(cell) && !isUsualMissing(cell)).length;
    // Of two rows with equally many words, the first is a title if it starts with `#` or a gap precedes the second.
    const titled = best >= 0 && at < data && (filled[at - 1].length === 0 || filled[best][0].startsWith("#"));
    if (words > most || (titled && words === most)) [best, most] = [at, words];
    // Once a header of full width has values under it, the search ends, even if those rows are mostly empty.
    else if (best >= 0 && most === width && cells.some(isValue)) break;
  }
  return best;
}

export function titleNote(titles: number): string {
  return titles === 1
    ? "1 title row above the header was skipped."
    : `${titles} title rows above the header were skipped.`;
}

/** The error for rows in which no header was found. */
export function noHeader(file: string, rows: readonly (readonly string[])[]): InputError {
  return rows.every(isBlank)
    ? fileError(file, "empty-file", "it is empty. It needs a header row and at least one row of data.")
    : fileError(file, "no-header", "it has no header. Add a first row that names the columns.");
}
