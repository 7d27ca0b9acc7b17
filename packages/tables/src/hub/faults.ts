import type { InputError } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame, Part } from "../cells/frame.ts";
import { groupBy } from "../cells/groups.ts";
import { readNumbers } from "../cells/numbers.ts";
import { tasksOfRound } from "../hub-config.ts";
import type { Keys } from "../layouts/repeats.ts";
import { roundLevel } from "../roles/quantile-columns.ts";
import { fileError } from "../source/errors.ts";
import { quote } from "../words.ts";
import type { HubColumns } from "./columns.ts";
import type { Hub } from "./hub.ts";
import type { Submissions } from "./read-submissions.ts";

// These checks compare a hub's submissions with each other. A file that differs from the majority is the faulty one.

/** The faults that one check finds, each with its file. */
export type Check = Iterable<[file: string, fault: InputError]>;

const OUTPUT = ["output_type", "output_type_id", "value"];

class Tally extends Map<string, number> {
  add(key: string): void {
    this.set(key, this.of(key) + 1);
  }

  of(key: string): number {
    return this.get(key) ?? 0;
  }
}

export function roundOf(hub: Hub, { file }: Pick<Part, "file">): string {
  return hub.submissions.get(file)?.round ?? "";
}

/** Finds files that lack a column expected in their round. Unexpected columns are removed from `columns`. */
export function* checkColumns(hub: Hub, { columns }: Submissions): Check {
  const everywhere = new Tally();
  const rounds = new Map<string, { files: string[]; uses: Tally }>();
  for (const [file, names] of columns) {
    const round = rounds.get(roundOf(hub, { file })) ?? { files: [], uses: new Tally() };
    rounds.set(roundOf(hub, { file }), round);
    round.files.push(file);
    for (const name of names) for (const tally of [everywhere, round.uses]) tally.add(name);
  }
  const isUsual = (name: string): boolean => 2 * everywhere.of(name) > columns.size;
  for (const [round, { files, uses }] of rounds) {
    const listed = tasksOfRound(hub.config, round)?.flatMap(({ identifiers }) => [...identifiers.keys()]);
    const expected = [...new Set([...uses.keys(), ...OUTPUT])].filter(
      (name) => 2 * uses.of(name) > files.length || isUsual(name) || listed?.includes(name),
    );
    for (const file of files) {
      const lacking = expected.find((name) => !columns.get(file)?.has(name));
      const problem = `it has no column ${quote(lacking ?? "")}, as other submissions do.`;
      if (lacking) yield [file, fileError(file, "missing-column", problem)];
      else columns.set(file, new Set(expected));
    }
  }
}

/** Finds files whose origin is not the round in their name, unless half or more of the files are like that. */
export function* checkRounds(hub: Hub, frame: Frame, { origin }: HubColumns): Check {
  if (!origin) return;
  const strays = frame.parts.flatMap((part) => {
    for (let row = part.start; row < part.end; row = origin.endOfRun(row, part.end))
      if (origin.textAt(row) !== roundOf(hub, part)) return { part, row };
    return [];
  });
  if (2 * strays.length >= frame.parts.length) return;
  for (const { part, row } of strays) {
    const problem = `${quote(origin.textAt(row))} is not the round in the file's name.`;
    yield [part.file, frame.fault(row, origin, problem, { code: "wrong-round" })];
  }
}

/** Finds files that date a horizon differently from most files of their round. All rounds together break a tie. */
export function* checkHorizons(frame: Frame, { model, target, origin, horizon, time }: HubColumns): Check {
  if (!origin || !horizon || !time) return;
  const keys = [model, target, origin, horizon, time].filter((column) => column !== undefined);
  const [inRound, overall] = [new Tally(), new Tally()];
  const claims = Array.from(groupBy(frame.length, keys).first, (row) => {
    const step = `${target?.textAt(row)}\n${horizon.textAt(row)}`;
    const slot = `${step}\n${origin.textAt(row)}`;
    const date = `${slot}\n${time.textAt(row)}`;
    const lead = `${step}\n${time.valueAt(row) - origin.valueAt(row)}`;
    inRound.add(date);
    overall.add(lead);
    return { row, slot, date, lead };
  }).map(({ row, slot, date, lead }) => ({
    row,
    slot,
    support: inRound.of(date) + overall.of(lead) / (frame.length + 1),
  }));
  const best = new Map(claims.toSorted((a, b) => a.support - b.support).map((claim) => [claim.slot, claim]));
  for (const { row, slot, support } of claims) {
    const usual = best.get(slot);
    if (!usual || support === usual.support) continue;
    const others = `other submissions have ${quote(time.textAt(usual.row))}`;
    const problem = `horizon ${quote(horizon.textAt(row))} is dated ${quote(time.textAt(row))}, where ${others}.`;
    yield [frame.partOf(row).file, frame.fault(row, time, problem, { code: "wrong-date" })];
  }
}

/** Finds a model's forecast that is given twice with different values. `names` are the rows' other identifiers. */
export function* checkRepeats(frame: Frame, columns: HubColumns, names: Keys): Check {
  const { model, type, level, origin, time, horizon, value } = columns;
  if (!value) return;
  const levels = level && readNumbers(frame, level);
  for (let row = 0; levels && row < levels.length; row++)
    levels[row] = Number.isNaN(levels[row]) ? -1 : roundLevel(levels[row]);
  const keys = [model, origin, type, time ?? horizon, ...names, levels].filter((key) => key !== undefined);
  const { index, first } = groupBy(frame.length, keys);
  if (first.length === frame.length) return;
  const values = readNumbers(frame, value);
  const reported = new Set<string>();
  const twice = (row: number, other: number, column: Column): InputError => {
    const both = `as ${values[row]} here and ${values[other]} at ${frame.other(other, row)}`;
    return frame.fault(row, column, `the same forecast twice, ${both}.`, { code: "repeated-forecast" });
  };
  for (const { file, start, end } of frame.parts) {
    for (let row = start; row < end && !reported.has(file); row++) {
      const other = first[index[row]];
      if (Number.isNaN(values[other])) first[index[row]] = row;
      if (!(Math.abs(values[row] - values[other]) > 0)) continue;
      reported.add(file);
      yield [file, twice(row, other, value)];
      // If the two values are in different files, both files are faulty, because nothing says which is meant.
      if (other < start) yield [frame.partOf(other).file, twice(other, row, value)];
    }
  }
}
