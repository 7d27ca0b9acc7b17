import { InputError } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { profileOf } from "../cells/profile.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import type { ReadOptions } from "../options.ts";
import type { Role } from "../reading.ts";
import { quote } from "../words.ts";
import { takeAsBefore } from "./conventions.ts";
import { assignFileModels } from "./file-per-model.ts";
import { assignForecastParts } from "./forecast-parts.ts";
import { assignLabels, assignRowNumbers, assignSeries, isSeriesName } from "./identifiers.ts";
import { assignLevel, assignModel, assignValue } from "./long.ts";
import { assignOutcome } from "./outcome.ts";
import { requireNoHours, requireNoPeriods } from "./periods.ts";
import { findNamed, type Roles } from "./roles.ts";
import { assignSharedKeys, type TruthColumns } from "./shared-keys.ts";
import { assignTime, blockColumn } from "./time.ts";
import { statesTiming } from "./timing-advice.ts";
import { assignByTool, assignKeys, detectTool } from "./tools.ts";
import { keyOf } from "./vocabulary.ts";

const CONFLICT = { code: "conflicting-settings" };

function seriesNames(frame: Frame, { series = [] }: ReadOptions): readonly string[] {
  const names = [series]
    .flat()
    .flatMap((name) => (findNamed(frame.columns, name) ? [name] : name.split(",")));
  return names.length === 1 && names[0] === "none" ? [] : names;
}

function claimByOptions(roles: Roles, options: ReadOptions, hasTruth: boolean): void {
  const { frame } = roles;
  if (options.cutoff !== undefined && options.issued !== undefined) {
    throw new InputError(
      "`cutoff` and `issued` both say when forecasts were made. Give one of them.",
      CONFLICT,
    );
  }
  if (options.time === "none" && (options.cutoff ?? options.issued) !== undefined) {
    throw new InputError(
      "`cutoff` and `issued` need a time column, so they cannot go with `time` none.",
      CONFLICT,
    );
  }
  // Once a saved state knows the lead, a file with only new forecasts, or only outcomes, may lack these columns.
  const isUndated =
    options.earlier?.lead && !findNamed(frame.columns, options.cutoff ?? options.issued ?? "cutoff");
  for (const role of ["outcome", "time", "cutoff", "issued", "model", "value"] as const) {
    const name = options[role];
    if (name === undefined || (role === "time" && name === "none") || (role === "outcome" && hasTruth))
      continue;
    const mayLack = isUndated && ["outcome", "cutoff", "issued"].includes(role);
    if (!mayLack || findNamed(frame.columns, name)) roles.claim(name, role);
  }
  for (const name of seriesNames(frame, options)) roles.claim(name, "series");
  // A file that continues a saved state may hold only outcomes, so the given columns may be absent.
  for (const name of options.given ?? [])
    if (!options.knownExperts?.length || findNamed(frame.columns, name)) roles.claim(name, "given");
  for (const name of options.ignore ?? [])
    if (findNamed(frame.columns, name)) roles.claim(name, "ignored", "ignore");
  for (const name of [options.experts, options.compare, options.knownExperts].flatMap(
    (names) => names ?? [],
  )) {
    const column = findNamed(frame.columns, name);
    if (column) roles.reserved.add(column);
  }
}

/** The roles that the options state, and that therefore must not be guessed. */
function settledRoles({ time, series, block, cutoff, issued, delay }: ReadOptions): Role[] {
  const given = { time, series, block: block ?? cutoff ?? issued ?? (delay || undefined) };
  return (["time", "series", "block"] as const).filter((role) => given[role] !== undefined);
}

