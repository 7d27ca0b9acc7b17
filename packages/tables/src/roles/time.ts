import type { Remedy } from "@noregret/core";
import { type Column, STAMP } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { Missing } from "../cells/missing.ts";
import { compactDate } from "../cells/numeric-times.ts";
import { requireNoOverlap } from "../cells/overlap.ts";
import { isNumeric, isWhole, profileOf } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { findNamed, listNames, type Roles } from "./roles.ts";
import { findTimeParts } from "./time-parts.ts";
import { statesTiming, TIMING_REMEDIES, unstatedTiming } from "./timing-advice.ts";
import * as names from "./vocabulary.ts";
import { isNamed, keyOf, mentions, timePart } from "./vocabulary.ts";

/** The code and remedy of the error for a table without a time column. */
export const NO_TIME = { code: "no-time", remedies: [{ setting: "time", when: "to name it" }] };

/** Whether a column holds times of day, such as `13:30`. */
export function isClock(column: Column): boolean {
  return column.texts.length > 0 && /^\d\d?:\d\d/.test(column.texts[0]);
}

/** Whether a column is named as a part of a time: a year, an hour, a weekday. */
export function isCalendarPart(column: Column): boolean {
  return timePart(column) !== undefined || isNamed(column, names.CALENDAR) || isClock(column);
}

function holdsDates(frame: Frame, column: Column): boolean {
  const { times, filled } = profileOf(frame, column);
  if (times > 0 && 2 * times >= filled) return true;
  if (!isWhole(frame, column)) return false;
  // pandas writes a date index to JSON as milliseconds.
  if (column.unnamed && column.valueAt(0) > 1e11) return true;
  if (frame.length < 5 && !column.unnamed) return false;
  for (let row = 0; row < frame.length; row++)
    if (Number.isNaN(compactDate(column.valueAt(row)))) return false;
  return true;
}

/** Whether a column holds dates, or is named so that it should. */
export function isTimeLike(frame: Frame, column: Column): boolean {
  if (holdsDates(frame, column)) return true;
  if (profileOf(frame, column).filled === 0 || isClock(column) || keyOf(column.name) === "target")
    return false;
  const named = isNamed(column, names.TIME) || isNamed(column, names.TARGET_TIME);
  return named || (mentions(column, names.TIME_WORDS) && isWhole(frame, column));
}

function isHorizon(frame: Frame, column: Column): boolean {
  const leads = column.texts.slice(0, 50).filter((text) => names.LEAD_CELL.test(text)).length;
  if (2 * leads > Math.min(50, column.texts.length) && !isNumeric(frame, column)) return true;
  const named = isNamed(column, names.HORIZON);
  if (!named && !mentions(column, names.HORIZON_WORDS) && !keyOf(column.name).endsWith("sahead"))
    return false;
  if (keyOf(column.name) === "horizon") return true;
  // An expert may be called "h" or "day ahead"; a horizon is a small whole number or a word.
  if (!isNumeric(frame, column)) return named && profileOf(frame, column).filled > 0;
  if (!isWhole(frame, column)) return false;
  const missing = new Missing(column, frame.options);
  const small = (row: number): boolean => missing.at(row) || Math.abs(column.valueAt(row)) <= 1000;
  for (let row = 0; row < frame.length; row++) if (!small(row)) return false;
  // Experts named a, b, c and so on reach "h".
  return column.name.length > 1 || !frame.columns.some(({ name }) => /^g$/i.test(name));
}

/** The one time column among several that is named as the target, or is not merely a part of a date. */
function pickTime(candidates: readonly Column[]): Column | undefined {
  if (candidates.length <= 1) return candidates[0];
  for (const key of names.TARGET_TIME) {
    const named = candidates.find((column) => keyOf(column.name) === key);
    if (named) return named;
  }
  const whole = candidates.filter((column) => !isCalendarPart(column));
  const named = whole.filter((column) => isNamed(column, names.TIME));
  return whole.length === 1 ? whole[0] : named.length === 1 ? named[0] : undefined;
}

/** Without dates, a counter, or a lone part of a date such as `week`, can be the time. */
function countingTime(roles: Roles): Column | undefined {
  const whole = roles.free().filter((column) => isWhole(roles.frame, column));
  const parts = roles.free().filter((column) => timePart(column) !== undefined);
  const counter = whole.find((column) => isNamed(column, names.COUNTER));
  if (parts.length === 0) return counter ?? whole.find((column) => keyOf(column.name) === "step");
  return parts.length === 1 && !counter && whole.includes(parts[0]) ? parts[0] : undefined;
}

/**
 * The columns that give the time: the best of the `candidates`, which hold dates. Without any, a year with its finer
 * parts, else one column that counts. None if nothing fits.
 */
export function chooseTime(roles: Roles, candidates: readonly Column[]): Column[] {
  if (candidates.length > 0) return [pickTime(candidates) ?? []].flat();
  const parts = findTimeParts(roles.free());
  return parts ? Object.values(parts) : [countingTime(roles) ?? []].flat();
}

