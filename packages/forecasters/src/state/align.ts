import { mapColumns } from "../table/columns.ts";
import {
  type ForecastTable,
  KEY_SEPARATOR,
  type NamedColumns,
  type Series,
  type Target,
  widthOf,
} from "../table/table.ts";

const union = (known: readonly string[] = [], given: readonly string[] = []): string[] => [
  ...new Set([...known, ...given]),
];

/** `values` with its columns in the order of `names`, its coordinates in `order`, and `fill` for columns it lacks. */
function rearrange(
  given: NamedColumns,
  rows: number,
  names: string[],
  order: number[],
  fill: number,
): Float64Array {
  const same = names.length === given.names.length && names.every((name, k) => name === given.names[k]);
  if (same && order.every((from, d) => from === d)) return given.values;
  const width = order.length;
  const values = new Float64Array(rows * names.length * width).fill(fill);
  const position = new Map(names.map((name, k) => [name, k]));
  given.names.forEach((name, from) => {
    const to = position.get(name) as number;
    for (let row = 0; row < rows; row++) {
      for (let d = 0; d < width; d++) {
        values[(row * names.length + to) * width + d] =
          given.values[(row * given.names.length + from) * width + order[d]];
      }
    }
  });
  return values;
}

/** For each coordinate of the state's target, where the table has it. */
export function coordinateOrder(given: Target, saved: Target): number[] {
  if (given.kind === "classes" && saved.kind === "classes")
    return saved.classes.map((name) => given.classes.indexOf(name));
  return Array.from({ length: widthOf(given) }, (_, d) => d);
}

/** Today's series after those of the state. One that is missing today keeps the keys that it had. */
function alignSeries(today: Series, saved: Series): Series {
  const names = union(saved.names, today.names);
  const position = new Map(names.map((name, s) => [name, s]));
  const places = today.names.map((name) => position.get(name) as number);
  const keys = (today.keys ?? saved.keys)?.map(({ name }, k) => {
    // Where neither the state nor the table has the keys of a series, its name is all that tells them.
    const values = names.map((each, s) => saved.keys?.[k]?.values[s] ?? each.split(KEY_SEPARATOR)[k] ?? "");
    for (const [s, value] of today.keys?.[k].values.entries() ?? []) values[places[s]] = value;
    return { name, values };
  });
  return { names, index: today.index.map((s) => places[s]), keys };
}

/** The table with its columns, series and classes matched by name to those of the state's shape. Newcomers go last. */
export function align(table: ForecastTable, saved?: ForecastTable): ForecastTable {
  if (!saved) return table;
  const rows = table.outcomes.length;
  const { target } = saved;
  const order = coordinateOrder(table.target, target);
  const columns = (
    known: NamedColumns | undefined,
    given: NamedColumns = { names: [], values: new Float64Array(0) },
    coordinates = order,
  ): NamedColumns => {
    const names = union(known?.names, given.names);
    return { names, values: rearrange(given, rows, names, coordinates, Number.NaN) };
  };
  const experts = columns(saved.experts, table.experts);
  const { activity, series, extra } = table;
  const renumbered = (outcome: number): number => (Number.isNaN(outcome) ? outcome : order.indexOf(outcome));
  return {
    ...table,
    target,
    experts,
    compared: columns(saved.compared, table.compared),
    extra: (saved.extra ?? extra) && columns(saved.extra, extra, [0]),
    outcomes: target.kind === "classes" ? table.outcomes.map(renumbered) : table.outcomes,
    activity:
      activity &&
      rearrange({ names: table.experts.names, values: activity }, rows, [...experts.names], [0], 1),
    series: series && alignSeries(series, saved.series as Series),
  };
}

/** The positions of the named columns that a table had of its own, among those that it has once it is aligned. */
export type Given = Record<"experts" | "compared", readonly number[]> & { extra?: readonly number[] };

export function givenIn(table: ForecastTable, aligned: ForecastTable): Given {
  const positions = (given?: NamedColumns, all?: NamedColumns): number[] => {
    const own = new Set(given?.names);
    return all?.names.flatMap((name, k) => (own.has(name) ? k : [])) ?? [];
  };
  return {
    experts: positions(table.experts, aligned.experts),
    compared: positions(table.compared, aligned.compared),
    extra: table.extra && positions(table.extra, aligned.extra),
  };
}

/** An empty table with the columns of an aligned table and of the `saved` shape. */
export function emptyTable(table: ForecastTable, saved?: ForecastTable): ForecastTable {
  const both = <Part extends object>(before: Part | undefined, now: Part | undefined): Part | undefined =>
    now
      ? ({ ...before, ...Object.fromEntries(Object.entries(now).filter(([, value]) => value)) } as Part)
      : before;
  const empty = mapColumns(table, (values) => values.slice(0, 0) as typeof values);
  return {
    ...(both(saved, empty) as ForecastTable),
    compared: empty.compared?.names.length ? empty.compared : undefined,
    // A table of outcomes alone does not show how origins are written.
    time: both(saved?.time, empty.time),
    origin: both(saved?.origin, empty.origin),
  };
}
