import { DAY, isoText } from "../../cells/calendar.ts";
import { spellPeriod } from "../../cells/pandas-periods.ts";
import type { StoredType } from "../../cells/stored-type.ts";
import type { Cells } from "./cells.ts";

const OFFSET = /([-+])(\d\d):(\d\d)/;

/** Makes the function that gives a zone's offset at an instant, as in `+02:00`. */
function offsetLookup(zone: string): (time: number) => string {
  const fixed = OFFSET.exec(zone)?.[0];
  if (fixed) return () => fixed;
  const format = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  const ask = (time: number): string => OFFSET.exec(format.format(time))?.[0] ?? "+00:00";
  // Asking is slow, and on most days the offset does not change.
  const days = new Map<number, string>();
  return (time) => {
    const start = Math.floor(time / DAY) * DAY;
    if (!days.has(start)) days.set(start, ask(start) === ask(start + DAY) ? ask(start) : "");
    return days.get(start) || ask(time);
  };
}

function inZone(time: number, offset: string): string {
  const minutes = 60 * Number(offset.slice(1, 3)) + Number(offset.slice(4));
  return isoText(time + (offset[0] === "-" ? -60_000 : 60_000) * minutes, true) + offset;
}

export const dateOfDays = (cell: unknown): unknown =>
  typeof cell === "number" ? new Date(cell * DAY) : cell;

function hasClock(cells: Cells): boolean {
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    if (cell instanceof Date && !Number.isInteger(cell.getTime() / DAY)) return true;
  }
  return false;
}

/**
 * For a column of times, the function that spells its cells, all alike. An instant has the offset of its zone, or says
 * that it is in UTC.
 */
export function timeSpeller(
  chunks: readonly Cells[],
  stored: StoredType | undefined,
): ((cell: unknown) => unknown) | undefined {
  if (stored?.kind === "period")
    return (cell) => (typeof cell === "bigint" ? spellPeriod(Number(cell), stored.frequency) : cell);
  if (stored?.kind !== "timestamp") return undefined;
  const { zone } = stored;
  if (zone && zone !== "UTC") {
    const offsetAt = offsetLookup(zone);
    return (cell) => (cell instanceof Date ? inZone(+cell, offsetAt(+cell)) : cell);
  }
  const withClock = chunks.some(hasClock);
  const suffix = zone && withClock ? "Z" : "";
  return (cell) => (cell instanceof Date ? isoText(cell.getTime(), withClock) + suffix : cell);
}