function assignOrigin(roles: Roles): void {
  if (roles.one("cutoff") ?? roles.one("issued")) return;
  const cutoff = roles.free().find((column) => isNamed(column, names.CUTOFF));
  const issued = roles.free().find((column) => isNamed(column, names.ISSUED));
  if (cutoff) roles.take(cutoff, "cutoff");
  else if (issued) roles.take(issued, "issued");
}

/** Whether two columns hold ISO times, and a relation holds between them wherever both have one. */
function everyRow(column: Column, other: Column, holds: (own: number, theirs: number) => boolean): boolean {
  for (let row = 0; row < column.length; row++) {
    const both = column.kindAt(row) >= STAMP && other.kindAt(row) >= STAMP;
    if (both && !holds(column.valueAt(row), other.valueAt(row))) return false;
  }
  return column.formats.length > 0 && other.formats.length > 0;
}

/**
 * The remedy that suggests `issued`. It names a column only if its times never follow the time or any other
 * candidate, because a column that is too late would let forecasts see the future.
 */
export function issuedRemedy(roles: Roles, candidates: readonly Column[]): Remedy {
  const time = roles.one("time");
  const isEarliest = (column: Column): boolean =>
    [time, ...candidates].every((other) => other && everyRow(column, other, (own, theirs) => own <= theirs));
  const issued = candidates.find((column) => isEarliest(column) && roles.roleOf(column) !== "series");
  return issued
    ? { setting: "issued", value: issued.name, when: "if it says when forecasts were made" }
    : TIMING_REMEDIES[0];
}

/** Whether `block` is "all", so each series was forecast at once. A column named "all" takes precedence. */
export function isOneBlock({ columns }: Frame, { block }: ReadOptions): boolean {
  return block === "all" && !findNamed(columns, block);
}

/** The column whose rows of one value are forecast together. It may have another role too, such as the time. */
export function blockColumn(roles: Roles, options: ReadOptions): Column | undefined {
  const { block, earlier } = options;
  if (typeof block !== "string" || block === "day" || block === "week" || isOneBlock(roles.frame, options))
    return roles.one("block");
  // A later file may hold only new forecasts, or only outcomes.
  return earlier?.blocks ? findNamed(roles.frame.columns, block) : roles.named(block, "block");
}

/** Finds the time, the origin and the horizon, and refuses a table whose timing would have to be guessed. */
export function assignTime(roles: Roles, options: ReadOptions): void {
  const { frame } = roles;
  const timeLike = (): Column[] => roles.free().filter((column) => isTimeLike(frame, column));
  if (options.time === "none") {
    for (const column of roles.free()) {
      if (isTimeLike(frame, column) || isHorizon(frame, column)) roles.take(column, "label");
    }
    return;
  }
  assignOrigin(roles);
  if (!roles.one("time")) {
    const candidates = timeLike();
    const times = chooseTime(roles, candidates);
    for (const time of times) roles.take(time, "time");
    if (times.length === 0 && candidates.length > 0) {
      throw frame.problem(`${listNames(candidates)} all hold times.`, {
        code: "ambiguous-time",
        remedies: [
          {
            setting: "time",
            choices: candidates.map(({ name }) => name),
            when: "with the one that is forecast",
          },
          ...TIMING_REMEDIES.slice(0, 2),
        ],
      });
    }
  }
  if (options.delay === undefined) for (const time of roles.all("time")) requireNoOverlap(frame, time);
  const horizons = [...roles.free(), ...roles.all("series")].filter((column) => isHorizon(frame, column));
  const origin = roles.one("cutoff") ?? roles.one("issued");
  if (origin && !roles.one("time") && horizons.length === 0) {
    if (roles.roleOf(origin) === "cutoff" || options.issued !== undefined) {
      throw roles.ask(`${quote(origin.name)} says when forecasts were made, but not for when.`, NO_TIME);
    }
    roles.take(origin, "time");
    if (frame.columns.some((column) => isNamed(column, ["outputtype"]))) {
      throw roles.ask("no column gives the date that is forecast, or a horizon.", NO_TIME);
    }
  }
  const time = roles.one("time");
  const seconds = [
    ...timeLike(),
    ...roles.all("series").filter((column) => holdsDates(frame, column)),
  ].filter(
    (column) => !isCalendarPart(column) && !(time && everyRow(column, time, (own, theirs) => own === theirs)),
  );
  const [hint] = [...horizons, ...seconds];
  if (hint && !statesTiming(roles, options)) {
    const sort = horizons.length > 0 ? "a horizon" : "a second time";
    const remedies = [issuedRemedy(roles, seconds), ...TIMING_REMEDIES.slice(1)];
    throw unstatedTiming(frame, `${quote(hint.name)} looks like ${sort}`, hint, remedies);
  }
  for (const column of horizons) if (!roles.roleOf(column)) roles.take(column, "horizon");
  for (const column of timeLike()) roles.take(column, "label");
}

/** The horizon column, whether or not it also tells series apart. */
export function findHorizon(roles: Roles): Column | undefined {
  return roles.one("horizon") ?? roles.all("series").find((column) => isHorizon(roles.frame, column));
}
