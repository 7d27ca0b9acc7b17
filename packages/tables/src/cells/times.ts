import type { InputErrorOptions } from "@noregret/core";
import type { Times } from "@noregret/forecasters";
import { quote } from "../words.ts";
import { DAY } from "./calendar.ts";
import { type Column, STAMP, TEXT } from "./column.ts";
import type { Frame } from "./frame.ts";
import { Missing } from "./missing.ts";
import { readNumbers } from "./numbers.ts";
import { numericTimes, showsSerialTimes } from "./numeric-times.ts";
import { PAGE } from "./page.ts";
import { splitYear } from "./period-text.ts";
import { isNumeric, profileOf, timeTexts } from "./profile.ts";
import { colonQuarter } from "./quarters.ts";
import { ROWS_IN_ORDER } from "./time-parts.ts";
import { parseTime, type TimeText } from "./time-text.ts";

type Order = "dayFirst" | "monthFirst";

const ASK_ORDER: InputErrorOptions = {
  code: "ambiguous-dates",
  remedies: [
    { setting: "dates", value: "day-first" },
    { setting: "dates", value: "month-first" },
  ],
};
const THREE_PAIRS = /^(\d\d)[-/.]\d\d[-/.](\d\d)(?!\d)/;

/** The order of day and month that most unambiguous dates in these columns have. Undefined if there are none. */
function orderShown(columns: readonly Column[]): Order | undefined {
  const votes = { dayFirst: 0, monthFirst: 0 };
  for (const column of columns) {
    for (const time of timeTexts(column)) {
      if (time && Number.isNaN(time.monthFirst)) votes.dayFirst++;
      if (time && Number.isNaN(time.dayFirst)) votes.monthFirst++;
    }
  }
  if (votes.dayFirst + votes.monthFirst === 0) return undefined;
  return votes.dayFirst >= votes.monthFirst ? "dayFirst" : "monthFirst";
}

/** Decides whether a column's dates have the day or the month first. Throws if nothing tells. */
export function settleOrder(frame: Frame, column: Column): Order {
  const { dates, earlier } = frame.options;
  if (dates) return dates === "day-first" ? "dayFirst" : "monthFirst";
  const pairs = column.texts.map((text) => THREE_PAIRS.exec(text)).filter((match) => match !== null);
  const kinds = (at: number): number => new Set(pairs.map((match) => match[at])).size;
  if (kinds(2) > kinds(1)) {
    throw frame.fault(
      0,
      column,
      `${quote(column.textAt(0))} may begin or end with its year. If it begins so, write the dates as 2024-01-31.`,
      ASK_ORDER,
    );
  }
  const open = timeTexts(column).findIndex((time) => time && time.dayFirst !== time.monthFirst);
  if (open < 0) return "dayFirst";
  const before = earlier?.dates && (earlier.dates === "day-first" ? "dayFirst" : "monthFirst");
  const order = orderShown([column]) ?? orderShown(frame.columns) ?? before;
  if (order) {
    frame.spelling.dates = order === "dayFirst" ? "day-first" : "month-first";
    frame.note(`Dates were read with the ${order === "dayFirst" ? "day" : "month"} first.`);
    return order;
  }
  let row = 0;
  while (row < frame.length - 1 && column.textAt(row) !== column.texts[open]) row++;
  const problem = `${quote(column.texts[open])} may have the day or the month first, and no other date settles it.`;
  throw frame.fault(row, column, problem, ASK_ORDER);
}

function notATime(frame: Frame, column: Column, row: number): Error {
  const otherwise = "or remove the row if it is a total or a note.";
  if (new Missing(column, frame.options).at(row))
    return frame.fault(row, column, `the time is missing. Fill it in, ${otherwise}`, {
      code: "missing-time",
    });
  const text = quote(column.textAt(row));
  const { times, numbers, filled } = profileOf(frame, column);
  // For a stray cell we do not suggest ignoring the time column, which would lose the timing of all other rows.
  if (2 * Math.max(times, numbers) >= filled) {
    const problem = `${text} is not a time like the others. Correct it, ${otherwise}`;
    return frame.fault(row, column, problem, { code: "not-a-time" });
  }
  const problem = `times spelled like ${text} cannot be read. Write them like 2024-05-31 14:00, 2024-05 or 2024Q2.`;
  // Using the rows' order is suggested only where it cannot look ahead: no time comes twice, and no other column of
  // text might say when a forecast was made.
  const alone =
    column.texts.length === frame.length &&
    frame.columns.every((other) => other === column || isNumeric(frame, other));
  return frame.fault(row, column, problem, {
    code: "unknown-time-spelling",
    remedies: alone ? [ROWS_IN_ORDER] : [],
  });
}

