export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Midnight UTC of a date, or NaN if there is no such date. Months count from 1. */
export function midnight(year: number, month: number, day: number): number {
  if (!(year >= 1000 && year <= 9999 && month >= 1 && month <= 12 && day >= 1)) return Number.NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : Number.NaN;
}

/** The same day some months on. The last day of a month goes to the last day of the other. */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  const last = Date.UTC(year, month + 1, 0);
  const endsMonth = new Date(time + DAY).getUTCDate() === 1;
  return endsMonth ? last : Math.min(last, Date.UTC(year, month, date.getUTCDate()));
}

/** ISO text, as short as the time allows. */
export function isoText(time: number, withClock = time % DAY !== 0): string {
  const text = new Date(time).toISOString();
  return withClock ? text.replace("T", " ").replace(/(\.000)?Z$/, "") : text.slice(0, -14);
}

/** The unit in which a horizon counts its steps. */
export type TimeUnit = "day" | "week" | "month";
