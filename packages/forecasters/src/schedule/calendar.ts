export const DAY = 86_400_000;

export const dayOf = (time: number): number => Math.floor(time / DAY);

/** Weeks begin on Monday, and day 0 was a Thursday. */
export const weekOf = (time: number): number => Math.floor((dayOf(time) + 3) / 7);

export function monthOf(time: number): number {
  const date = new Date(time);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export const dayOfMonth = (time: number): number => new Date(time).getUTCDate();

export const endsMonth = (time: number): boolean => dayOfMonth(time + DAY) === 1;

/** Whether a date is its month's last day, or its last Friday with only a weekend to come. */
export const closesMonth = (time: number): boolean =>
  endsMonth(time) || (new Date(time).getUTCDay() === 5 && dayOfMonth(time + 3 * DAY) <= 2);

/** The same day and hour some months earlier, or the last day of that month if it is shorter. */
export function monthsBefore(time: number, months: number): number {
  if (months === 0) return time;
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() - months + 1, 0);
  return date.setUTCDate(Math.min(day, date.getUTCDate()));
}

/** A time just after `time`, and before any other that a table can hold. */
export const justAfter = (time: number): number =>
  time + Math.max(Math.abs(time) * 2 * Number.EPSILON, 1e-300);

/** Whether a time without an offset can come twice. Clocks go back in the small hours of a Sunday: late in the year in the north, early in the south. */
export function couldRepeat(clock: number): boolean {
  const hour = (24 * (clock % DAY)) / DAY;
  if (hour < 1 || hour >= 4) return false;
  const date = new Date(clock);
  const [month, day] = [date.getUTCMonth() + 1, date.getUTCDate()];
  const autumn =
    ((month === 9 || month === 10 || month === 3) && day >= 24) ||
    ((month === 11 || month === 4) && day <= 7);
  return autumn && date.getUTCDay() === 0;
}
