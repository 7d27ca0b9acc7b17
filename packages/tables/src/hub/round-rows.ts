import type { BlendResult } from "@noregret/forecasters";
import type { Dataset } from "../dataset.ts";
import type { SubmissionRules } from "../hub-config.ts";
import { admits, type ModelTask, type OutputType } from "../hub-config.ts";
import { roundLevel } from "../roles/quantile-columns.ts";
import { list, quote } from "../words.ts";
import { foldName } from "./spellings.ts";

/** A row of a dataset as it goes into a submission. */
export interface Entry {
  row: number;
  /** Its task identifiers, as the round spells them. */
  cells: Map<string, string>;
  /** The model task that it answers, and what that asks of its values. */
  task?: ModelTask;
  type?: OutputType;
}

/** Makes the function that gives a row's entry, or undefined for a row that `tasks.json` has no place for. */
export function entryMaker(
  { passthrough }: Dataset,
  rules: SubmissionRules,
  round: string,
): (row: number) => Entry | undefined {
  const tasks = rules.tasksOf(round)?.map((task) => ({
    task,
    listed: new Map(
      Array.from(task.identifiers, ([name, { allowed }]) => [
        name,
        new Map([foldName, String].flatMap((keyOf) => allowed.map((text) => [keyOf(text), text] as const))),
      ]),
    ),
  }));
  return (row) => {
    const cells = new Map<string, string>();
    for (const { name, at } of passthrough.identifiers)
      if (at(row) !== null) cells.set(name, rules.spellingIn(round, name, String(at(row))));
    if (!tasks) return { row, cells };
    const target = cells.get(rules.targetColumn);
    for (const { task, listed } of tasks) {
      const type = task.outputTypes.get(rules.outputType);
      if (!type && task.outputTypes.size > 0) continue;
      if (target !== undefined && !admits(task.targets.map(foldName), foldName(target))) continue;
      const spelled = Array.from(cells, ([name, text]): [string, string | undefined] => {
        const allowed = listed.get(name);
        return [name, allowed?.size ? (allowed.get(text) ?? allowed.get(foldName(text))) : text];
      });
      if (spelled.every(([, text]) => text !== undefined))
        return { row, cells: new Map(spelled as [string, string][]), task, type };
    }
    return undefined;
  };
}

/** One target's part of a round's submission. */
export interface TargetPart {
  dataset: Dataset;
  result: BlendResult;
  rules: SubmissionRules;
  entries: Entry[];
}

/** The positions of the levels that are written: those of the blend that the round accepts. */
export function levelsFor(
  { dataset }: TargetPart,
  { type }: Entry,
): [position: number, level: number | null][] {
  const { target } = dataset.table;
  if (target.kind !== "quantiles") return [[0, null]];
  const allowed = type?.ids.allowed.map((id) => roundLevel(Number(id))) ?? [];
  return [...target.levels.entries()].filter(([, level]) => allowed.length === 0 || allowed.includes(level));
}

/**
 * Lists what `tasks.json` requires of a round and the submission lacks. A model task with an optional target is
 * checked only if the submission includes that target.
 */
export function gapsIn(round: string, shares: readonly TargetPart[]): string[] {
  const [{ rules }] = shares;
  const gaps = (rules.tasksOf(round) ?? []).flatMap((task) => {
    const own = shares
      .map((share) => ({ ...share, entries: share.entries.filter((entry) => entry.task === task) }))
      .filter(({ entries }) => entries.length > 0);
    const entries = own.flatMap((share) => share.entries);
    const targets = task.identifiers.get(rules.targetColumn);
    const isWritten = ({ dataset }: TargetPart): boolean => task.targets.includes(dataset.targetName ?? "");
    if (entries.length === 0 && targets?.required.length === 0 && !shares.some(isWritten)) return [];
    const of = task.targets.length > 0 ? ` for ${list(task.targets)}` : "";
    const types = [...task.outputTypes]
      .filter(([name, { required }]) => required && !own.some((share) => share.rules.outputType === name))
      .map(([name]) => `the output type ${quote(name)}${of}`);
    const levels = own.flatMap((share) => {
      const written = levelsFor(share, share.entries[0]).map(([, level]) => level);
      const required =
        share.rules.outputType === "quantile" ? (share.entries[0].type?.ids.required ?? []) : [];
      const lacking = required.filter((id) => !written.includes(roundLevel(Number(id))));
      return lacking.length > 0 ? `the levels ${lacking.join(", ")}${of}` : [];
    });
    const values = [...task.identifiers].flatMap(([name, { required }]) => {
      const written = new Set(entries.map(({ cells }) => cells.get(name)));
      const lacking = required.filter((value) => !written.has(value) && !task.rounds.includes(value));
      return entries.length > 0 && lacking.length > 0 ? `the ${name} ${list(lacking, 8)}${of}` : [];
    });
    return [...types, ...levels, ...values];
  });
  return [...new Set(gaps)];
}
