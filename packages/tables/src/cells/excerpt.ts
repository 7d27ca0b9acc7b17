import type { Excerpt } from "../reading.ts";
import type { Frame } from "./frame.ts";

export const EXCERPT_ROWS = 5;

/** A few rows from `start` on, as text, to show to the user. */
export function excerptOf(frame: Frame, start = 0): Excerpt {
  const rows = Array.from({ length: Math.min(EXCERPT_ROWS, frame.length - start) }, (_, i) => start + i);
  return {
    unit: frame.partOf(start).unit,
    length: frame.length,
    columns: frame.columns.map(({ name }) => ({ name })),
    rows: rows.map((row) => ({
      line: frame.lineOf(row),
      cells: frame.columns.map((column) => column.textAt(row)),
    })),
  };
}
