import { isUsualMissing } from "../cells/missing.ts";
import { findDelimiter, sampleRows } from "./delimiter.ts";
import { isValue } from "./header.ts";

/** Lines that begin with a comment sign, and blank lines among them. A spreadsheet may have put quotes around one. */
const COMMENTS = /^(?:"?(?:#|\/\/|%|--|;;)[^\n]*\n|[ \t]*\n)*/;

/** The length of the comments at the start of a text. */
export function commentLength(text: string): number {
  return COMMENTS.exec(text)?.[0].length ?? 0;
}

/**
 * Blanks the comment lines above a table, whose commas, quotes and numbers could pass for cells, and counts them.
 * The last of them stays if the table has no other header: NumPy writes `# date,y,a`, and a column may be named `#`.
 */
export function withoutComments(text: string): { text: string; comments: number } {
  const end = commentLength(text);
  const [lines, table] = [text.slice(0, end).split("\n").slice(0, -1), text.slice(end)];
  const last = lines.findLastIndex((line) => line.trim() !== "");
  if (last < 0 || table === "") return { text, comments: 0 };
  const header = lines[last].replace(/^# ?(?=[\p{L}"])/u, "");
  const [names, ...rows] = sampleRows(`${header}\n${table}`, findDelimiter(table));
  const words = (cells: readonly string[] = []): number =>
    cells.filter((cell) => !isValue(cell) && !isUsualMissing(cell.trim())).length;
  // A header may have names such as 0.1 and 0.9, but it has more words than the row below it.
  const lacksHeader = rows[0].some(isValue) && words(rows[0]) <= words(rows[1] ?? rows[0]);
  const isHeader = lacksHeader && names.length === rows[0].length;
  const kept = lines.map((_, at) => (isHeader && at === last ? `${header}\n` : "\n"));
  return {
    text: kept.join("") + table,
    comments: lines.filter((line) => line.trim() !== "").length - Number(isHeader),
  };
}
