import type { TimeUnit } from "./cells/calendar.ts";
import { DAY } from "./cells/calendar.ts";
import { parseTime } from "./cells/time-text.ts";

/** What lies at a path within parsed JSON. Lists on the way are walked through. */
export function dig(value: unknown, ...path: string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => dig(item, ...path));
  if (value === null || value === undefined) return [];
  if (path.length === 0) return [value];
  return typeof value === "object" && Object.hasOwn(value, path[0])
    ? dig((value as Record<string, unknown>)[path[0]], ...path.slice(1))
    : [];
}

function fieldsAt(value: unknown, name: string): [string, unknown][] {
  return dig(value, name).flatMap((found) => Object.entries(found as object));
}

/** The values that a task identifier, or an output type's id, may take and must take. */
export interface Values {
  allowed: string[];
  required: string[];
  /** Whether all the values are JSON integers, and not strings. */
  areWhole: boolean;
}

/** What a hub asks of one output type. */
export interface OutputType {
  required: boolean;
  /** For quantiles, the levels. */
  ids: Values;
  integer: boolean;
  minimum: number;
  maximum: number;
}

/** One entry of `model_tasks`: things to forecast, and the forms that the forecasts take. */
export interface ModelTask {
  /** Empty where `tasks.json` does not list them. */
  rounds: string[];
  /** Empty where the hub has one target and no column for it. */
  targets: string[];
  /** What one step of the horizon is. */
  unit?: TimeUnit;
  identifiers: Map<string, Values>;
  outputTypes: Map<string, OutputType>;
}

/** The contents of a hub's `tasks.json`. Whatever the file does not list is unrestricted. */
export interface HubConfig {
  tasks: ModelTask[];
  /** The column that holds the round. */
  roundColumn?: string;
  /** The column that names the target. */
  targetColumn: string;
  /** For each round that is due before the date that names it: that date, and the last day for submissions. */
  deadlines: { round: number; due: number }[];
  /** The column `output_type_id` holds text, as it must where some output type has categories. */
  hasTextIds: boolean;
}

function parseValues(entry: unknown): Values {
  const required = dig(entry, "required");
  const allowed = [...required, ...dig(entry, "optional")];
  return {
    required: required.map(String),
    allowed: allowed.map(String),
    areWhole: allowed.every(Number.isInteger),
  };
}

function parseOutputType(entry: unknown): OutputType {
  const ids = parseValues(dig(entry, "output_type_id"));
  // Before version 4 of the schema, a type was required if any of its ids was.
  const [stated] = [...dig(entry, "is_required"), ...dig(entry, "output_type_id_params", "is_required")];
  const bound = (name: string): number | undefined =>
    dig(entry, "value", name).find((value) => typeof value === "number");
  return {
    required: stated === undefined ? ids.required.length > 0 : stated === true,
    ids,
    integer: dig(entry, "value", "type").includes("integer"),
    minimum: bound("minimum") ?? -Infinity,
    maximum: bound("maximum") ?? Infinity,
  };
}

/** A deadline is a date, or a number of days after the date in the column `relative_to`. */
function parseDeadlines(round: unknown): HubConfig["deadlines"] {
  const [end] = dig(round, "submissions_due", "end");
  const [id] = dig(round, "round_id").map(String);
  const [base = id] = dig(round, "submissions_due", "relative_to").map(String);
  const isListed = dig(round, "round_id_from_variable").includes(true);
  const dates = isListed ? parseValues(dig(round, "model_tasks", "task_ids", id)).allowed : [id];
  const dayOf = (text: unknown): number => parseTime(String(text))?.dayFirst ?? Number.NaN;
  return dates
    .map(dayOf)
    .map((date) => ({
      round: date,
      due: typeof end === "number" && base === id ? date + end * DAY : dayOf(end),
    }))
    .filter(({ round: date, due }) => due < date);
}

