import { InputError } from "@noregret/core";
import * as v from "valibot";

/** The headings that settings are listed under, in their order. */
export const GROUPS = ["Output", "Blending", "Timing", "Large jobs", "Columns", "File format"] as const;

/** What a setting's values are like. The kinds are in `kinds.ts`. */
export interface Kind<Value = unknown> {
  schema: v.GenericSchema<Value>;
  /** The word that stands for the value in a flag, such as `column`. A switch has none. */
  argument?: string;
  /** The only values that it takes. */
  choices?: readonly string[];
  /** A switch that is on unless it is turned off, as by the flag `no-guard`. */
  onByDefault?: boolean;
  /** Turns what a user typed into a value for `schema` to check. A list adds to its `earlier` value. */
  fromText?(text: string, earlier?: unknown): unknown;
}

/** The one definition behind a job's field and its type, a flag and its help, and the JSON Schema. */
export interface Setting<Value = unknown> extends Kind<Value> {
  help: string;
  /** Left out, it is listed among the command's own options. */
  group?: (typeof GROUPS)[number];
  /**
   * Whether a saved state stores it, so that a later run may leave it out. A later run may change a `kept` setting,
   * but not a `binding` one, because what the state has learned would no longer apply.
   */
  state?: "kept" | "binding";
}

/** Settings by name. The flag is the name with hyphens: `modelId` is `model-id`. */
export type Settings = Record<string, Setting>;

/** The values of a table of settings. Each may be left out. */
export type Values<Table extends Settings> = {
  -readonly [Name in keyof Table]?: v.InferOutput<Table[Name]["schema"]>;
};

export function setting<Value>(
  kind: Kind<Value>,
  help: string,
  more: Pick<Setting, "group" | "state"> = {},
): Setting<Value> {
  return { ...kind, help, ...more };
}

/** Fills in `group` and `state` for each setting that lacks its own. */
export function withDefaults<Table extends Settings>(
  defaults: Pick<Setting, "group" | "state">,
  table: Table,
): Table {
  const entries = Object.entries(table).map(([name, each]) => [name, { ...defaults, ...each }]);
  return Object.fromEntries(entries);
}

/** The fields of `source` that `fields` has, without those that are undefined. */
export function pick<Source extends object, Fields extends object>(
  source: Source,
  fields: Fields,
): Pick<Source, keyof Source & keyof Fields> {
  const entries = Object.keys(fields).map((name) => [name, source[name as keyof Source]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The entries of an object schema with a field for each setting. */
export function fieldsOf<Table extends Settings>(
  table: Table,
): { [Name in keyof Table]: v.OptionalSchema<Table[Name]["schema"], undefined> } {
  const entries = Object.entries(table).map(([name, { schema, help }]) => [
    name,
    v.optional(v.pipe(schema, v.description(help))),
  ]);
  return Object.fromEntries(entries);
}

/** Checks `value` against a schema, and throws an `InputError` that names the first field at fault. */
export function parseWith<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const parsed = v.safeParse(schema, value);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue);
  const code = "invalid-setting";
  if (field === null) throw new InputError(`A job must be an object; got ${issue.received}.`, { code });
  if (issue.type !== "strict_object") {
    throw new InputError(`"${field}" ${issue.message}; got ${issue.received}.`, { code });
  }
  if (issue.expected !== "never") throw new InputError(`"${field}" is missing or wrong.`, { code });
  throw new InputError(`"${field}" is not a field of a job.`, { code: "unknown-option" });
}

/** The value of a setting as a user typed it, in a flag or in a page's control. */
export function parseText<Value>({ schema, fromText }: Kind<Value>, text: string, earlier?: Value): Value {
  const parsed = v.safeParse(schema, fromText ? fromText(text, earlier) : text);
  if (parsed.success) return parsed.output;
  const [{ message, path, received }] = parsed.issues;
  throw new InputError(`${path ? `The entry ${received}` : "It"} ${message}.`, { code: "invalid-setting" });
}
