import { RowError } from "./row-error.ts";
import type { Times } from "./table.ts";

/** A date, its ISO 8601 text, or a number such as a step count. */
export type TimeValue = number | Date | string;

const ISO = /^(\d{4}-\d\d)(-\d\d)?(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** The instant and the clock time of ISO text. Without an offset it is taken as UTC, whatever the machine's zone. */
function parseIso(text: string): [instant: number, clock: number] {
  const [, month, day = "-01", clock = "00:00", zone = "Z"] = ISO.exec(text) ?? [];
  const written = new Date(`${month}${day}T${clock}Z`);
  // `Date` would take 30 February for a day in March.
  if (!written.toJSON()?.startsWith(month + day)) return [Number.NaN, Number.NaN];
  return [Date.parse(`${month}${day}T${clock}${zone}`), written.getTime()];
}

/** A column of times from plain values. `name` is for messages. */
export function parseTimes(column: ArrayLike<TimeValue>, name: string): Times {
  const scale = typeof (column[0] ?? 0) === "number" ? "index" : "calendar";
  const [values, local] = [new Float64Array(column.length), new Float64Array(column.length)];
  for (let row = 0; row < column.length; row++) {
    const time = column[row];
    if (scale === "index" ? typeof time !== "number" : typeof time !== "string" && !(time instanceof Date))
      throw new RowError(`"${name}" must be all dates or all numbers.`, row);
    [values[row], local[row]] = typeof time === "string" ? parseIso(time) : [Number(time), Number(time)];
    if (typeof time === "string" && Number.isNaN(values[row]))
      throw new RowError(`${JSON.stringify(time)} in "${name}" is not an ISO date such as 2024-03-01.`, row);
  }
  return { scale, values, ...(local.some((clock, row) => Math.abs(clock - values[row]) > 0) && { local }) };
}
