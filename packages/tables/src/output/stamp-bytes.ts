import { DAY } from "../cells/calendar.ts";
import { BLANK, type Column, STAMP } from "../cells/column.ts";
import type { ByteWriter } from "./byte-writer.ts";

const DASH = 45;
const COLON = 58;
const RECENT = 2048;

/** Writes what `textAt` gives for a column of ISO times, whose rows are listed in `rows`, without making strings. */
export function stampSpeller(column: Column, rows: Int32Array): (row: number, bytes: ByteWriter) => void {
  // A cache of days and their dates, as in 20240131. It pays because a panel's series repeat the same dates.
  const days = new Float64Array(RECENT).fill(Number.NaN);
  const dates = new Int32Array(RECENT);
  return (row, bytes) => {
    const kind = column.kindAt(rows[row]);
    if (kind === BLANK) return;
    const clock = column.valueAt(rows[row]);
    const day = Math.floor(clock / DAY);
    const slot = day & (RECENT - 1);
    if (days[slot] !== day) {
      const date = new Date(clock);
      days[slot] = day;
      dates[slot] = date.getUTCFullYear() * 10_000 + (date.getUTCMonth() + 1) * 100 + date.getUTCDate();
    }
    const digits = dates[slot];
    bytes.pairs((digits / 1_000_000) | 0, ((digits / 10_000) | 0) % 100);
    bytes.pair(DASH, ((digits / 100) | 0) % 100);
    bytes.pair(DASH, digits % 100);
    const { length, separator, suffix } = column.formats[kind - STAMP];
    if (length === 10) return;
    const seconds = ((clock - day * DAY) / 1000) | 0;
    bytes.pair(separator.charCodeAt(0), (seconds / 3600) | 0);
    bytes.pair(COLON, ((seconds / 60) | 0) % 60);
    if (length === 19) bytes.pair(COLON, seconds % 60);
    if (suffix !== "") bytes.text(suffix);
  };
}
