import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { nothingToBlend } from "../layouts/output-types.ts";
import type { ReadOptions } from "../options.ts";
import type { Meter } from "../source/bytes.ts";
import { capped, list, quote } from "../words.ts";
import { type HubColumns, hubColumns } from "./columns.ts";
import { type Check, checkColumns, checkHorizons, checkRepeats, checkRounds, roundOf } from "./faults.ts";
import type { Hub } from "./hub.ts";
import { readSubmissions, type Submissions } from "./read-submissions.ts";
import { type Names, namesIn } from "./spellings.ts";

/** A hub's submissions, without the faulty ones. */
export interface HubForecasts extends Submissions {
  known: HubColumns;
  /** The spellings of the names in the target column and in the other identifying columns. */
  names: Map<Column, Names>;
}

function leaveAside({ frame, faults }: Submissions, check: Check): void {
  const before = faults.size;
  for (const [file, fault] of check) if (!faults.has(file)) faults.set(file, fault);
  if (faults.size === before) return;
  const kept = new Uint8Array(frame.length);
  for (const { file, start, end } of frame.parts) if (!faults.has(file)) kept.fill(1, start, end);
  frame.filter((row) => kept[row] === 1);
}

/** Each identifying column as codes. It is all 0 in files where it is unexpected, so it splits no rows there. */
function identifierCodes({ frame, columns }: Submissions, names: ReadonlyMap<Column, Names>): Int32Array[] {
  return Array.from(names, ([column, { index }]) => {
    const codes = index();
    for (const { file, start, end } of frame.parts)
      if (!columns.get(file)?.has(column.name.toLowerCase())) codes.fill(0, start, end);
    return codes;
  });
}

function findSpellings(hub: Hub, frame: Frame, { target, others }: HubColumns): Map<Column, Names> {
  const rounds = frame.parts.map((part) => roundOf(hub, part));
  return new Map([target ?? [], others].flat().map((column) => [column, namesIn(frame, column, rounds)]));
}

/** Reads a hub's submissions, and leaves aside each faulty one by name. If none is sound, throws the first fault. */
export async function readHubForecasts(
  hub: Hub,
  options: ReadOptions<unknown>,
  meter: Meter,
): Promise<HubForecasts> {
  const all = await readSubmissions(hub, options, meter);
  const { frame, faults } = all;
  const known = hubColumns(frame, hub.config, options);
  leaveAside(all, checkColumns(hub, all));
  leaveAside(all, checkRounds(hub, frame, known));
  leaveAside(all, checkHorizons(frame, known));
  let names = findSpellings(hub, frame, known);
  const before = frame.length;
  leaveAside(all, checkRepeats(frame, known, identifierCodes(all, names)));
  if (frame.length === 0) throw faults.values().next().value ?? nothingToBlend(hub.root.name, all.unblended);
  if (frame.length < before) names = findSpellings(hub, frame, known);
  // The newest faults are listed first, because a team can still mend them.
  const files = [...faults.keys()].sort((a, b) =>
    roundOf(hub, { file: a }) > roundOf(hub, { file: b }) ? -1 : 1,
  );
  const bare = files.map((file) => file.replace(/.*[\\/]/, ""));
  hub.notes.push(
    ...capped(
      files.map((file) => `A faulty submission was left aside. ${faults.get(file)?.description}`),
      (from) => `Left aside likewise: ${list(bare.slice(from), 200)}.`,
    ),
  );
  const merged = [...names.values()].flatMap(({ merged }) =>
    merged.map((texts) => texts.map(quote).join(" and ")),
  );
  if (merged.length > 0)
    hub.notes.push(`Taken for spellings of one name: ${capped(merged, () => "others").join("; ")}.`);
  return { ...all, known, names };
}
