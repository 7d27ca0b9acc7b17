import type { Column } from "../cells/column.ts";
import { categories, distinct, groupBy } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { isNumeric, profileOf } from "../cells/profile.ts";
import type { Roles } from "./roles.ts";
import { CLASS, DRAW, isNamed } from "./vocabulary.ts";

/** Whether a column splits forecasts into several rows that share one outcome, as draws or classes do. */
function splitsForecasts(roles: Roles, column: Column): boolean {
  const { length } = roles.frame;
  const keys = roles
    .all("series", "time", "cutoff", "issued", "block", "horizon", "label")
    .filter((other) => other !== column);
  if (keys.length === 0) return false;
  const { index, first } = groupBy(length, [...keys, ...roles.all("model")]);
  const outcome = roles.one("outcome");
  const isSplit = distinct(length, [index, column]) > first.length;
  return isSplit && (!outcome || distinct(length, [index, outcome]) === first.length);
}

/** Whether every outcome is among a column's texts, as it would be in a column of classes. */
function listsOutcomes(roles: Roles, column: Column): boolean {
  const { frame } = roles;
  const outcome = roles.one("outcome");
  if (!outcome || isNumeric(frame, outcome) || profileOf(frame, outcome).filled === 0) return false;
  const missing = new Missing(outcome, frame.options);
  const { names, first } = categories(outcome);
  const classes = new Set(column.texts);
  return names.every((name, at) => classes.has(name) || missing.at(first[at]));
}

/** Takes the column of draws or of classes, where a forecast has a row for each. */
export function assignForecastParts(roles: Roles): void {
  if (roles.one("level")) return;
  const open = [...roles.all("label"), ...roles.free()];
  const draw = roles.one("model") && open.find((column) => isNamed(column, DRAW));
  if (draw && splitsForecasts(roles, draw)) roles.take(draw, "draw");
  else {
    const named = open.find((column) => isNamed(column, CLASS) || listsOutcomes(roles, column));
    if (named && splitsForecasts(roles, named)) roles.take(named, "class");
  }
}
