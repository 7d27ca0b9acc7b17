import type { InputError } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { groupBy } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { keyOf } from "../roles/vocabulary.ts";
import { fileError } from "../source/errors.ts";
import { capped, counted, list, quote } from "../words.ts";

/** The output types that are blended, the preferred first. */
export const BLENDED = ["quantile", "mean", "median"];

/** Finds the first column whose name, in lower case and with its words run together, is one of `keys`. */
export function findColumn(frame: Frame, ...keys: string[]): Column | undefined {
  return frame.columns.find((column) => keys.includes(keyOf(column.name)));
}

/** The rows of one output type and target. */
export interface OutputGroup {
  type?: string;
  target?: string;
  rows: number;
  /** Why they are not blended, if they are not. */
  reason?: string;
}

/** The columns that the choice of rows depends on. Any may be absent. */
export type OutputColumns = Partial<Record<"type" | "target" | "time" | "horizon", Column>>;

/** Sorts rows by output type and target, and marks those of a type that is never blended, or that are not for a date. */
export function outputGroups(
  frame: Frame,
  { type, target, time, horizon }: OutputColumns,
): { index: Int32Array; groups: OutputGroup[] } {
  const { index, first } = groupBy(
    frame.length,
    [type, target].filter((column) => column !== undefined),
  );
  const dates = [time, horizon].flatMap((column) => (column ? new Missing(column, frame.options) : []));
  const groups = Array.from(
    first,
    (row): OutputGroup => ({
      type: type?.textAt(row).toLowerCase(),
      target: target?.textAt(row),
      rows: 0,
      reason: dates.length > 0 ? "not for a date" : undefined,
    }),
  );
  for (let row = 0; row < frame.length; row++) {
    const group = groups[index[row]];
    group.rows++;
    if (group.reason && dates.some((missing) => !missing.at(row))) group.reason = undefined;
  }
  for (const group of groups)
    if (!BLENDED.includes(group.type ?? BLENDED[0])) group.reason = "not a type that is blended";
  return { index, groups };
}

/** The type that is blended among some groups. Rows without a type count as the preferred one. */
export function preferredType(groups: readonly OutputGroup[]): string | undefined {
  return BLENDED.find((name) => groups.some(({ type = BLENDED[0], reason }) => type === name && !reason));
}

/** Notes on the rows that are not blended, one for each combination of type, target and reason. */
export function unblendedNotes(groups: readonly OutputGroup[]): string[] {
  const totals = new Map<string, number>();
  for (const { type, target, reason, rows } of groups.filter(({ reason }) => reason)) {
    const what = [type !== undefined && `type ${quote(type)}`, target && `target ${quote(target)}`];
    const key = `${what.filter(Boolean).join(", ")} (${reason})`;
    totals.set(key, (totals.get(key) ?? 0) + rows);
  }
  const sentences = Array.from(totals, ([what, rows]) => `Left aside: ${counted(rows, "row")} of ${what}.`);
  return capped(sentences, (from) => `Left aside likewise: ${totals.size - from} more targets and types.`);
}

/** The error for an input in which no row can be blended. */
export function nothingToBlend(file: string, groups: readonly OutputGroup[]): InputError {
  return fileError(file, "nothing-to-blend", `nothing can be blended. ${unblendedNotes(groups).join(" ")}`);
}

/**
 * Filters a table in the hubverse's format, which may mix targets and output types. It keeps one output type, and
 * the targets that are for a date and have outcomes, and notes what it drops. Returns the type kept.
 */
export function keepBlendable(
  frame: Frame,
  wanted: string | undefined,
  observed: readonly string[] | undefined,
): string | undefined {
  const [type, target, horizon] = ["outputtype", "target", "horizon"].map((key) => findColumn(frame, key));
  if (wanted !== undefined && !target)
    throw frame.problem('`target` needs a column named "target".', { code: "unknown-column" });
  if (!type && wanted === undefined) return undefined;
  const time = findColumn(frame, "targetenddate", "targetdate");
  const { index, groups } = outputGroups(frame, { type, target, time, horizon });
  const targets = [...new Set(groups.map((group) => group.target ?? ""))];
  if (wanted !== undefined && !targets.includes(wanted)) {
    throw frame.problem(`\`target\` names ${quote(wanted)}, and the targets are ${list(targets)}.`, {
      code: "unknown-target",
    });
  }
  for (const group of groups) {
    if (wanted !== undefined && group.target !== wanted) group.reason = "not the target asked for";
    if (group.target !== undefined && observed?.includes(group.target) === false)
      group.reason ??= "no outcomes for it";
  }
  const kept = preferredType(groups);
  if (!kept) throw nothingToBlend(frame.parts[0].file, groups);
  for (const group of groups) if ((group.type ?? kept) !== kept) group.reason ??= `the ${kept}s are blended`;
  for (const sentence of unblendedNotes(groups)) frame.note(sentence);
  frame.filter((row) => !groups[index[row]].reason);
  return type && kept;
}
