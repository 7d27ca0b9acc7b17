import { type BlendResult, RowStatus } from "@noregret/forecasters";
import { positionOf } from "@noregret/forecasters/internal";
import type { StoredType } from "../cells/stored-type.ts";
import type { Dataset } from "../dataset.ts";
import { type Entry, entryMaker, gapsIn, levelsFor, type TargetPart } from "../hub/round-rows.ts";
import { byRound } from "../hub/targets.ts";
import type { OutputColumn, OutputTable } from "../output/output-table.ts";
import { counted, list, quote } from "../words.ts";
import { stackTables } from "./stack-tables.ts";

/** The blend's file for one round of a hub. */
export interface RoundTable {
  round: string;
  format: string;
  table: OutputTable;
  /** The newest round is open until one of its outcomes is known. Only an open round's file may be replaced. */
  open: boolean;
}

/** The nearest value that the hub accepts. Quantiles stay in order. */
function accepted(value: number, { type }: Entry): number {
  if (!type) return value;
  return Math.min(Math.max(type.integer ? Math.round(value) : value, type.minimum), type.maximum);
}

const INTEGER: StoredType = { kind: "integer", bits: 32, signed: true };

/** A hub checks that a Parquet column has the type of the values that `tasks.json` lists, whatever the teams' files had. */
function typeInHub(entries: readonly Entry[], name: string): Partial<OutputColumn> {
  const listed = entries[0].task?.identifiers.get(name);
  if (!listed || listed.allowed.length === 0) return {};
  if (listed.areWhole) return { stored: INTEGER };
  return {
    stored: { kind: listed.allowed.every((text) => /^\d{4}-\d\d-\d\d$/.test(text)) ? "date" : "text" },
  };
}

function submissionTable(share: TargetPart): OutputTable {
  const { dataset, result, rules, entries } = share;
  const levels = new Map(entries.map((entry) => [entry.type, entry]));
  const byType = new Map(Array.from(levels, ([type, entry]) => [type, levelsFor(share, entry)]));
  const lines = entries.flatMap((entry) =>
    (byType.get(entry.type) ?? []).map(([position, level]) => ({ entry, position, level })),
  );
  const { target } = dataset.table;
  const { intervals } = result.summary;
  const places =
    intervals && target.kind === "quantiles"
      ? target.levels.map((level) => positionOf(intervals, level))
      : [];
  const calibrated = places.length > 0 ? result.quantiles : undefined;
  const value = (line: number): number | null => {
    const { entry, position } = lines[line];
    // A row that was issued before calibration was turned on has no calibrated quantiles, so its plain blend is used.
    const blend =
      calibrated?.value(entry.row, places[position]) ?? result.forecasts.value(entry.row, position);
    return blend === null ? null : accepted(blend, entry);
  };
  // A task identifier that the hub added in a later round has no place in an earlier one.
  const identifiers = dataset.passthrough.identifiers.filter(({ name }) =>
    entries.some(({ cells, task }) => cells.has(name) || task?.identifiers.has(name)),
  );
  const columns: OutputColumn[] = [
    ...identifiers.map((column) => ({
      ...column,
      at: (line: number) => lines[line].entry.cells.get(column.name) ?? null,
      spell: undefined,
      ...typeInHub(entries, column.name),
    })),
    { name: "output_type", type: "text", at: () => rules.outputType },
    rules.hasTextIds
      ? { name: "output_type_id", type: "text", at: (line) => lines[line].level?.toString() ?? null }
      : { name: "output_type_id", type: "number", at: (line) => lines[line].level },
    {
      name: "value",
      type: "number",
      at: value,
      ...(entries.every(({ type }) => type?.integer) && { stored: INTEGER }),
    },
  ];
  return { length: lines.length, columns };
}

/** Whether some forecast's outcome is known. Times before the origin do not count, as theirs may be known at once. */
function hasMetOutcome({ dataset: { table }, entries }: TargetPart): boolean {
  const { outcomes, time, origin } = table;
  const isPast = (row: number): boolean => Boolean(time && origin && time.values[row] < origin.values[row]);
  return entries.some(({ row }) => !Number.isNaN(outcomes[row]) && !isPast(row));
}

/** Each round's rows, by target. A task that no expert forecast is left out. */
function sortIntoRounds(blends: readonly { dataset: Dataset; result: BlendResult }[]): {
  rounds: Map<string, (Omit<TargetPart, "entries"> & { rows: number[] })[]>;
  settled: Set<string>;
} {
  const rounds: ReturnType<typeof sortIntoRounds>["rounds"] = new Map();
  const settled = new Set<string>();
  for (const { dataset, result } of blends) {
    const { hub: rules, length } = dataset.passthrough;
    const own = new Map<string, number[]>();
    for (let row = 0; rules && row < length; row++) {
      const round = rules.roundOf(row);
      if (result.status[row] === RowStatus.known) settled.add(round);
      else if (result.forecasts.value(row) !== null && !own.get(round)?.push(row)) own.set(round, [row]);
    }
    for (const [round, rows] of own)
      if (rules) rounds.set(round, [...(rounds.get(round) ?? []), { dataset, result, rules, rows }]);
  }
  return { rounds, settled };
}

/**
 * Builds a submission for each round of a hub, with notes for the user. A round that a saved state has partly
 * settled is left out, because this run has only some of its rows and an earlier run had them all.
 */
export function submissions(
  blends: readonly { dataset: Dataset; result: BlendResult }[],
  latest = false,
): { tables: RoundTable[]; notes: string[] } {
  const { rounds, settled } = sortIntoRounds(blends);
  const newest = blends[0].dataset.passthrough.hub?.newest;
  const tables: RoundTable[] = [];
  const unlisted: string[] = [];
  let notes: string[] = [];
  for (const [round, parts] of [...rounds].sort(([a], [b]) => byRound(a, b))) {
    const [{ rules }] = parts;
    if (settled.has(round) || (latest && newest !== undefined && byRound(round, newest) < 0)) continue;
    const shares = parts
      .map(({ rows, ...part }) => ({
        ...part,
        entries: rows.map(entryMaker(part.dataset, part.rules, round)).filter((entry) => entry !== undefined),
      }))
      .filter(({ entries }) => entries.length > 0);
    if (shares.length === 0) {
      unlisted.push(round);
      continue;
    }
    const open = round === newest && !shares.some(hasMetOutcome);
    tables.push({
      round,
      format: rules.formatOf(round),
      table: stackTables(shares.map(submissionTable)),
      open,
    });
    const dropped =
      parts.flatMap(({ rows }) => rows).length - shares.flatMap(({ entries }) => entries).length;
    const gaps = gapsIn(round, shares);
    // Only the last round's notes are kept, because that is the submission to be sent.
    notes = [
      gaps.length > 0 &&
        `The submission for ${quote(round)} is incomplete: tasks.json requires ${gaps.join("; ")}.`,
      dropped > 0 &&
        `Left out of ${quote(round)}: ${counted(dropped, "forecast")} that tasks.json does not list.`,
    ].filter((note) => note !== false);
  }
  if (unlisted.length > 0)
    notes.push(
      `No submission was written for ${list(unlisted.reverse(), 8)}, which tasks.json does not list.`,
    );
  if (newest !== undefined && settled.has(newest))
    notes.push(`No submission was written for ${quote(newest)}, which an earlier run has blended.`);
  if (tables.length > 0) notes.push(...(blends[0].dataset.passthrough.hub?.missing ?? []));
  return { tables, notes };
}
