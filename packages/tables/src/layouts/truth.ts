import type { Times } from "@noregret/forecasters";
import { DAY } from "../cells/calendar.ts";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories } from "../cells/groups.ts";
import { isNumeric } from "../cells/profile.ts";
import { readTimes } from "../cells/times.ts";
import { assignLabels, assignRowNumbers } from "../roles/identifiers.ts";
import { assignOutcome } from "../roles/outcome.ts";
import { findNamed, Roles } from "../roles/roles.ts";
import { chooseTime, isTimeLike } from "../roles/time.ts";
import { readTimeColumns } from "../roles/time-parts.ts";
import { columnOf } from "./output-types.ts";
import type { TimeUnit } from "./timeline.ts";

/** A file of outcomes. */
export interface Truth {
  frame: Frame;
  outcome: Column;
  time?: Times;
  /** When each value was published. */
  asOf?: Times;
  /** The targets that it has outcomes for, if it names any. */
  targets?: string[];
}

/** In oracle output, only these types hold the observation itself; the others hold 0 or 1. */
const OBSERVED = /^(?:quantile|mean|median|sample|na|)$/i;

/** Finds the outcome, the time and the version in a truth file. `names` are those given by flags. */
export function readTruth(frame: Frame, names: { outcome?: string; time?: string }): Truth {
  const type = columnOf(frame, "outputtype");
  if (type) frame.filter((row) => OBSERVED.test(type.textAt(row)));
  if (frame.length === 0) throw frame.problem("it has no observations, only probabilities of categories.");
  const roles = new Roles(frame);
  if (names.outcome !== undefined) roles.claim(names.outcome, "outcome", "--outcome");
  assignRowNumbers(roles);
  const asOf = columnOf(frame, "asof", "asofdate");
  if (asOf) roles.take(asOf, "issued");
  const candidates = roles.free().filter((column) => isTimeLike(frame, column));
  const named = names.time === undefined ? undefined : findNamed(roles.free(), names.time);
  if (names.time !== "none")
    for (const time of named ? [named] : chooseTime(roles, candidates)) roles.take(time, "time");
  const value = columnOf(frame, "value");
  let outcome = roles.one("outcome") ?? assignOutcome(roles, false) ?? value ?? assignOutcome(roles);
  if (!outcome) {
    assignLabels(roles);
    const numeric = roles.free().filter((column) => isNumeric(frame, column));
    if (numeric.length !== 1)
      throw roles.ask("no column is named as the outcome. Name it with --outcome COL.");
    [outcome] = numeric;
  }
  const target = columnOf(frame, "target");
  return {
    frame,
    outcome,
    time: readTimeColumns(frame, roles.all("time")),
    asOf: asOf && readTimes(frame, asOf),
    targets:
      target && roles.roleOf(target) !== "time" && target !== outcome ? categories(target).names : undefined,
  };
}

/** The spacing of the outcomes, which is what a horizon counts where nothing else says. */
export function spacingOf({ time }: Truth): TimeUnit | undefined {
  if (time?.scale !== "calendar") return undefined;
  const dates = Float64Array.from(new Set(time.values)).sort();
  const days =
    dates.reduce((least, date, at) => (at > 0 ? Math.min(least, date - dates[at - 1]) : least), Infinity) /
    DAY;
  return days === 1 ? "day" : days === 7 ? "week" : days >= 28 && days <= 31 ? "month" : undefined;
}
