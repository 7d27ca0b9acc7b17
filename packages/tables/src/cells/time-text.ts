import { DAY, midnight } from "./calendar.ts";
import { parseMonth, parsePeriod, parseYear, splitYear } from "./period-text.ts";

/** A text read as a time. Times are clock times, as if in UTC. */
export interface TimeText {
  /** The two readings differ for `01/02/2024`. One is NaN for `13/02/2024`. */
  dayFirst: number;
  monthFirst: number;
  /** Milliseconds ahead of UTC, if stated. */
  offset?: number;
  /** The length of the period named, or 0 for a date. */
  months: number;
  /** Where the text is an interval, its end as written. */
  end?: TimeText;
}

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK = /(?:,? (?:at )?|t)(\d\d?):(\d\d)(?::(\d\d))?([.,]\d+)?(?: ?([ap])\.?m\.?)?(.*)$/;
// ENTSO-E names the zone in brackets only around a change of the clocks, so that is not taken for an offset.
const OFFSET = /^( ?(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?)(?: ?\([a-z/]{3,9}\))?$/;
const BETWEEN = / ?(?:--|[-–—/,]| to | bis ) ?/g;
/** An interval may end in a time of day alone, or in an ISO duration. */
const SHORT_END = /^(?:\d\d?:\d\d|p(?=.*\d)[\dymwdths]+)$/;

function unambiguous(time: number, months = 0): TimeText {
  return { dayFirst: time, monthFirst: time, months };
}

function day(year: string, month: string | number, date: string): TimeText {
  return unambiguous(midnight(parseYear(year), +month, +date));
}

const FORMS: [RegExp, (m: string[]) => TimeText][] = [
  [/^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/, (m) => day(m[1], m[3], m[4])],
  [/^(\d{4})[m年년] ?(\d\d?)[d月월] ?(\d\d?)[日일]?$/, (m) => day(m[1], m[2], m[3])],
  // No country puts the month first between full stops.
  [/^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/, (m) => day(m[3], m[2], m[1])],
  [
    /^(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)$/,
    (m) => ({ ...day(m[4], m[3], m[1]), monthFirst: day(m[4], m[1], m[3]).monthFirst }),
  ],
  [
    /^(\d\d?)(?:st|nd|rd|th|er|\.| de)?[- /]?(\p{L}{3,10})\.?(?:,| de)?[- /]?(\d{4}|\d\d)$/u,
    (m) => day(m[3], parseMonth(m[2]), m[1]),
  ],
  [
    /^([a-z]{3,9})\.?[- /](\d\d?)(?:st|nd|rd|th)?(?:, ?|[- /])(\d{4}|\d\d)$/,
    (m) => day(m[3], parseMonth(m[1]), m[2]),
  ],
  [/^(\d{4})[- /]([a-z]{3,9})[- /](\d\d?)$/, (m) => day(m[1], parseMonth(m[2]), m[3])],
];

function exists({ dayFirst, monthFirst }: TimeText): boolean {
  return !Number.isNaN(dayFirst) || !Number.isNaN(monthFirst);
}

function parseDate(text: string): TimeText | undefined {
  for (const [form, read] of FORMS) {
    const match = form.exec(text);
    const date = match && read(match);
    if (date && exists(date)) return date;
  }
  const period = parsePeriod(text);
  if (period) return unambiguous(period.start, period.months);
  const year = splitYear(text);
  return year === undefined ? undefined : unambiguous(midnight(year, 1, 1), 12);
}

function parseInstant(written: string): TimeText | undefined {
  const text = written.replace(WEEKDAY, "");
  const clock = CLOCK.exec(text);
  if (!clock) return parseDate(text);
  const [, hours, minutes, seconds = "0", fraction = "0", half, zone] = clock;
  const offset = OFFSET.exec(zone);
  const date = offset && parseDate(text.slice(0, clock.index));
  if (!date || date.months > 0 || +minutes > 59 || +seconds > 59) return undefined;
  const hour = half ? (+hours % 12) + (half === "p" ? 12 : 0) : +hours;
  const since = ((hour * 60 + +minutes) * 60 + +seconds + Number(fraction.replace(",", "."))) * 1000;
  if (since > DAY || (half && +hours > 12)) return undefined;
  const ahead =
    (offset[2] === "-" ? -60_000 : 60_000) * (60 * Number(offset[3] ?? 0) + Number(offset[4] ?? 0));
  return {
    dayFirst: date.dayFirst + since,
    monthFirst: date.monthFirst + since,
    months: 0,
    offset: offset[1].trim() === "" ? undefined : ahead,
  };
}

/** An interval stands for its start. Its end can still settle the order of day and month. */
function parseInterval(written: string): TimeText | undefined {
  const text = written.replace(/^[[(](.*)[\])]$/, "$1").replace(/(?<=^|[ -])(\d{4}-\d\d-\d\d) utc/g, "$1");
  for (const { index, 0: mark } of text.matchAll(BETWEEN)) {
    const rest = text.slice(index + mark.length);
    const start = index > 5 && rest.length > 2 && parseInstant(text.slice(0, index));
    if (!start) continue;
    if (SHORT_END.test(rest)) return start;
    const end = parseInstant(rest);
    if (end?.months !== start.months) continue;
    const read = (order: "dayFirst" | "monthFirst"): number =>
      Number.isNaN(end[order]) ? Number.NaN : start[order];
    const covered = Math.round((end.dayFirst - start.dayFirst) / (30.44 * DAY));
    const months = start.months && start.months + covered;
    const interval = { ...start, dayFirst: read("dayFirst"), monthFirst: read("monthFirst"), months, end };
    if (exists(interval) && months >= 0) return interval;
  }
  return undefined;
}

/** Reads a date, period, time or interval. `Date.parse` is not used: it depends on the machine's time zone. */
export function parseTime(written: string): TimeText | undefined {
  if (written.length > 80 || !/\d\d/.test(written)) return undefined;
  const text = written.toLowerCase().replace(/\s+/g, " ");
  return parseInstant(text) ?? parseInterval(text);
}
