import type { Times } from "@noregret/forecasters";
import { DAY, midnight } from "./calendar.ts";

const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** A way to write a time as a number. It is tried if the column's name matches; `read` is NaN out of range. */
interface Form {
  name: RegExp;
  months?: number;
  read(value: number): number;
}

/** `20240131` as a time, or NaN. */
export function compactDate(value: number): number {
  if (!Number.isInteger(value) || value < 19e6 || value > 21e6) return Number.NaN;
  return midnight(Math.floor(value / 10_000), Math.floor(value / 100) % 100, value % 100);
}

function serialDate(value: number): number {
  return value > 10_000 && value < 80_000
    ? SPREADSHEET_EPOCH + Math.round((value * DAY) / 1000) * 1000
    : Number.NaN;
}

/**
 * Whether a column named like `time` holds spreadsheet dates. Whole numbers may just count steps, so some values
 * must have a fraction of a day, and all must fall on a whole minute.
 */
export function showsSerialTimes(name: string, values: Float64Array): boolean {
  if (!/time|^ds$|^ts$/i.test(name) || values.every(Number.isInteger)) return false;
  return values.every((value) => serialDate(value) % 60_000 === 0);
}

/** `04.2024` as a month, or NaN. Left as numbers, all Januaries would sort before the first February. */
function dottedMonth(value: number): number {
  const year = Math.round((value % 1) * 10_000);
  const fits = year >= 1900 && year < 2100 && Number(value.toFixed(4)) === value;
  return fits ? midnight(year, Math.floor(value), 1) : Number.NaN;
}

const FORMS: Form[] = [
  { name: /(?:)/, read: compactDate },
  { name: /dat[eu]|mon|period|zeit/i, months: 1, read: dottedMonth },
  { name: /year|^yr$/i, months: 12, read: (v) => (Number.isInteger(v) ? midnight(v, 1, 1) : Number.NaN) },
  { name: /month/i, months: 1, read: (v) => midnight(Math.floor(v / 100), v % 100, 1) },
  { name: /dat[eu]|stamp/i, read: serialDate },
  { name: /dat[eu]|time|^ds$|^ts$|cutoff/i, read: (v) => (v > 1e8 && v < 5e9 ? v * 1000 : Number.NaN) },
  { name: /dat[eu]|time|^ds$|^ts$|cutoff/i, read: (v) => (v > 1e11 && v < 5e12 ? v : Number.NaN) },
];

/** Numbers as times: compact dates, years, spreadsheet dates, Unix seconds or milliseconds, or else an index. */
export function numericTimes(name: string, values: Float64Array): Times {
  for (const form of FORMS) {
    if (!form.name.test(name) || values.some((value) => Number.isNaN(form.read(value)))) continue;
    return { scale: "calendar", values: values.map(form.read), ...(form.months && { months: form.months }) };
  }
  return { scale: "index", values };
}
