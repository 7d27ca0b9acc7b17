/** An expert's name, or the level of a quantile or an interval. */
export type Name = string | number;

/** The sums of one forecaster, interval or decision over some rows. */
export interface Cell<Named extends Name = Name> {
  name: Named;
  /** How many rows were counted. */
  count: number;
  sum: number;
  /** What `sum` is compared with, on the same rows. It is 0 in a section that has no comparison. */
  reference: number;
}

/** The sums of one series or period, in sections. A section that does not apply to a run is left out. */
export interface Line {
  /** One cell: the rows seen, scored or not, and the scored ones in which an expert was only partly active. */
  rows: Cell[];
  /** The losses of the blend, the mean and the median, against the blend's loss. So are the next two sections. */
  baselines: Cell<string>[];
  experts: Cell<string>[];
  compared: Cell<string>[];
  /** The loss without the corrector, and then without each given column, against the corrected blend's. */
  uncorrected?: Cell<string>[];
  /** One cell: the loss of the best fixed weights in hindsight, or NaN if they could not be found. */
  bestConvex?: Cell[];
  /** Each expert's effective weight. */
  weights?: Cell<string>[];
  /** The linearised regret to each expert, where the learner's own account does not cover just these rows. */
  regrets?: Cell<string>[];
  /** The outcomes within each central interval of a blend of quantiles. */
  blendCoverage?: Cell<number>[];
  /** The outcomes at or below the blend, under a loss that asks for a quantile or an expectile. */
  belowBlend?: Cell<number>[];
  /** The outcomes within each calibrated interval, against the fewest that the theorem allows, or NaN. */
  coverage?: Cell<number>[];
  /** The outcomes at or below each calibrated quantile. */
  below?: Cell<number>[];
  /** One cell: the cost of acting on the decision, against that of acting on the blend itself. */
  decision?: Cell[];
}

export type Section = keyof Line;

/** The names of the cells in each section. */
export type ScoreLayout = { [S in Section]?: readonly NonNullable<Line[S]>[number]["name"][] };

/**
 * Sums of scores, with a line for each key: a series, or the start of a period. All that it holds can be added, so
 * every total, window and group is a {@link merge} of it. It is plain data, and can be sent to another thread.
 */
export interface ScoreTable<Key = unknown> {
  keys: readonly Key[];
  layout: ScoreLayout;
  /** Laid out `[line][cell][count, sum, reference]`. */
  sums: { [S in Section]?: Float64Array };
}

const CELL = 3;

function sectionsOf(layout: ScoreLayout): [Section, readonly Name[]][] {
  return Object.entries(layout).filter(([, names]) => names !== undefined) as [Section, Name[]][];
}

/** A table whose sums are all 0. */
export function blankTable<Key>(keys: readonly Key[], layout: ScoreLayout): ScoreTable<Key> {
  const sums: ScoreTable["sums"] = {};
  for (const [section, names] of sectionsOf(layout))
    sums[section] = new Float64Array(keys.length * names.length * CELL);
  return { keys, layout, sums };
}

export type Adder = (line: number, cell: number, count: number, sum: number, reference: number) => void;

/** Makes a function that adds to the cells of one section, which the table must have. */
export function makeAdder({ layout, sums }: ScoreTable, section: Section): Adder {
  const values = sums[section] as Float64Array;
  const { length } = layout[section] as Name[];
  return (line, cell, count, sum, reference) => {
    const at = (line * length + cell) * CELL;
    values[at] += count;
    values[at + 1] += sum;
    values[at + 2] += reference;
  };
}

/** Adds cells to a line by their positions. Sections that the table lacks are passed over. */
export function addLine(table: ScoreTable, line: number, cells: Partial<Line>): void {
  for (const section of Object.keys(cells) as Section[]) {
    if (!table.layout[section]) continue;
    const add = makeAdder(table, section);
    for (const [k, { count, sum, reference }] of (cells[section] ?? []).entries())
      add(line, k, count, sum, reference);
  }
}

/** A table of one line. */
export function tableOf<Key>(key: Key, cells: Partial<Line>): ScoreTable<Key> {
  const names = Object.entries(cells).map(([section, own]) => [section, own?.map(({ name }) => name)]);
  const table = blankTable([key], Object.fromEntries(names));
  addLine(table, 0, cells);
  return table;
}

/** The cells of one section of a line. There are none if the table lacks that section. */
export function cellsOf({ layout, sums }: ScoreTable, line: number, section: Section): Cell[] {
  const values = sums[section] as Float64Array;
  const names: readonly Name[] = layout[section] ?? [];
  return names.map((name, k) => {
    const at = (line * names.length + k) * CELL;
    return { name, count: values[at], sum: values[at + 1], reference: values[at + 2] };
  });
}

export function lineOf(table: ScoreTable, line: number): Line {
  const cells: { [S in Section]?: Cell[] } = {};
  for (const section in table.sums) cells[section as Section] = cellsOf(table, line, section as Section);
  return cells as Line;
}

/**
 * Adds up the lines of some tables into one with these `keys`. A line goes under its own key, or under the one that
 * `groupOf` gives for it, and is left out if that is not among them. Cells are matched by name. Lines are added one
 * by one, so the result does not depend on how they were divided among the tables.
 */
export function merge<From, Key = From>(
  tables: readonly ScoreTable<From>[],
  keys: readonly Key[],
  groupOf: (key: From) => unknown = (key) => key,
): ScoreTable<Key> {
  const positions = new Map<Section, Map<Name, number>>();
  for (const [section, names] of tables.flatMap(({ layout }) => sectionsOf(layout))) {
    const known = positions.get(section) ?? new Map<Name, number>();
    for (const name of names) if (!known.has(name)) known.set(name, known.size);
    positions.set(section, known);
  }
  const layout = Array.from(positions, ([section, known]) => [section, [...known.keys()]]);
  const merged = blankTable(keys, Object.fromEntries(layout));
  const lines = new Map<unknown, number>(keys.map((key, line) => [key, line]));
  for (const table of tables) {
    const targets = table.keys.map((key) => lines.get(groupOf(key)));
    for (const [section, names] of sectionsOf(table.layout)) {
      const [add, values] = [makeAdder(merged, section), table.sums[section] as Float64Array];
      const cells = names.map((name) => positions.get(section)?.get(name) as number);
      for (const [line, target] of targets.entries()) {
        if (target === undefined) continue;
        for (let k = 0, at = line * cells.length * CELL; k < cells.length; k++, at += CELL)
          add(target, cells[k], values[at], values[at + 1], values[at + 2]);
      }
    }
  }
  return merged;
}

/** The sum of all the lines of some tables, or of those whose keys pass a test. */
export function totalOf<Key>(tables: readonly ScoreTable<Key>[], isKept = (_: Key): boolean => true): Line {
  return lineOf(merge(tables, [true], isKept), 0);
}
