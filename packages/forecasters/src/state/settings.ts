import { InputError } from "@noregret/core";
import type { BlendOptions } from "../blend/options.ts";
import { mergeRequest, type QuantileRequest } from "../intervals/request.ts";
import { PARAMETER_NAMES, type RuleParameters } from "../learners/recipe.ts";
import { resolveLoss } from "../losses/named.ts";
import { requireSame } from "../recipes/stages.ts";
import type { Timing } from "../schedule/timing.ts";
import type { ForecastTable, Target, Times } from "../table/table.ts";

/** What a state's first run settled, and the quantiles that were last asked for. */
export interface SavedSettings extends Record<keyof RuleParameters, number | null>, QuantileRequest {
  rule: string;
  loss: string;
  /** A list of pairs, so that any text can be a name. */
  prior: [string, number][];
  block: Required<Timing>["block"] | null;
  delay: number | null;
  pool: boolean;
  separate: boolean;
  scale: Times["scale"];
  origin: "cutoff" | "issued" | null;
  series: boolean;
  target: Target;
}

type TableKind = Pick<SavedSettings, "scale" | "origin" | "series" | "target">;

function readKind({ time, origin, series, target }: ForecastTable): TableKind {
  if (!time) {
    throw new InputError("Saved state needs a time column, to tell new rows from old.", {
      code: "needs-time",
      remedies: [{ setting: "time", when: "to name it" }],
    });
  }
  return { scale: time.scale, origin: origin?.kind ?? null, series: series !== undefined, target };
}

function ruleName({ rule }: BlendOptions): string | undefined {
  return typeof rule === "object" ? rule.name : rule;
}

function parameters<Value>(of: (name: keyof RuleParameters) => Value): Record<keyof RuleParameters, Value> {
  return Object.fromEntries(PARAMETER_NAMES.map((name) => [name, of(name)])) as Record<
    keyof RuleParameters,
    Value
  >;
}

/** The options, with those that were left out taken from the state. Timing is taken whole or not at all. */
export function inherit<Options extends BlendOptions>(options: Options, saved?: SavedSettings): Options {
  if (!saved) return options;
  const timed = Object.values(options.timing ?? {}).some((value) => value !== undefined);
  // The saved parameters are not inherited by another rule, so that the error names the changed rule.
  const sameRule = (ruleName(options) ?? saved.rule) === saved.rule;
  return {
    ...options,
    ...parameters((name) => options[name] ?? (sameRule ? saved[name] : null) ?? undefined),
    ...mergeRequest(options, saved),
    rule: options.rule ?? saved.rule,
    loss: options.loss ?? saved.loss,
    prior: options.prior ?? Object.fromEntries(saved.prior),
    pool: options.pool ?? saved.pool,
    // A saved `separate` yields to a requested `pool`, so that the error names the mismatch with the state.
    separate: options.separate ?? (saved.separate && !options.pool),
    timing: timed ? options.timing : { block: saved.block ?? undefined, delay: saved.delay ?? undefined },
  };
}

function describeTarget(target: Target): string {
  if (target.kind === "quantiles")
    return `quantiles at ${target.levels.map((level) => Number(level.toPrecision(9))).join(", ")}`;
  return target.kind === "classes" ? `classes ${[...target.classes].sort().join(", ")}` : "point forecasts";
}

function describeKind({ scale, origin, series, target }: TableKind): string[] {
  return [
    describeTarget(target),
    scale === "calendar" ? "dates as times" : "numbers as times",
    origin === null ? "no `cutoff` or `issued` column" : `a \`${origin}\` column`,
    series ? "a series column" : "no series column",
  ];
}

function describeMethod(settings: SavedSettings): string[] {
  return [
    ...(["rule", "loss", ...PARAMETER_NAMES, "block"] as const).map((name) =>
      settings[name] === null ? `no \`${name}\`` : `\`${name}\` ${settings[name]}`,
    ),
    `\`delay\` ${settings.delay ?? 0}`,
    settings.pool ? "`pool`" : "no `pool`",
    settings.separate ? "`separate`" : "no `separate`",
    `the prior ${JSON.stringify(Object.fromEntries(settings.prior))}`,
  ];
}

function requireAllSame(saved: string[], given: string[]): void {
  for (const [i, was] of saved.entries()) requireSame(was, given[i]);
}

/** Refuses a table that cannot carry on from the state, or that cannot start one. */
export function requireSameKind(table: ForecastTable, saved?: SavedSettings): void {
  const kind = readKind(table);
  if (saved) requireAllSame(describeKind(saved), describeKind(kind));
}

/** The settings of a run whose timing is settled. They are refused if they contradict the `saved` ones. */
export function checkedSettings(
  table: ForecastTable,
  options: BlendOptions,
  saved?: SavedSettings,
): SavedSettings {
  const { block = null, delay = null } = options.timing ?? {};
  // Which blocks a forecast may know would depend on target times that only later runs bring.
  if (table.origin && (block !== null || (delay ?? 0) > 0)) {
    throw new InputError(
      `Saved state cannot combine a \`${table.origin.kind}\` column with \`block\` or \`delay\`. Leave those out: the column says what was known.`,
      { code: "conflicting-timing" },
    );
  }
  const settings = {
    rule: ruleName(options) ?? "auto",
    loss: resolveLoss(options.loss, table.target).name,
    ...parameters((name) => options[name] ?? null),
    prior: Object.entries(options.prior ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)),
    block,
    delay,
    pool: options.pool ?? false,
    separate: options.separate ?? false,
    ...mergeRequest(options),
    ...readKind(table),
  };
  if (saved) requireAllSame(describeMethod(saved), describeMethod(settings));
  return settings;
}