function hasTextIds(document: unknown): boolean {
  const [stated = "auto"] = dig(document, "output_type_id_datatype");
  if (stated !== "auto") return stated === "character";
  const types = fieldsAt(dig(document, "rounds", "model_tasks"), "output_type").map(([, type]) => type);
  const ids = ["required", "optional"].flatMap((list) => dig(types, "output_type_id", list));
  return (
    ids.some((id) => typeof id === "string" && id !== "NA") ||
    dig(types, "output_type_id_params", "type").includes("character")
  );
}

export function hubConfig(document: unknown): HubConfig {
  const rounds = dig(document, "rounds");
  const keys = fieldsAt(dig(rounds, "model_tasks", "target_metadata"), "target_keys").map(([name]) => name);
  const targetColumn = new Set(keys).size === 1 ? keys[0] : "target";
  let roundColumn: string | undefined;
  const tasks = rounds.flatMap((round) => {
    const ids = dig(round, "round_id").map(String);
    const fromColumn = dig(round, "round_id_from_variable").includes(true);
    if (fromColumn) roundColumn = ids[0];
    return dig(round, "model_tasks").map((task): ModelTask => {
      const identifiers = new Map(
        fieldsAt(task, "task_ids").map(([name, entry]) => [name, parseValues(entry)]),
      );
      const described = dig(task, "target_metadata", "target_keys", targetColumn).map(String);
      return {
        rounds: fromColumn ? (identifiers.get(ids[0])?.allowed ?? []) : ids,
        targets: identifiers.get(targetColumn)?.allowed ?? described,
        unit: dig(task, "target_metadata", "time_unit").find(
          (unit) => unit === "day" || unit === "week" || unit === "month",
        ),
        identifiers,
        outputTypes: new Map(
          fieldsAt(task, "output_type").map(([name, type]) => [name, parseOutputType(type)]),
        ),
      };
    });
  });
  return {
    tasks,
    roundColumn,
    targetColumn,
    deadlines: rounds.flatMap(parseDeadlines),
    hasTextIds: hasTextIds(document),
  };
}

/** Whether a list in `tasks.json` allows a value. An empty list allows every value. */
export function admits(listed: readonly string[], value: string): boolean {
  return listed.length === 0 || listed.includes(value);
}

/** The model tasks of a round. Empty if `tasks.json` omits the round, and undefined if it has no tasks at all. */
export function tasksOfRound({ tasks }: HubConfig, round: string): ModelTask[] | undefined {
  return tasks.length === 0 ? undefined : tasks.filter(({ rounds }) => admits(rounds, round));
}

/** What one step of a target's horizon is, by the settings or else by a name such as `wk inc flu hosp`. */
export function horizonUnit(target: string, config?: HubConfig): TimeUnit | undefined {
  const stated = config?.tasks.find(({ targets, unit }) => unit && admits(targets, target))?.unit;
  if (stated) return stated;
  if (/\b(?:wk|week|weekly)\b/i.test(target)) return "week";
  return /\b(?:day|daily)\b/i.test(target) ? "day" : undefined;
}

/** What a hub asks of a submission. */
export interface SubmissionRules {
  outputType: string;
  /** The last round that `tasks.json` lists and that an expert has forecast. */
  newest?: string;
  /** The column that names the target. */
  targetColumn: string;
  /** The column `output_type_id` holds text. */
  hasTextIds: boolean;
  /** Notes for the user on what else the hub needs before it accepts a submission, such as a metadata file. */
  missing: readonly string[];
  roundOf(row: number): string;
  /** The model tasks of a round. Empty if `tasks.json` omits the round, and undefined if it has no tasks at all. */
  tasksOf(round: string): ModelTask[] | undefined;
  /** How a round's submissions spell a value of a task identifier. */
  spellingIn(round: string, column: string, value: string): string;
  /** The extension of the round's file: that of the blend's earlier one, or one that the hub accepts. */
  formatOf(round: string): string;
}
