import { addMonths, DAY, midnight } from "./calendar.ts";

/** A month, quarter or the like, read from text. */
export interface ParsedPeriod {
  /** NaN if there is no such period. */
  start: number;
  /** Its length, or 0 for a week or a day. */
  months: number;
}

// English first, and then German, French, Spanish, Italian, Portuguese, Dutch and Scandinavian where they differ.
const MONTHS = [
  "january januar jänner janvier enero gennaio janeiro januari",
  "february februar février fevrier febrero febbraio fevereiro februari",
  "march märz maerz mrz mars marzo março maart mrt marts",
  "april avril abril aprile",
  "may mai mayo maggio maio mei maj",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august août aout agosto augustus augusti",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember décembre decembre diciembre dicembre dezembro desember",
].map((names) => names.split(" "));

/** The month that a name or its first letters stand for, from 1, or 0 if that is not one month. */
export function parseMonth(word: string): number {
  const fits = MONTHS.map((names) => names.some((name) => name.startsWith(word)));
  return fits.indexOf(true) === fits.lastIndexOf(true) ? fits.indexOf(true) + 1 : 0;
}

/** Reads a year. One of two digits is taken to lie in 1950 to 2049. */
export function parseYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 50 ? 2000 : 1900);
}

/** The words for the parts of a year, by their length in months. `T` is the quarter of Romance languages. */
const UNITS = new Map(
  Object.entries({
    12: "a",
    6: "s h hj half semester semestre halbjahr",
    3: "q t k qtr quarter quartal vierteljahr trim trimestre kwartaal kvartal",
    1: "m mm",
    0: "w kw v u wk week woche semaine",
  }).flatMap(([months, words]) => words.split(" ").map((word) => [word, Number(months)] as const)),
);

function isoWeek(year: number, week: number): number {
  const monday = (of: number): number => {
    const fourth = midnight(of, 1, 4);
    return fourth - ((new Date(fourth).getUTCDay() + 6) % 7) * DAY;
  };
  const time = monday(year) + (week - 1) * 7 * DAY;
  return week >= 1 && time < monday(year + 1) ? time : Number.NaN;
}

function nth(year: string, unit: string, count: string | number): ParsedPeriod {
  const months = UNITS.get(unit);
  if (months === undefined) return { start: Number.NaN, months: 0 };
  if (months === 0) return { start: isoWeek(parseYear(year), +count), months };
  return { start: midnight(parseYear(year), (+count - 1) * months + 1, 1), months };
}

function dayOfYear(year: number, day: number): ParsedPeriod {
  const start = midnight(year, 1, 1) + (day - 1) * DAY;
  return { start: new Date(start).getUTCFullYear() === year ? start : Number.NaN, months: 0 };
}

/** As in `Nov-Jan 2024`, where the year is that of the last month. */
function monthRange(first: number, last: number, year: number): ParsedPeriod {
  const before = (last - first + 12) % 12;
  return { start: first > 0 ? addMonths(midnight(year, last, 1), -before) : Number.NaN, months: before + 1 };
}

const FORMS: [RegExp, (m: string[]) => ParsedPeriod][] = [
  [/^(\d{4})[-/:](\d\d?)$/, (m) => nth(m[1], "m", m[2])],
  [/^(\d\d?)[-/](\d{4})$/, (m) => nth(m[2], "m", m[1])],
  // Statistics Netherlands writes a quarter so. With a space or a dash, KW is the German week.
  [/^(\d{4})kw(0[1-4])$/, (m) => nth(m[1], "q", m[2])],
  [/^(\d{4})[- :/.](i{1,3}|iv)$/, (m) => nth(m[1], "q", m[2] === "iv" ? 4 : m[2].length)],
  [/^(\d{4})jj00$/, (m) => nth(m[1], "a", 1)],
  [/^(\d{4})-?d(\d{3})$/, (m) => dayOfYear(+m[1], +m[2])],
  [/^(\d{4})[- :/_.,]{0,2}([a-z]+)\.? ?(\d\d?)$/, (m) => nth(m[1], m[2], m[3])],
  // A year that follows without a separator must begin with 19 or 20: `Q12024` is a quarter, but `Q13456` is an ID.
  [/^([a-z]+)\.? ?(\d\d?)(?:[- /_.,]{1,2}|(?=19|20))(\d{4})$/, (m) => nth(m[3], m[1], m[2])],
  [/^(q)([1-4])[- /]'?(\d\d)$/, (m) => nth(m[3], m[1], m[2])],
  [/^([1-4])([qh])[- ']?(\d\d)$/, (m) => nth(m[3], m[2], m[1])],
  [
    /^(\d\d?)(?:(?:st|nd|rd|th|er|e|ème|\.?[º°]|\.)? |\.)?([a-z]+)\.?(?: de| of)?[- /]?(\d{4})$/,
    (m) => nth(m[3], m[2], m[1]),
  ],
  [/^(\d{4}),? (\d)(?:st|nd|rd|th|e|\.)? ?([a-z]+)$/, (m) => nth(m[1], m[3], m[2])],
  [/^(\p{L}{3,10})\.?,?(?: de)?[- /]?(\d{4}|(?<=-)\d\d)$/u, (m) => nth(m[2], "m", parseMonth(m[1]))],
  [/^(\d{4}),?[- /]?(\p{L}{3,10})\.?$/u, (m) => nth(m[1], "m", parseMonth(m[2]))],
  [/^(\d{4})[年년] ?(\d\d?)[月월]$/, (m) => nth(m[1], "m", m[2])],
  [
    /^([a-z]{3,9})(?: ?[-–] ?| to )([a-z]{3,9}) (\d{4})$/,
    (m) => monthRange(parseMonth(m[1]), parseMonth(m[2]), +m[3]),
  ],
];

/** Reads a period in lower case, as statistics offices and data frames spell it. */
export function parsePeriod(text: string): ParsedPeriod | undefined {
  for (const [form, read] of FORMS) {
    const match = form.exec(text);
    const period = match && read(match);
    if (period && !Number.isNaN(period.start)) return period;
  }
  return undefined;
}

/** The first year of a year that straddles two, such as `2023/24`. */
export function splitYear(text: string): number | undefined {
  const [, first, second] = /^((?:19|20)\d\d) ?[-/–] ?(\d\d|\d{4})$/.exec(text) ?? [];
  return first && String(+first + 1).endsWith(second) ? +first : undefined;
}
