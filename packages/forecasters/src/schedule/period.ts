import type { Times } from "../table/table.ts";
import { closesMonth, DAY, dayOfMonth, monthOf, monthsBefore } from "./calendar.ts";

/** A length of time: whole months, or a span in milliseconds. */
export interface Duration {
  months: number;
  span: number;
}

/** The stretch of time that an outcome covers, on either side of its date. */
export interface Period {
  /** The time from the period's start to its date. It is zero unless the date is known to be the period's last day. */
  before: Duration;
  /** From its date until it is complete. */
  after: Duration;
}

/** A date's period is inferred from this many gaps between dates, ending with its own, so one odd gap is outvoted. */
export const GAPS = 5;
/** A gap of at least this many times the usual one means missing dates. A shorter gap is just a long period. */
const MISSING = 1.5;
const NONE: Duration = { months: 0, span: 0 };

/** Roughly how long a duration lasts. */
export const roughMilliseconds = ({ months, span }: Duration): number => months * 30 * DAY + span;

/** How long a period lasts, whether its date marks its end or its start. */
export const periodDuration = ({ before, after }: Period): Duration =>
  roughMilliseconds(before) > 0 ? before : after;

export const later = (time: number, { months, span }: Duration): number => monthsBefore(time, -months) + span;
export const earlier = (time: number, { months, span }: Duration): number =>
  monthsBefore(time, months) - span;

/** The upper median of the gaps between rising values. Guessing too long a period is safe, as it cannot leak. */
function usualGap(values: readonly number[]): number {
  const gaps = values.slice(1).map((value, i) => value - values[i]);
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

function spacing(dates: readonly number[]): Duration {
  const span = usualGap(dates);
  // Months dated by their first working day can be as little as 26 days apart.
  const monthly = span >= 26 * DAY && (span !== 28 * DAY || dates.length === 2);
  const months = monthly ? usualGap(dates.map(monthOf)) : 0;
  return months > 0 ? { months, span: 0 } : { months: 0, span };
}

/** The period assumed for a single date: a year, so that its outcome is not taken as known too early. */
function longest(date: number): Duration {
  return dayOfMonth(date) === 1 ? { months: 12, span: 0 } : { months: 0, span: 366 * DAY };
}

/**
 * The period that rising dates show, by how they are spelled or spaced. A date is taken as the start of its period
 * unless it is known to be the end. `lone` is the length to take if there is only one.
 */
export function inferPeriod(time: Times, dates: readonly number[], lone = longest(dates[0])): Period {
  if (time.period) return time.period;
  const length = time.months ? { months: time.months, span: 0 } : dates.length > 1 ? spacing(dates) : lone;
  const monthEnds =
    !time.months &&
    dates.length > 1 &&
    length.months > 0 &&
    2 * dates.filter(closesMonth).length > dates.length;
  if (!time.endsPeriod && !monthEnds) return { before: NONE, after: length };
  return {
    before: length,
    after: { months: 0, span: monthEnds || dates.every((date) => date % DAY === 0) ? DAY : 0 },
  };
}

/** The period of `dates[i]`, which lasts until the next date unless dates are missing in between. */
export function periodAt(time: Times, dates: readonly number[], i: number, lone?: Duration): Period {
  const end = Math.min(i + 2, dates.length);
  const usual = inferPeriod(time, dates.slice(Math.max(0, end - GAPS - 1), end), lone);
  const gap = dates[i + 1] - dates[i];
  const length = roughMilliseconds(usual.after);
  if (time.months || time.period || usual.before !== NONE || !(gap > length)) return usual;
  if (gap < MISSING * length)
    return usual.after.months > 0 ? usual : { before: NONE, after: { months: 0, span: gap } };
  // If a neighbouring gap is about as long, the series has changed its frequency, and no dates are missing.
  const repeats = [i - 1, i + 1].some((j) => Math.abs(dates[j + 1] - dates[j] - gap) <= gap / 8);
  return repeats ? inferPeriod(time, dates.slice(i, i + 2)) : usual;
}
