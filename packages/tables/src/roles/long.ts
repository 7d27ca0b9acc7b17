import type { Column } from "../cells/column.ts";
import { distinct } from "../cells/groups.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isNumeric, isWhole, profileOf } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../words.ts";
import { levelColumns, soleQuantiles } from "./quantile-columns.ts";
import { listNames, NOT_A_FORECAST, type Roles } from "./roles.ts";
import { isNamed, keyOf, LEVEL, MODEL, VALUE } from "./vocabulary.ts";

function firstNamed(columns: readonly Column[], keys: readonly string[]): Column | undefined {
  return keys.map((key) => columns.find((column) => keyOf(column.name) === key)).find(Boolean);
}

/** Takes the column of quantile levels, where each level has its own row. */
export function assignLevel(roles: Roles): void {
  const { frame } = roles;
  const fits = (column: Column): boolean => {
    if (!isNamed(column, LEVEL) || profileOf(frame, column).filled === 0) return false;
    if (!["level", "tau"].includes(keyOf(column.name))) return true;
    if (!isNumeric(frame, column) || isWhole(frame, column)) return false;
    const recurs = 2 * distinct(frame.length, [column]) <= frame.length;
    return recurs && readNumbers(frame, column).every((level) => level >= 0 && level <= 1);
  };
  const level = roles.free().find(fits);
  // An expert may be called "quantile": its values are neither few nor all within [0, 1].
  const isExpert = (column: Column): boolean =>
    isNumeric(frame, column) &&
    2 * distinct(frame.length, [column]) > frame.length &&
    readNumbers(frame, column).some((value) => value > 1);
  if (level && !isExpert(level)) roles.take(level, "level");
}

/** Takes the column that names the models, if the table is long. */
export function assignModel(roles: Roles): void {
  const { frame } = roles;
  const value = roles.one("value") ?? firstNamed(roles.free(), VALUE);
  const hasValues = value !== undefined || levelColumns(roles.free()) !== undefined;
  const namesModels = (column: Column): boolean => {
    const { filled, numbers } = profileOf(frame, column);
    const key = keyOf(column.name);
    if (filled === 0) return false;
    if (numbers < filled && !isNumeric(frame, column)) {
      const others = roles.free().filter((other) => other !== value && isNumeric(frame, other));
      return !["team", "variable", "source"].includes(key) || (hasValues && others.length <= 1);
    }
    const recurs =
      key.endsWith("id") || key === "forecaster" || 2 * distinct(frame.length, [column]) <= frame.length;
    return hasValues && isWhole(frame, column) && recurs;
  };
  const fitting = roles.free().filter((column) => isNamed(column, MODEL) && namesModels(column));
  const model = roles.one("model") ?? firstNamed(fitting, MODEL);
  if (model && !roles.one("model")) roles.take(model, "model");
  if (!model && roles.one("value")) {
    throw roles.ask("`value` needs a column that names the models.", {
      code: "no-model-column",
      remedies: [{ setting: "model" }],
    });
  }
}

/** Takes a long table's column of point forecasts, unless there are quantile columns too and points are not wanted. */
export function assignValue(roles: Roles, { loss, earlier }: ReadOptions): void {
  const value = roles.one("model") && !roles.one("value") && firstNamed(roles.free(), VALUE);
  const wantsPoints = loss === undefined ? earlier?.target?.kind === "point" : loss !== "wis";
  if (value && (wantsPoints || !levelColumns(roles.free()))) roles.take(value, "value");
}

/** Takes a long table's forecast columns, one or one per quantile level. All other roles must be assigned first. */
export function longValues(roles: Roles, model: Column): { columns: Column[]; levels?: number[] } {
  const { frame } = roles;
  const value = roles.one("value");
  const quantiles = value ? undefined : soleQuantiles(roles.untaken());
  const rest = roles.untaken().filter((column) => profileOf(frame, column).filled > 0);
  const found = quantiles ?? { columns: value ? [value] : rest };
  if (!quantiles && found.columns.length !== 1) {
    const among = rest.length > 0 ? `one of ${listNames(rest)}` : "another column";
    throw roles.ask(`${quote(model.name)} seems to name the models, so ${among} must hold their forecasts.`, {
      code: "no-value-column",
      remedies: [
        { setting: "value", ...(rest.length > 0 && { choices: rest.map(({ name }) => name) }) },
        { setting: "series", value: model.name, when: "if it names series" },
        { setting: "ignore", value: [model.name], when: "if it names something else" },
      ],
    });
  }
  for (const column of found.columns) roles.take(column, "value");
  for (const column of roles.untaken()) roles.take(column, "ignored", NOT_A_FORECAST);
  return found;
}
