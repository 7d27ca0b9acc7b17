import type { Column } from "../cells/column.ts";
import type { Part } from "../cells/frame.ts";
import { distinct, type Groups, groupBy } from "../cells/groups.ts";
import { profileOf } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { list } from "../words.ts";
import { soleQuantiles } from "./quantile-columns.ts";
import type { Roles } from "./roles.ts";
import { BOUND, isNamed, VALUE } from "./vocabulary.ts";

/** Files' names without their extensions or, where those repeat, as much of their paths as tells them apart. */
function fileNames(parts: readonly Part[]): string[] | undefined {
  const paths = parts.map(({ file }) => file.replace(/\.[a-z]+(?:\.gz)?$/i, "").split(/[\\/]/));
  return [[-1], [-2, -1], [0]]
    .map((range) => paths.map((path) => path.slice(...range).join("/")))
    .find((names) => new Set(names).size === names.length && !names.includes(""));
}

/** Names without the words that all of them have: `flat_cv` and `linear_cv` give `flat` and `linear`. */
function distinctive(names: readonly string[]): string[] {
  const words = names.map((name) => name.split(/[\s_./-]+/));
  const isCommon = (word: string): boolean => names.length > 1 && words.every((own) => own.includes(word));
  return words.map((own) => own.filter((word) => !isCommon(word)).join("_"));
}

/** The columns of the one forecast that a table has, if the rest are only its bounds. */
function loneForecast(roles: Roles): Column[] | undefined {
  const open = roles.untaken().filter((column) => profileOf(roles.frame, column).filled > 0);
  const bounds = open.filter((column) => BOUND.test(column.name));
  const levels = soleQuantiles(open)?.columns ?? [];
  const points = open.filter((column) => !bounds.includes(column) && !levels.includes(column));
  const lone = levels.length > 0 ? points.every((column) => isNamed(column, VALUE)) : points.length === 1;
  return lone ? [...points, ...levels] : undefined;
}

/** Groups the files that forecast mostly the same tasks. Backtests may form one group, and future forecasts another. */
function rivalSets(parts: readonly Part[], { index, first }: Groups): Part[][] {
  const sets: Part[][] = [];
  const setOfTask = new Int32Array(first.length).fill(-1);
  for (const part of parts.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    const tasks = index.subarray(part.start, part.end);
    const owners = tasks.map((task) => setOfTask[task]).sort();
    const usual = owners[owners.length >> 1] ?? -1;
    const at = usual >= 0 ? usual : sets.push([]) - 1;
    sets[at].push(part);
    for (const task of tasks) if (setOfTask[task] < 0) setOfTask[task] = at;
  }
  return sets.map((set) => set.sort((a, b) => a.start - b.start));
}

/** Matches each file name to a `known` model, exactly or by its distinctive words. Undefined where none matches. */
function matchNames(names: readonly string[], known: readonly string[]): (string | undefined)[] {
  const [ours, theirs] = [distinctive(names), distinctive(known)];
  return names.map((name, at) => (known.includes(name) ? name : known[theirs.indexOf(ours[at])]));
}

/** Where each file holds one model's forecasts, adds a column that names the models after their files. */
export function assignFileModels(roles: Roles, { knownExperts = [] }: ReadOptions): void {
  const { frame } = roles;
  const { length, parts } = frame;
  const mayBeKnown = knownExperts.length > 0 && roles.reserved.size === 0;
  const forecast = !roles.one("model") && (mayBeKnown || parts.length > 1) && loneForecast(roles);
  const keys = roles.all("series", "time", "cutoff", "issued", "block", "horizon", "label", "level");
  if (!forecast || keys.length === 0) return;
  const tasks = groupBy(length, keys);
  const sets = rivalSets(parts, tasks).sort((a, b) => b.length - a.length);
  const names = sets.map((set) => fileNames(set) ?? []);
  const isKnown = mayBeKnown && matchNames(names[0], knownExperts).some(Boolean);
  const areRivals = sets[0].length > 1 && distinct(length, [tasks.index, ...forecast]) > tasks.first.length;
  if (!(isKnown || areRivals) || names.some((own) => own.length === 0)) return;
  const models = isKnown ? knownExperts : names[0];
  const short = new Map(names[0].map((name, at) => [name, distinctive(names[0])[at] || name]));
  const nameOf = new Map<Part, string>();
  for (const [at, set] of sets.entries()) {
    const matched = matchNames(names[at], models);
    if (!matched.some(Boolean)) {
      const problem = `each file seems to be one model, but nothing says which of ${list(models, 8)} made ${list(names[at], 8)}.`;
      throw frame.problem(`${problem} Name the files or their folders after the models.`, {
        code: "unmatched-models",
      });
    }
    for (const [place, part] of set.entries()) nameOf.set(part, matched[place] ?? names[at][place]);
  }
  // A model whose files are `flat_cv` and `flat_future` is called `flat`.
  const isRenamed = !isKnown && names.flat().some((name) => ![...nameOf.values()].includes(name));
  const model = roles.derive("file", (row) => {
    const name = nameOf.get(frame.partOf(row)) ?? "";
    return (isRenamed && short.get(name)) || name;
  });
  roles.take(model, "model", "each file is a model");
  roles.hasFileModels = true;
}