/** Whether the apparent UTC offsets are really the ends of intervals, as in `08:00-09:00`, `09:00-10:00`. */
function endsIntervals(values: Float64Array, local: Float64Array): boolean {
  const behind = (row: number): number => values[row] - local[row];
  const length = (row: number): number => (behind(row) - (local[row] % DAY) + DAY) % DAY;
  return (
    values.every((_, row) => behind(row) >= 0 && length(row) === length(0)) &&
    values.some((_, row) => behind(row) !== behind(0))
  );
}

function calendarTimes(frame: Frame, column: Column): Times {
  const order = settleOrder(frame, column);
  const texts = timeTexts(column).map(
    (time, code) => (frame.spelling.quarters && colonQuarter(column.texts[code])) || time,
  );
  // An ISO cell stores only its clock time. Parsing its suffix on 1970-01-01 gives the fraction and offset to add.
  const formats = column.formats.map(({ length, suffix }) =>
    parseTime("1970-01-01 00:00:00".slice(0, length) + suffix),
  );
  const values = new Float64Array(frame.length);
  // A typed file's midnights in UTC may be spelled as bare dates.
  const inUtc = column.stored?.kind === "timestamp" && column.stored.zone === "UTC";
  let local: Float64Array | undefined;
  let first: TimeText | undefined;
  const only = column.uniform ? formats[column.kindAt(0) - STAMP] : undefined;
  if (only && only[order] === 0 && !only.offset) {
    // The fast path for most large files: all cells are ISO times of one format, with no fraction or offset to add.
    for (let start = 0; start < frame.length; start += PAGE) column.copyPage(start, STAMP, values, 0, 1);
    return { scale: "calendar", values };
  }
  for (let row = 0; row < frame.length; row++) {
    const kind = column.kindAt(row);
    const value = column.valueAt(row);
    const time = kind >= STAMP ? formats[kind - STAMP] : kind === TEXT ? texts[value] : undefined;
    if (!time) throw notATime(frame, column, row);
    first ??= time;
    const clock = (order === "dayFirst" ? time.dayFirst : time.monthFirst) + (kind >= STAMP ? value : 0);
    let unlike = "";
    if (Number.isNaN(clock))
      unlike = `does not have the ${order === "dayFirst" ? "day" : "month"} first, as others do`;
    else if (time.months !== first.months) unlike = `is not a period as long as ${quote(column.textAt(0))}`;
    else if ((time.offset === undefined) !== (first.offset === undefined) && !inUtc) {
      unlike = `and ${quote(column.textAt(0))} cannot be compared, as only one has a time zone`;
    }
    if (unlike)
      throw frame.fault(row, column, `${quote(column.textAt(row))} ${unlike}. Write all times alike.`, {
        code: "mixed-times",
      });
    values[row] = clock - (time.offset ?? 0);
    if (time.offset && !local) local = values.slice();
    if (local) local[row] = clock;
  }
  if (local && endsIntervals(values, local)) return { scale: "calendar", values: local };
  return {
    scale: "calendar",
    values,
    ...(local && { local }),
    ...(first?.months && { months: first.months }),
  };
}

/** Reads years such as `2023/24` as an index, since their first month is unknown. A lone `2011-12` is a month. */
function splitYears(frame: Frame, column: Column): Times | undefined {
  if (!column.uniform || column.kindAt(0) !== TEXT || splitYear(column.texts[0]) === undefined)
    return undefined;
  const years = column.texts.map(splitYear);
  if (years.includes(undefined) || (years.length === 1 && timeTexts(column)[0]?.months === 1))
    return undefined;
  const values = Float64Array.from({ length: frame.length }, (_, row) => years[column.valueAt(row)] ?? 0);
  return { scale: "index", values };
}

/** A column as times. Numbers are read in the way that the name of `namedLike` suggests. */
export function readTimes(frame: Frame, column: Column, namedLike = column): Times {
  const { numbers, times, filled } = profileOf(frame, column);
  if (times >= numbers) return splitYears(frame, column) ?? calendarTimes(frame, column);
  if (numbers < frame.length || filled < frame.length) {
    const missing = new Missing(column, frame.options);
    for (let row = 0; row < frame.length; row++) {
      if (missing.at(row) || Number.isNaN(Number(column.textAt(row).replace(",", ".")))) {
        throw notATime(frame, column, row);
      }
    }
  }
  const name = namedLike.unnamed ? "time" : namedLike.name;
  const values = readNumbers(frame, column);
  if (column === namedLike && (frame.options.earlier?.serialTimes || showsSerialTimes(name, values)))
    frame.spelling.serialTimes = true;
  return numericTimes(frame.spelling.serialTimes ? "date" : name, values);
}
