import type { ForecastTable, Times } from "@noregret/forecasters";
import { onOwnClock } from "@noregret/forecasters/internal";
import { isoText } from "../cells/calendar.ts";
import { BLANK, type Column, INTEGER, STAMP } from "../cells/column.ts";
import type { StoredType } from "../cells/stored-type.ts";
import type { Passthrough } from "../dataset.ts";
import { numberColumn, type OutputColumn } from "../output/output-table.ts";
import { stampSpeller } from "../output/stamp-bytes.ts";
import type { Roles } from "../roles/roles.ts";

const FRACTION_AND_OFFSET = /^[\d.:+Z-]*$/;

const WHOLE: StoredType = { kind: "integer", bits: 64, signed: true };

function inferType(roles: Roles, column: Column): OutputColumn["type"] {
  let whole = roles.roleOf(column) !== "series" || /^horizon$/i.test(column.name);
  let [dates, times] = [true, column.formats.every(({ suffix }) => FRACTION_AND_OFFSET.test(suffix))];
  const rows = column.uniform ? 1 : column.length;
  for (let row = 0; row < rows && (whole || dates || times); row++) {
    const kind = column.kindAt(row);
    if (kind === BLANK) continue;
    whole &&= kind === INTEGER;
    times &&= kind >= STAMP;
    dates &&= kind >= STAMP && column.formats[kind - STAMP].length === 10;
  }
  if (dates) return "date";
  return whole ? "numeral" : times ? "time" : "text";
}

/** A column as written. `first` has the frame's row for each row of the output. */
export function identifier(roles: Roles, column: Column, first: Int32Array): OutputColumn {
  const type = inferType(roles, column);
  const { options, spelling } = roles.frame;
  const isTime = roles.all("time", "cutoff", "issued").includes(column);
  return {
    name: column.unnamed && roles.roleOf(column) === "time" ? "time" : column.name,
    type,
    // A series column of whole numbers is written as integers, as a data frame would have read it from text.
    stored: column.stored ?? (type === "text" && column.onlyNumbers ? WHOLE : undefined),
    dates: isTime ? (options.dates ?? spelling.dates ?? "day-first") : undefined,
    at: (row) => column.textAt(first[row]) || null,
    spell: type === "date" || type === "time" ? stampSpeller(column, first) : undefined,
  };
}

/** The identifying columns as written, and the outcome, with a row for each task. `first` has its row in the frame. */
export function buildPassthrough(
  roles: Roles,
  first: Int32Array,
  table: ForecastTable,
  outcomeName: string,
): Passthrough {
  const { target, outcomes } = table;
  const identifiers = roles
    .all("time", "cutoff", "issued", "block", "horizon", "series", "label")
    .map((column) => identifier(roles, column, first));
  const outcome: OutputColumn =
    target.kind === "classes"
      ? { name: outcomeName, type: "text", at: (row) => target.classes[outcomes[row]] ?? null }
      : numberColumn(outcomeName, outcomes);
  return {
    identifiers,
    outcome: { ...outcome, stored: roles.one("outcome")?.stored },
    length: first.length,
    level: roles.one("level")?.name,
  };
}

/** A time, spelled on the file's own clock and for the period that the column's times stand for. */
export function formatTime(times: Times | undefined, time: number): string {
  if (times?.scale !== "calendar" || !(Math.abs(time) < 8e15)) return String(time);
  const text = isoText(onOwnClock(times, time));
  if (times.months === 12) return text.slice(0, 4);
  if (times.months === 3) return `${text.slice(0, 4)}Q${Math.ceil(Number(text.slice(5, 7)) / 3)}`;
  return times.months === 1 ? text.slice(0, 7) : text;
}
