import type { Times } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { distinct, type Key } from "../cells/groups.ts";
import { isNumeric, isWhole } from "../cells/profile.ts";
import { findNamed, type Roles } from "./roles.ts";
import { isCalendarPart } from "./time.ts";

/** The parts of a truth file that help to assign roles to the forecasts' columns. */
export interface TruthColumns {
  frame: Frame;
  outcome: Column;
  /** The columns that may be the time. Of several, the one that shares dates with the forecasts is used. */
  times: { name: string; times: Times }[];
  /** When each value was published. */
  asOf?: Times;
}

/**
 * Takes for the series a column of whole numbers that both files have, if it tells apart the outcomes of one time.
 * The column with the fewest values is tried first, so that a product's number is chosen before its price.
 */
export function assignSharedKeys(roles: Roles, { frame, outcome, times, asOf }: TruthColumns): void {
  if (times.length === 0) return;
  const shared = [...roles.all("series"), ...roles.free()].flatMap((ours) => {
    const theirs = findNamed(frame.columns, ours.name);
    return theirs && theirs !== outcome ? { ours, theirs, values: distinct(frame.length, [theirs]) } : [];
  });
  const isKey = ({ ours }: (typeof shared)[number]): boolean =>
    roles.roleOf(ours) === "series" || !isNumeric(roles.frame, ours) || isCalendarPart(ours);
  const when = [times[0].times.values, ...(asOf ? [asOf.values] : [])];
  const keys: Key[] = [...when, ...shared.filter(isKey).map(({ theirs }) => theirs)];
  const candidates = shared.filter((each) => !isKey(each) && isWhole(roles.frame, each.ours));
  for (const { ours, theirs, values } of candidates.sort((a, b) => a.values - b.values)) {
    // A number that never repeats identifies an event, such as a match, and so is a label and not a series.
    const recurs = values < frame.length || distinct(frame.length, when) === 1;
    if (distinct(frame.length, [...keys, theirs]) === distinct(frame.length, keys)) continue;
    roles.take(ours, recurs ? "series" : "label");
    keys.push(theirs);
  }
}
