import { DAY, midnight } from "./calendar.ts";

/** How an ISO time is spelled around its digits. With the clock time, it gives back the text. */
export interface StampFormat {
  /** The characters that the clock time covers: 10 for a date, 16 with minutes, 19 with seconds. */
  length: number;
  separator: string;
  /** What follows: a fraction of a second, an offset. */
  suffix: string;
}

const SPACE = 32;
const DASH = 45;
const COLON = 58;
const LETTER_T = 84;
const PAIRS = Array.from({ length: 60 }, (_, n) => String(n).padStart(2, "0"));
/** `HH:MM` by the minute of the day, filled as needed. */
const MINUTES = new Array<string>(24 * 60);

function pair(codes: Uint8Array, at: number): number {
  const tens = codes[at] - 48;
  const units = codes[at + 1] - 48;
  return tens >>> 0 < 10 && units >>> 0 < 10 ? tens * 10 + units : -1e6;
}

/** How much of a cell has the punctuation of an ISO time, as in {@link StampFormat}, or 0. */
export function stampLength(codes: Uint8Array, start: number, end: number): number {
  const size = end - start;
  if (size < 10 || codes[start + 4] !== DASH || codes[start + 7] !== DASH) return 0;
  if (size === 10) return 10;
  const separator = codes[start + 10];
  if (size < 16 || (separator !== SPACE && separator !== LETTER_T) || codes[start + 13] !== COLON) return 0;
  return size >= 19 && codes[start + 16] === COLON ? 19 : 16;
}

/** A cache of dates, as in 20240131, and their midnights. It pays because a panel's series repeat the same dates. */
const RECENT = 2048;
const recentDates = new Int32Array(RECENT).fill(-1);
const recentMidnights = new Float64Array(RECENT);

function cachedMidnight(year: number, month: number, day: number): number {
  const date = year * 10_000 + month * 100 + day;
  const slot = ((year * 12 + month) * 31 + day) % RECENT;
  if (recentDates[slot] !== date) {
    recentDates[slot] = date;
    recentMidnights[slot] = midnight(year, month, day);
  }
  return recentMidnights[slot];
}

/** Converts ISO times to numbers and back. The last day's text is cached, as neighbouring rows often share it. */
export class Stamps {
  private day = Number.NaN;
  private dayText = "";

  /** The clock time as if it were UTC, or NaN. */
  read(codes: Uint8Array, start: number, length: number): number {
    const year = pair(codes, start) * 100 + pair(codes, start + 2);
    const month = pair(codes, start + 5);
    const day = pair(codes, start + 8);
    if (year < 0 || month < 0 || day < 0) return Number.NaN;
    const date = cachedMidnight(year, month, day);
    if (length === 10) return date;
    const hour = pair(codes, start + 11);
    const minute = pair(codes, start + 14);
    const second = length === 19 ? pair(codes, start + 17) : 0;
    if (hour >>> 0 > 23 || minute >>> 0 > 59 || second >>> 0 > 59) return Number.NaN;
    return date + ((hour * 60 + minute) * 60 + second) * 1000;
  }

  write(clock: number, format: StampFormat): string {
    const day = Math.floor(clock / DAY);
    if (day !== this.day) {
      this.day = day;
      this.dayText = new Date(day * DAY).toISOString().slice(0, 10);
    }
    if (format.length === 10) return this.dayText;
    const seconds = ((clock - day * DAY) / 1000) | 0;
    const minutes = (seconds / 60) | 0;
    MINUTES[minutes] ??= `${PAIRS[(minutes / 60) | 0]}:${PAIRS[minutes % 60]}`;
    const text = this.dayText + format.separator + MINUTES[minutes];
    return format.length === 16 ? text + format.suffix : `${text}:${PAIRS[seconds % 60]}${format.suffix}`;
  }
}
