import { InputError } from "@noregret/core";
import { groupsWithin } from "../cells/groups.ts";
import { BLENDED, type OutputGroup, outputGroups, preferredType } from "../layouts/output-types.ts";
import type { ReadOptions } from "../options.ts";
import { findNamed } from "../roles/roles.ts";
import { CUTOFF, ISSUED, isNamed } from "../roles/vocabulary.ts";
import { list, quote } from "../words.ts";
import { roundOf } from "./faults.ts";
import type { HubForecasts } from "./forecasts.ts";
import type { Hub } from "./hub.ts";

/** One quantity that a hub forecasts. Its name is empty if the hub has no column of targets. */
export interface HubTarget {
  name: string;
  /** The output type that is blended, or undefined if no expert forecasts this target. */
  type?: string;
  /** The rounds in which an expert has rows of that type, in order. */
  rounds: string[];
  /** All the models that have such rows. */
  models: { name: string }[];
  /** How many rows it has of each type. */
  rows: Map<string, number>;
  has(row: number): boolean;
}

/** Orders rounds, which are named by a date or as `round-10` is. */
export const byRound: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;

function isExpert(hub: Hub, name: string, { experts, compare, ignore }: ReadOptions<unknown>): boolean {
  const among = (names: readonly string[] = []): boolean => names.some((each) => findNamed([{ name }], each));
  return experts?.length
    ? among(experts)
    : !(hub.ensembles.includes(name) || among(compare) || among(ignore));
}

/** A hub's targets, the oldest first. Of each, the experts' quantiles are blended, else means, else medians. */
export function findTargets(hub: Hub, forecasts: HubForecasts, options: ReadOptions<unknown>): HubTarget[] {
  const { frame, known, names } = forecasts;
  const spelled = known.target && names.get(known.target);
  const { index, groups: written } = outputGroups(frame, { target: known.target, type: known.type });
  const groups = written.map(({ target = "", type = BLENDED[0], rows }) => ({
    target: spelled?.nameOf(target) ?? "",
    type,
    rows,
    files: [] as string[],
  }));
  for (const { file, start, end } of frame.parts)
    for (const group of groupsWithin(index, start, end)) groups[group].files.push(file);
  const modelOf = (file: string): string => hub.submissions.get(file)?.model ?? "";
  const targets = Array.from(new Set(groups.map(({ target }) => target)), (name): HubTarget => {
    const own = groups.filter(({ target }) => target === name);
    const filesOf = (type?: string): string[] =>
      own.flatMap((group) => (group.type === type ? group.files : []));
    const expertsOf = (type?: string): string[] =>
      filesOf(type).filter((file) => isExpert(hub, modelOf(file), options));
    const type = preferredType(own.filter((group) => expertsOf(group.type).length > 0));
    const kept = groups.map((group) => group.target === name && group.type === type);
    const rows = new Map<string, number>();
    for (const group of own) rows.set(group.type, (rows.get(group.type) ?? 0) + group.rows);
    return {
      name,
      type,
      rounds: [...new Set(expertsOf(type).map((file) => roundOf(hub, { file })))].sort(byRound),
      models: Array.from(new Set(filesOf(type).map(modelOf)), (model) => ({ name: model })),
      rows,
      has: (row) => kept[index[row]],
    };
  });
  return targets.sort((a, b) => byRound(a.rounds[0] ?? "", b.rounds[0] ?? "") || (a.name < b.name ? -1 : 1));
}

/** The targets that the options ask for. */
export function chooseTargets(
  hub: Hub,
  { known, names }: HubForecasts,
  targets: readonly HubTarget[],
  options: ReadOptions<unknown>,
): HubTarget[] {
  if (options.experts?.length && !targets.some(({ type }) => type)) {
    const choices = [...new Set(Array.from(hub.submissions.values(), ({ model }) => model))];
    throw new InputError(
      `\`experts\` names ${list(options.experts)}, and the hub's models are ${list(choices, 40)}.`,
      {
        code: "unknown-expert",
        place: { file: hub.root.name },
        remedies: [{ setting: "experts", choices }],
      },
    );
  }
  const choices = targets.map(({ name }) => name);
  if (options.target === undefined) return [...targets];
  const wanted = (known.target && names.get(known.target)?.nameOf(options.target)) ?? options.target;
  if (choices.includes(wanted)) return targets.filter(({ name }) => name === wanted);
  const problem = known.target
    ? `those that can be blended are ${list(choices)}`
    : "the hub has no column of targets";
  throw new InputError(`\`target\` names ${quote(options.target)}, and ${problem}.`, {
    code: "unknown-target",
    place: { file: hub.root.name },
    remedies: known.target ? [{ setting: "target", choices }] : [],
  });
}

/** Adapts the options to some of a hub's targets, dropping the names of models that forecast only other targets. */
export function optionsFor(
  hub: Hub,
  { known: { origin } }: HubForecasts,
  targets: readonly HubTarget[],
  options: ReadOptions,
): ReadOptions {
  const here = targets.flatMap(({ models }) => models);
  const models = Array.from(hub.submissions.values(), ({ model }) => model);
  const isElsewhere = (name: string): boolean =>
    !here.some((model) => findNamed([model], name)) &&
    models.some((model) => findNamed([{ name: model }], name));
  const [experts, compare, ignore] = [options.experts, options.compare, options.ignore].map((names) =>
    names?.filter((name) => !isElsewhere(name)),
  );
  const isStated =
    (options.issued ?? options.cutoff ?? options.block ?? options.delay ?? options.time) !== undefined;
  const issued =
    !isStated && origin && !isNamed(origin, [...ISSUED, ...CUTOFF]) ? origin.name : options.issued;
  return { ...options, experts, compare, ignore, issued, target: undefined };
}

/** A target's rows that are not blended: all of them if there is a `reason`, and else those of other types. */
export function unblendedGroups({ name, type: kept, rows }: HubTarget, reason?: string): OutputGroup[] {
  return [...rows]
    .filter(([type]) => reason !== undefined || type !== kept)
    .map(([type, count]) => ({
      type,
      target: name,
      reason: reason ?? `the ${kept}s are blended`,
      rows: count,
    }));
}
