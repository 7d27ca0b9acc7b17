import { InputError, LimitError } from "@noregret/core";
import { formatCount } from "@noregret/report";
import type { ColumnCells } from "@noregret/tables";
import { type Lettering, MOST_SYMBOLS } from "./letters.ts";

/** Throws unless a sequence of this length can be predicted. */
export function requireLength(length: number, source: string): void {
  if (length === 0)
    throw new InputError(`There is nothing to predict from: ${source} is empty.`, { code: "empty-sequence" });
  if (length > MOST_SYMBOLS) {
    throw new LimitError(
      `The limit is ${formatCount(MOST_SYMBOLS, "symbol")}, and ${source} has more. Use its last part.`,
    );
  }
}

/** The rows from the oldest to the newest, with notes for the user on how they were ordered. */
function inTimeOrder({ cells, time }: ColumnCells): { rows: number[]; notes: string[] } {
  const rows = [...cells.keys()];
  if (!time) return { rows, notes: ["The rows were taken in the file's order, so the last is the newest."] };
  const { values } = time;
  const name = JSON.stringify(time.name);
  const isOrdered = (): boolean => rows.every((row, i) => i === 0 || values[rows[i - 1]] <= values[row]);
  const notes: string[] = [];
  if (!isOrdered()) {
    notes.push(`The rows were put in the order of ${name}, oldest first.`);
    // A newest-first file is reversed and not sorted, so that rows which share a time are reversed too.
    rows.reverse();
    if (!isOrdered()) rows.sort((a, b) => values[a] - values[b] || a - b);
  }
  if (rows.some((row, i) => i > 0 && values[rows[i - 1]] === values[row])) {
    notes.push(
      `Some rows share a value of ${name}. All were read as one sequence; split a file of several series first.`,
    );
  }
  return { rows, notes };
}

/** A column's letters in time order without the missing cells, where each row stands among them, and a note on each thing assumed. */
export function buildSequence(
  column: ColumnCells,
  { alphabet, codes }: Lettering,
): { letters: Int32Array; positions: Int32Array; notes: string[] } {
  const { rows, notes } = inTimeOrder(column);
  const end = rows.findLastIndex((row) => codes[row] >= 0) + 1;
  const gaps = rows.slice(0, end).filter((row) => codes[row] < 0);
  if (gaps.length > 0) {
    notes.push(
      `Passed over ${formatCount(gaps.length, "missing cell")}, joining the values on either side; the first is at ${column.locate(gaps[0]).text}.`,
    );
  }
  if (end > 0 && end < rows.length) {
    notes.push(
      `The forecast is for ${column.locate(rows[end]).text}, the first empty cell after the last value.`,
    );
  }
  if (alphabet.length === 1)
    notes.push("Only one value occurs, so it is taken as certain. Name the others with `alphabet`.");
  const positions = new Int32Array(rows.length).fill(-1);
  let position = 0;
  for (const row of rows.slice(0, end + 1)) positions[row] = codes[row] < 0 ? position : position++;
  const letters = Int32Array.from(rows, (row) => codes[row]).filter((letter) => letter >= 0);
  return { letters, positions, notes };
}
