import { DAY } from "../cells/calendar.ts";
import { BLANK, type Column, STAMP } from "../cells/column.ts";
import type { ByteWriter } from "./byte-writer.ts";

const DASH = 45;
const COLON = 58;

/** Writes what `textAt` gives for a column of ISO times, whose rows are listed in `rows`, without making strings. */
export function stampSpeller(column: Column, rows: Int32Array): (row: number, bytes: ByteWriter) => void {
  // Neighbouring rows mostly share a day.
  const last = { day: Number.NaN, year: 0, month: 0, date: 0 };
  return (row, bytes) => {
    const kind = column.kindAt(rows[row]);
    if (kind === BLANK) return;
    const clock = column.valueAt(rows[row]);
    const day = Math.floor(clock / DAY);
    if (day !== last.day) {
      const date = new Date(clock);
      last.day = day;
      last.year = date.getUTCFullYear();
      last.month = date.getUTCMonth() + 1;
      last.date = date.getUTCDate();
    }
    bytes.pairs((last.year / 100) | 0, last.year % 100);
    bytes.pair(DASH, last.month);
    bytes.pair(DASH, last.date);
    const { length, separator, suffix } = column.shapes[kind - STAMP];
    if (length === 10) return;
    const seconds = ((clock - day * DAY) / 1000) | 0;
    bytes.pair(separator.charCodeAt(0), (seconds / 3600) | 0);
    bytes.pair(COLON, ((seconds / 60) | 0) % 60);
    if (length === 19) bytes.pair(COLON, seconds % 60);
    if (suffix !== "") bytes.text(suffix);
  };
}
