import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isNumeric, profileOf } from "../cells/profile.ts";
import type { Bundle } from "./quantile-columns.ts";
import { listNames } from "./roles.ts";
import { wordsOf } from "./vocabulary.ts";

/** Forecasters with a column for each class. */
export interface ClassBundles {
  bundles: Bundle[];
  classes: string[];
}

function bundle(columns: readonly Column[], cut: (name: string) => number): ClassBundles | undefined {
  const byName = new Map<string, Map<string, Column>>();
  for (const column of columns) {
    const at = cut(column.name);
    if (at <= 0) continue;
    const name = column.name.slice(0, at);
    byName.set(name, (byName.get(name) ?? new Map()).set(column.name.slice(at + 1), column));
  }
  const groups = [...byName].filter(([, members]) => members.size > 1);
  const classes = [...(groups[0]?.[1].keys() ?? [])];
  const bundles = groups.map(([name, members]) => ({
    name,
    columns: classes.flatMap((label) => members.get(label) ?? []),
  }));
  const even = bundles.every(
    ({ columns }, at) => columns.length === classes.length && groups[at][1].size === classes.length,
  );
  return bundles.length > 0 && even ? { bundles, classes } : undefined;
}

function sumsTo(total: number, frame: Frame, { bundles }: ClassBundles): boolean {
  const filled = bundles.find(({ columns }) => profileOf(frame, columns[0]).filled > 0);
  if (!filled) return false;
  const values = filled.columns.map((column) => readNumbers(frame, column));
  let [near, far] = [0, 0];
  for (let row = 0; row < frame.length && Math.abs(near - far) <= frame.length - row; row++) {
    const sum = values.reduce((part, column) => part + column[row], 0);
    if (Math.abs(sum / total - 1) <= 0.02) near++;
    else if (!Number.isNaN(sum)) far++;
  }
  return near > far;
}

/** Whether most outcomes are amounts and not class codes. Columns that sum to 1 or 100 are then no probabilities. */
function holdsAmounts(frame: Frame, outcome: Column | undefined, classes: readonly string[]): boolean {
  if (!outcome || !isNumeric(frame, outcome)) return false;
  const values = readNumbers(frame, outcome).filter((value) => !Number.isNaN(value));
  const isCode = (value: number): boolean =>
    classes.map(Number).includes(value) || (Number.isInteger(value) && value <= classes.length);
  return 2 * values.filter(isCode).length < values.length;
}

/**
 * Columns named `<expert>_<class>`. As `lear_1, lear_2` has that form too, they count as probabilities only if
 * the outcomes are words, their rows sum to 1, or earlier runs knew their experts.
 */
export function classBundles(
  frame: Frame,
  columns: readonly Column[],
  outcome: Column | undefined,
  known: readonly string[] = [],
): ClassBundles | undefined {
  const worded = outcome !== undefined && profileOf(frame, outcome).filled > 0 && !isNumeric(frame, outcome);
  const cuts = [(name: string): number => name.lastIndexOf("_"), (name: string): number => name.indexOf("_")];
  const size = (found: ClassBundles): number => found.bundles.length * found.classes.length;
  return cuts
    .flatMap((cut) => bundle(columns, cut) ?? [])
    .sort((a, b) => size(b) - size(a))
    .find((found) => {
      if (found.bundles.some(({ columns }) => known.includes(columns[0].name))) return false;
      const lower = found.classes.map((label) => label.toLowerCase());
      const named = worded && outcome.texts.some((text) => lower.includes(text.toLowerCase()));
      const sure = named || found.bundles.some(({ name }) => known.includes(name));
      if (sumsTo(100, frame, found) && (sure || !holdsAmounts(frame, outcome, found.classes))) {
        throw frame.problem(
          `${listNames(found.bundles[0].columns)} add up to 100, as probabilities in percent do. Write them as 0.25 or 25%.`,
          {
            code: "percent-probabilities",
            remedies: [{ setting: "experts", when: "with the columns, if each is a forecast of its own" }],
          },
        );
      }
      // An outcome such as `home_won` is a yes or no for one class, unless `classes` says what its codes stand for.
      const isEvent =
        !frame.options.classes && wordsOf(outcome?.name ?? "").some((word) => lower.includes(word));
      return sure || (!isEvent && sumsTo(1, frame, found) && !holdsAmounts(frame, outcome, found.classes));
    });
}
