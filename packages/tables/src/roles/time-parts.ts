import type { Times } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { partAt, readTimeParts, type TimeParts } from "../cells/time-parts.ts";
import { readTimes } from "../cells/times.ts";
import { timePart } from "./vocabulary.ts";

/** The year and the finer parts that follow it without a gap, if the columns have them. */
export function findTimeParts(columns: readonly Column[]): TimeParts | undefined {
  const find = (part: keyof TimeParts): Column | undefined => {
    const found = columns.filter(
      (column) => timePart(column) === part && !Number.isNaN(partAt(column, 0, part)),
    );
    return found.length === 1 ? found[0] : undefined;
  };
  const [year, quarter, month] = [find("year"), find("quarter"), find("month")];
  const day = month && find("day");
  // Weeks do not nest in months, so the month would hide their order.
  if (!year || (!day && columns.some((column) => timePart(column) === "week"))) return undefined;
  if (!month) return quarter && { year, quarter };
  const hour = day && find("hour");
  const minute = hour && find("minute");
  return { year, month, ...(day && { day }), ...(hour && { hour }), ...(minute && { minute }) };
}

/** The times of one column, or of the several that {@link findTimeParts} found. */
export function readTimeColumns(frame: Frame, columns: readonly Column[]): Times | undefined {
  const parts = findTimeParts(columns);
  return parts ? readTimeParts(frame, parts) : columns[0] && readTimes(frame, columns[0]);
}