/** When one of our outputs is read again, ignores the columns derived from the blend, such as its quantiles. */
function ignoreBesideBlend(roles: Roles): void {
  const names = roles.frame.columns.map(({ name }) => name);
  const isBlend = (name = ""): boolean => /^blend(_|$)/.test(name);
  const hasIntervals = names.includes("blend") && names.includes("rough");
  // Blended quantiles may be written twice, the second time under Nixtla's names.
  const isRepeated = !hasIntervals && names.includes("blend") && names.includes("blend_q0.5");
  for (const column of roles.free()) {
    const { name } = column;
    const before = names[names.indexOf(name) - 1];
    const isOurs =
      (hasIntervals && /^(rough|decision|blend_q[\d.e-]+)$/.test(name)) ||
      (name === "set_aside" && names.some(isBlend)) ||
      (isRepeated && /^blend(-(lo|hi)-[\d.]+)?$/.test(name)) ||
      (name === "action" && isBlend(before)) ||
      (name === "decision" && /^blend(_q|-hi-)/.test(before ?? ""));
    if (isOurs) roles.take(column, "ignored", "written with the blend");
  }
}

/**
 * Beside a truth file, the table's own column of outcomes is left aside. If the table has no other numbers, though, that
 * column is the forecast: sktime and darts name it after the quantity.
 */
function settleOwnOutcome(roles: Roles, own: Column, { history }: ReadOptions): void {
  const { frame } = roles;
  const isAlone =
    !roles.one("model") && roles.untaken().every((column) => profileOf(frame, column).filled === 0);
  if (isAlone) roles.release(own);
  else if (!history) {
    roles.take(own, "ignored", "outcomes come from the truth file");
    frame.note(`The outcomes in ${quote(own.name)} were left aside for those of the truth file.`);
  }
}

/**
 * Gives a role to every column that is no forecast: by the options first, then by the tool that wrote the table,
 * then by names and contents.
 * In a hub every column that is left identifies the task, and so a series.
 */
export function assignRoles(
  roles: Roles,
  options: ReadOptions,
  from: { truth?: TruthColumns; hub: boolean },
): void {
  const { frame } = roles;
  claimByOptions(roles, options, from.truth !== undefined);
  // Too many series are refused now, because detecting roles would take long and end in the same refusal.
  for (const { texts } of options.series === undefined
    ? roles.free().filter(isSeriesName)
    : roles.all("series"))
    requireWithin(texts.length, LIMITS.series, "series", frame.name);
  const tool = from.hub ? undefined : detectTool(frame);
  if (tool) assignByTool(roles, tool, settledRoles(options), options.earlier);
  ignoreBesideBlend(roles);
  takeAsBefore(roles, options.earlier, "rowNumber");
  assignRowNumbers(roles);
  for (const column of roles.free()) {
    if (keyOf(column.name) === "outputtype") roles.take(column, "ignored", "the type of forecast");
  }
  if (!roles.one("model")) takeAsBefore(roles, options.earlier, "model");
  assignModel(roles);
  assignValue(roles, options);
  assignLevel(roles);
  for (const column of roles.free())
    if (keyOf(column.name) === "outputtypeid") roles.take(column, "ignored", "empty");
  assignTime(roles, options);
  const named = options.outcome === undefined ? undefined : findNamed(roles.free(), options.outcome);
  const own = from.truth
    ? (named ?? assignOutcome(roles, false))
    : (roles.one("outcome") ?? assignOutcome(roles));
  if (own) roles.take(own, "outcome");
  if (options.series === undefined) takeAsBefore(roles, options.earlier, "series");
  assignSeries(roles, options);
  if (from.truth && !from.hub && options.series === undefined) assignSharedKeys(roles, from.truth);
  if (from.hub)
    for (const column of roles.free()) roles.take(column, options.series === undefined ? "series" : "label");
  assignLabels(roles);
  takeAsBefore(roles, options.earlier, "label");
  const block = blockColumn(roles, options);
  if (block && (roles.roleOf(block) ?? "label") === "label") roles.take(block, "block");
  if (tool?.keyed && options.series === undefined) assignKeys(roles, tool);
  if (options.time !== "none" && roles.all("time", "cutoff", "issued").length === 0) {
    requireNoPeriods(roles, roles.all("label"));
    if (!statesTiming(roles, options)) requireNoHours(roles);
  }
  const grouping = options.groupBy === undefined ? undefined : findNamed(roles.free(), options.groupBy);
  if (grouping) roles.take(grouping, "ignored", "groups the scores");
  if (from.truth && own) settleOwnOutcome(roles, own, options);
  assignFileModels(roles, options);
  assignValue(roles, options);
  assignForecastParts(roles);
}
