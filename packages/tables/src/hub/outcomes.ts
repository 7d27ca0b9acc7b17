import { InputError } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories } from "../cells/groups.ts";
import { findColumn } from "../layouts/output-types.ts";
import { findNamed, Roles } from "../roles/roles.ts";
import { chooseTime, isTimeLike } from "../roles/time.ts";
import { keyOf, wordsOf } from "../roles/vocabulary.ts";
import { fileError } from "../source/errors.ts";
import type { FrameSource } from "../source/folder.ts";
import { type FolderTable, listFolder, TABLE_FILE, tablesUnder } from "../source/folder.ts";
import { list, printable } from "../words.ts";
import type { Hub } from "./hub.ts";

/** A table of outcomes, in one file or several. */
interface Candidate {
  /** The file's name without its extension. It is empty for a table that is known to hold outcomes. */
  name: string;
  sources: readonly FrameSource[];
}

/** Where a target's outcomes are. */
export interface Outcomes {
  frames: Frame[];
  /** In a table with a column for each target, the name of this one's. */
  column?: string;
}

/** What a search for outcomes needs. */
export interface Search {
  hub: Hub;
  /** All of the hub's targets. Unwanted ones are needed too, so that their files are not matched to a wanted one. */
  targets: readonly string[];
  wanted: readonly string[];
  /** The hub's spelling of a target. */
  nameOf(text: string): string;
  read(sources: readonly FrameSource[]): Promise<Frame>;
}

const COPY = /(?:^|\/)[^/]*(?:snapshot|archive|backup|deprecated)[^/]*\/|\d{4}-\d\d-\d\d[^/]*$/i;

/** Files of one name in several folders, as for seasons or sources, are one table. */
function byName(tables: readonly FolderTable[]): Candidate[] {
  const nameOf = ({ path }: FolderTable): string => path.replace(/.*\//, "").replace(TABLE_FILE, "");
  return Array.from(new Set(tables.map(nameOf)), (name) => ({
    name,
    sources: tables.filter((table) => nameOf(table) === name),
  }));
}

/** The tables of `target-data`, in tiers to be tried in order. A dated copy counts only if alone at the top level. */
async function listCandidates({ root }: Hub): Promise<Candidate[][]> {
  const tables = await tablesUnder((await listFolder(root)).get("target-data"));
  const standard = [/^time-series[./]/, /^oracle-output[./]/].map((name) => ({
    name: "",
    sources: tables.filter(({ path }) => name.test(path)),
  }));
  const rest = tables.filter((table) => !standard.some(({ sources }) => sources.includes(table)));
  const top = rest.filter(({ path }) => !path.includes("/"));
  const current = rest.filter(({ path }) => !COPY.test(path));
  return [
    ...standard.map((candidate) => (candidate.sources.length > 0 ? [candidate] : [])),
    byName(top.length === 1 ? top : top.filter((table) => current.includes(table))),
    byName(current.filter((table) => !top.includes(table))),
  ].filter((tier) => tier.length > 0);
}

/** Tells outcomes from the lists of locations and the like that hubs keep beside them, which have no times. */
function hasTimes(frame: Frame): boolean {
  return (
    frame.columns.some((column) => isTimeLike(frame, column)) || chooseTime(new Roles(frame), []).length > 0
  );
}

/** How many of a target's words a file's name has, perhaps spelled out: `hosp` is in `hospital-admissions`. */
function likeness(target: string, file: string): number {
  const alike = (a: string, b: string): boolean => a === b || (a.length >= 3 && b.startsWith(a));
  return wordsOf(target).filter((word) =>
    wordsOf(file).some((other) => alike(word, other) || alike(other, word)),
  ).length;
}

/** Finds the file whose name matches a target best, provided that no other target matches that file as well. */
function matchByName(
  target: string,
  targets: readonly string[],
  files: readonly string[],
): string | undefined {
  return files.find((file) => {
    const own = likeness(target, file);
    const rivals = [
      ...files.filter((other) => other !== file).map((other) => likeness(target, other)),
      ...targets.filter((other) => other !== target).map((other) => likeness(other, file)),
    ];
    return own > Math.max(0, ...rivals);
  });
}

/** Gives the outcomes that one tier of tables has for a target. */
function pick(search: Search, tables: ReadonlyMap<string, Frame>, target: string): Outcomes | undefined {
  const { hub, targets, wanted, nameOf } = search;
  const labelOf = (frame: Frame): Column | undefined => findNamed(frame.columns, hub.config.targetColumn);
  const frames = [...tables.values()].filter((frame) => {
    const label = labelOf(frame);
    return label && (target === "" || categories(label).names.some((text) => nameOf(text) === target));
  });
  if (frames.length > 0) return { frames };
  const bare = new Map([...tables].filter(([, frame]) => !labelOf(frame)));
  const wide = [...bare.values()].filter((frame) => findColumn(frame, keyOf(target)));
  if (wide.length === 1) return { frames: wide, column: findColumn(wide[0], keyOf(target))?.name };
  const files = [...bare.keys()];
  const isTaken = (): boolean => targets.some((other) => matchByName(other, targets, files) !== undefined);
  const alone = wanted.length === 1 && files.length === 1 && !isTaken() ? files[0] : undefined;
  const file = matchByName(target, targets, files) ?? alone;
  return file === undefined ? undefined : { frames: [bare.get(file) as Frame] };
}

/** Finds each target's outcomes: in the table that is `given`, or else in the hub. Throws if no target has any. */
export async function findOutcomes(
  search: Search,
  given: readonly FrameSource[] | undefined,
): Promise<Map<string, Outcomes>> {
  const { hub, wanted } = search;
  const tiers = given ? [[{ name: "", sources: given }]] : await listCandidates(hub);
  const found = new Map<string, Outcomes>();
  const seen: Frame[] = [];
  for (const tier of tiers) {
    if (found.size === wanted.length) break;
    const tables = new Map<string, Frame>();
    for (const { name, sources } of tier) {
      try {
        const frame = await search.read(sources);
        if (name === "" || hasTimes(frame)) tables.set(name, frame);
      } catch (error) {
        if (!(error instanceof InputError) || (tier.length === 1 && found.size === 0)) throw error;
        hub.notes.push(`Left aside: ${error.description}`);
      }
    }
    seen.push(...tables.values());
    for (const target of wanted) {
      const outcomes = found.get(target) ?? pick(search, tables, target);
      if (outcomes) found.set(target, outcomes);
    }
  }
  if (found.size > 0) return found;
  const folder = `${hub.root.name}/target-data`;
  const truth = { setting: "truth", when: "to name a file of outcomes" };
  if (seen.length === 0) throw fileError(folder, "no-outcomes", "no file of outcomes is there.", [truth]);
  const files = seen.map(({ name }) => name).join(", ");
  const target = { setting: "target", choices: wanted, when: "to blend one of them" };
  throw new InputError(
    `${printable(files)}: nothing here says that it holds the outcomes of ${list(wanted)}.`,
    {
      code: "no-outcomes",
      place: { file: seen[0].parts[0].file },
      remedies: wanted.length > 1 ? [target, truth] : [truth],
    },
  );
}
