import type { Remedy } from "@noregret/core";
import type { Times } from "@noregret/forecasters";
import { quote } from "../words.ts";
import { HOUR, midnight } from "./calendar.ts";
import { type Column, TEXT } from "./column.ts";
import type { Frame } from "./frame.ts";
import { parseTime } from "./time-text.ts";

/** The columns that together give a time. */
export type TimeParts = { year: Column } & Partial<
  Record<"quarter" | "month" | "day" | "hour" | "minute", Column>
>;

const RANGES = {
  year: [1000, 9999],
  quarter: [1, 4],
  month: [1, 12],
  day: [1, 31],
  hour: [0, 24],
  minute: [0, 59],
};

function spelled(text: string, part: keyof TimeParts): number {
  const number = /^(?:q|m)?(\d+)$/i.exec(text);
  if (number) return Number(number[1]);
  const period = parseTime(`${text} 2000`);
  if (!period || part !== { 1: "month", 3: "quarter" }[period.months]) return Number.NaN;
  return new Date(period.dayFirst).getUTCMonth() / period.months + 1;
}

/** A cell as a part of a time, such as `5`, `05` or `May`. NaN if it is none. */
export function partAt(column: Column, row: number, part: keyof TimeParts): number {
  const kind = column.kindAt(row);
  const value = kind > TEXT ? column.valueAt(row) : spelled(column.textAt(row), part);
  const [least, most] = RANGES[part];
  return Number.isInteger(value) && value >= least && value <= most ? value : Number.NaN;
}

export const ROWS_IN_ORDER: Remedy = {
  setting: "time",
  value: "none",
  when: "if the rows are in order, oldest first",
};
const NOT_A_TIME = { code: "not-a-time" };

/** Throws if the year changes in the middle of a run of months, as a fiscal year does. Sorting would shuffle it. */
function requireCalendarYears(frame: Frame, column: Column, years: Float64Array, months: Float64Array): void {
  for (let row = 2; row < frame.length; row++) {
    const step = years[row] - years[row - 1];
    const runsOn = months[row] - months[row - 1] === step && months[row - 1] - months[row - 2] === step;
    if (Math.abs(step) === 1 && runsOn && years[row - 2] === years[row - 1] && isRun(months))
      throw frame.fault(row, column, "the year does not begin in January.", {
        code: "fiscal-year",
        remedies: [ROWS_IN_ORDER],
      });
  }
}

function isRun(months: Float64Array): boolean {
  const steps = months.filter((month, row) => Math.abs(month - months[row - 1]) === 1);
  return 3 * steps.length > 2 * months.length;
}

/** The time that columns such as `year, month, day, hour` give together. */
export function readTimeParts(frame: Frame, parts: TimeParts): Times {
  const read = (part: keyof TimeParts, otherwise: number): Float64Array => {
    const column = parts[part];
    const values = new Float64Array(frame.length).fill(otherwise);
    for (let row = 0; column && row < frame.length; row++) {
      values[row] = partAt(column, row, part);
      if (Number.isNaN(values[row]))
        throw frame.fault(
          row,
          column,
          `${quote(column.textAt(row))} is no ${part}. Correct it, or remove the row if it is a total.`,
          NOT_A_TIME,
        );
    }
    return values;
  };
  const years = read("year", 0);
  const months = parts.quarter ? read("quarter", 1).map((quarter) => 3 * quarter - 2) : read("month", 1);
  const [days, hours, minutes] = [read("day", 1), read("hour", 0), read("minute", 0)];
  requireCalendarYears(frame, parts.year, years, months);
  // Where hours run from 1 to 24, each is named by its end, so hour 24 starts at 23:00 of the same day.
  const ending = !hours.includes(0) && (hours.includes(24) || frame.options.earlier?.hourEnding === true);
  if (ending) {
    frame.spelling.hourEnding = true;
    frame.note("Hours were counted from 1 to 24: hour 1 begins at midnight.");
  }
  const values = years.map((year, row) => {
    const date = midnight(year, months[row], days[row]);
    if (Number.isNaN(date))
      throw frame.fault(row, parts.day, "the month has no such day. Correct it.", NOT_A_TIME);
    return date + (hours[row] - Number(ending) + minutes[row] / 60) * HOUR;
  });
  return {
    scale: "calendar",
    values: values.map(Math.round),
    ...(!parts.day && { months: parts.quarter ? 3 : 1 }),
  };
}
