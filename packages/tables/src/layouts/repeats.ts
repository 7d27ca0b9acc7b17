import { couldRepeat } from "@noregret/forecasters/internal";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { distinct, type Groups, groupBy, type Key } from "../cells/groups.ts";
import { isWhole } from "../cells/profile.ts";
import type { Roles } from "../roles/roles.ts";
import { isCalendarPart, issuedRemedy, isTimeLike } from "../roles/time.ts";
import { isFoldName } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";
import type { Timeline } from "./timeline.ts";

export type Keys = Key[];

/** Marks with 1 the second row of each time that came twice when the clocks went back. Undefined if none did. */
export function repeatedHour(
  frame: Frame,
  { time }: Timeline,
  { index, first }: Groups,
): Int32Array | undefined {
  if (time?.scale !== "calendar" || time.local || first.length === frame.length) return undefined;
  const again = new Int32Array(frame.length);
  const seen = new Set<number>();
  for (let row = 0; row < frame.length; row++) {
    if (first[index[row]] === row || seen.has(index[row]) || !couldRepeat(time.values[row])) continue;
    seen.add(index[row]);
    again[row] = 1;
  }
  if (seen.size === 0) return undefined;
  frame.note("An hour comes twice where the clocks went back. Both were kept.");
  return again;
}

/** Whether rows that share a time are separate events, like a day's matches: adjacent, with differing outcomes. */
export function areEvents(
  roles: Roles,
  { index, first }: Groups,
  outcomes: Float64Array | undefined,
): boolean {
  const { frame } = roles;
  const shared = new Set<number>();
  const differing = new Set<number>();
  for (let row = 1; row < frame.length; row++) {
    if (first[index[row]] === row) continue;
    if (index[row] !== index[row - 1]) return false;
    shared.add(index[row]);
    if (outcomes && Math.abs(outcomes[row] - outcomes[row - 1]) > 0) differing.add(index[row]);
  }
  const areMany = shared.size >= 3 && 2 * shared.size > first.length && 4 * differing.size >= shared.size;
  return areMany && !numberedKey(roles, index);
}

/** An expert column that is really a series number: it has few whole values, and none twice in a group. */
export function numberedKey(roles: Roles, groups: Int32Array): Column | undefined {
  const { frame } = roles;
  return roles.all("expert").find((column) => {
    const few = isWhole(frame, column) && 2 * distinct(frame.length, [column]) <= frame.length;
    return few && distinct(frame.length, [groups, column]) === frame.length;
  });
}

/** A label that may tell stacked series apart: blending them as one would mix up their weights. */
export function findStacked(
  frame: Frame,
  labels: readonly Column[],
  { time }: Timeline,
  series: Keys,
  probabilities: boolean,
): Column | undefined {
  const open = labels.filter((column) => !isCalendarPart(column));
  if (open.length === 0) return undefined;
  const slots = groupBy(frame.length, [
    ...series,
    ...(time ? [time.values] : []),
    ...labels.filter(isCalendarPart),
  ]);
  const times = slots.first.length;
  return open.find((column) => {
    const values = distinct(frame.length, [...series, column]);
    if (values === distinct(frame.length, series)) return false;
    if (!time) return !probabilities && 3 * values <= frame.length;
    const pairs = distinct(frame.length, [slots.index, column]);
    if (pairs === times) return false;
    return probabilities ? times >= 3 && 2 * pairs >= values * times : times === 1 || 3 * values <= 2 * pairs;
  });
}

/** The error for a label that splits the table. Issue times and folds are not offered as series, which would leak. */
export function stackedSeries(roles: Roles, column: Column): Error {
  const { frame } = roles;
  const name = quote(column.name);
  const place = { file: frame.parts[0].file, column: column.name };
  if (isTimeLike(frame, column) || isFoldName(column)) {
    return frame.problem(
      `${name} tells apart several forecasts of one time, and seems to say when each was made.`,
      {
        code: "timing-unstated",
        place,
        remedies: [
          isFoldName(column) ? { setting: "block", value: column.name } : issuedRemedy(roles, [column]),
        ],
      },
    );
  }
  const series = roles.all("series").map((each) => each.name);
  return frame.problem(`${name} seems to tell several series apart.`, {
    code: "stacked-series",
    place,
    remedies: [
      { setting: "series", value: [...series, column.name] },
      { setting: "series", value: series.length > 0 ? series : "none", when: "if it does not" },
    ],
  });
}
