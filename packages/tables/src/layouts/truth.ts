import { InputError } from "@noregret/core";
import type { TimeUnit } from "../cells/calendar.ts";
import { DAY } from "../cells/calendar.ts";
import type { Frame } from "../cells/frame.ts";
import { categories } from "../cells/groups.ts";
import { isNumeric, profileOf } from "../cells/profile.ts";
import { readTimes } from "../cells/times.ts";
import { assignLabels, assignRowNumbers } from "../roles/identifiers.ts";
import { assignOutcome } from "../roles/outcome.ts";
import { findNamed, listNames, Roles } from "../roles/roles.ts";
import type { TruthColumns } from "../roles/shared-keys.ts";
import { chooseTime, isTimeLike } from "../roles/time.ts";
import { readTimeColumns } from "../roles/time-parts.ts";
import { isNamed, TARGET_TIME, TIME } from "../roles/vocabulary.ts";
import { findColumn } from "./output-types.ts";

/** A file of outcomes. */
export interface Truth extends TruthColumns {
  /** The targets that it has outcomes for, if it names any. */
  targets?: string[];
}

/** In a hub's oracle output, only rows of these output types hold the observation. The others hold 0 or 1. */
const OBSERVED = /^(?:quantile|mean|median|sample|na|)$/i;

/** Column names for a value's publication date. They count only if the file has a second column of dates. */
const VERSION = ["issue", "issuedate", "version", "versiondate", "vintage", "releasedate", "published"];

/** Column names from the options or a hub's settings. `time` may name a column that only the forecasts have. */
export interface TruthNames {
  outcome?: string;
  time?: string;
  dateColumn?: string;
}

function findTimes(roles: Roles, names: TruthNames): Truth["times"] {
  const { frame } = roles;
  if (names.time === "none") return [];
  const candidates = roles.free().filter((column) => isTimeLike(frame, column));
  const named = [names.time, names.dateColumn].flatMap(
    (name) => (name && findNamed(roles.free(), name)) || [],
  );
  const chosen = named.length > 0 ? named.slice(0, 1) : chooseTime(roles, candidates);
  const isPlain = named.length > 0 || chosen.some((column) => isNamed(column, [...TARGET_TIME, ...TIME]));
  const choices = isPlain || candidates.length < 2 ? [chosen] : candidates.map((column) => [column]);
  for (const column of choices.flat()) roles.take(column, "time");
  return choices.flatMap((columns) => {
    try {
      const times = readTimeColumns(frame, columns);
      return times ? { name: columns[0].name, times } : [];
    } catch (error) {
      // Among several candidates, an unreadable one is skipped, such as oddly spelled weeks beside the dates.
      if (choices.length > 1 && error instanceof InputError) return [];
      throw error;
    }
  });
}

/** Finds the outcome, the time and the version in a truth file. */
export function readTruth(frame: Frame, names: TruthNames): Truth {
  const type = findColumn(frame, "outputtype");
  if (type) frame.filter((row) => OBSERVED.test(type.textAt(row)));
  if (frame.length === 0)
    throw frame.problem("it has no observations, only probabilities of categories.", { code: "no-outcomes" });
  const roles = new Roles(frame);
  if (names.outcome !== undefined) roles.claim(names.outcome, "outcome");
  assignRowNumbers(roles);
  const dated = roles.free().filter((column) => 2 * profileOf(frame, column).times > frame.length);
  const asOf =
    findColumn(frame, "asof", "asofdate") ??
    (dated.length > 1 ? dated.find((column) => isNamed(column, VERSION)) : undefined);
  if (asOf) roles.take(asOf, "issued");
  const times = findTimes(roles, names);
  const value = findColumn(frame, "value");
  let outcome = roles.one("outcome") ?? assignOutcome(roles, false) ?? value ?? assignOutcome(roles);
  if (!outcome) {
    assignLabels(roles);
    const numeric = roles.free().filter((column) => isNumeric(frame, column));
    if (numeric.length !== 1) {
      throw frame.problem(
        `no column is named as the outcome. The columns are ${listNames(frame.columns, 40)}.`,
        {
          code: "no-outcome",
          remedies: [{ setting: "outcome", choices: numeric.map(({ name }) => name), when: "to name it" }],
        },
      );
    }
    [outcome] = numeric;
  }
  const target = findColumn(frame, "target");
  return {
    frame,
    outcome,
    times,
    asOf: asOf && readTimes(frame, asOf),
    targets:
      target && roles.roleOf(target) !== "time" && target !== outcome ? categories(target).names : undefined,
  };
}

/** The spacing of the outcomes' dates. It is the unit of the horizon where nothing else gives one. */
export function inferSpacing({ times }: Truth): TimeUnit | undefined {
  const time = times.at(0)?.times;
  if (time?.scale !== "calendar") return undefined;
  const dates = Float64Array.from(new Set(time.values)).sort();
  const days =
    dates.reduce((least, date, at) => (at > 0 ? Math.min(least, date - dates[at - 1]) : least), Infinity) /
    DAY;
  return days === 1 ? "day" : days === 7 ? "week" : days >= 28 && days <= 31 ? "month" : undefined;
}
