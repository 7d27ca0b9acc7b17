import { InputError } from "@noregret/core";
import { type BlendResult, RowStatus, type Rows } from "@noregret/forecasters";
import type { Dataset } from "../dataset.ts";
import {
  isOfType,
  numberColumn,
  type OutputCell,
  type OutputColumn,
  type OutputTable,
  pickRows,
  withUniqueNames,
} from "../output/output-table.ts";
import {
  type ActionOf,
  type BlendColumn,
  blendColumns,
  coordinateNames,
  type Issued,
  nixtlaColumns,
  setAsideColumn,
} from "./blend-columns.ts";
import { findLatestRows } from "./latest.ts";

/** A forecast of an earlier run that is still pending, and that the present input lacks. */
export interface CarriedRow extends Issued {
  outcome: number | null;
  /** As `Dataset.identify` gave them. */
  cells: Readonly<Record<string, string>>;
  overdue?: boolean;
}

/** In a resumed run, moves the rows whose outcome is overdue to the end. */
export function overdueLast(rows: Int32Array, { summary: { state } }: BlendResult): Int32Array {
  if (!state?.resumed || state.overdueRows.length === 0) return rows;
  const overdue = new Set(state.overdueRows);
  return rows.toSorted((a, b) => Number(overdue.has(a)) - Number(overdue.has(b)) || a - b);
}

/** The rows of the input, less those that an earlier run settled. */
function unsettledRows({ passthrough }: Dataset, result: BlendResult): Int32Array {
  const all = Int32Array.from({ length: passthrough.length }, (_, row) => row);
  return overdueLast(
    all.filter((row) => result.status[row] !== RowStatus.known),
    result,
  );
}

function someRows(columns: OutputColumn[], rows: Int32Array): OutputTable {
  return { length: rows.length, columns: pickRows(columns, (row) => rows[row]) };
}

/** Columns with a cell for each row of the input, less the rows that an earlier run settled. */
function unsettled(columns: OutputColumn[], dataset: Dataset, result: BlendResult): OutputTable {
  if (!result.summary.state?.resumed && !result.status.includes(RowStatus.known))
    return { length: dataset.passthrough.length, columns };
  return someRows(columns, unsettledRows(dataset, result));
}

function columnsOf(names: readonly string[], { buffer, width }: Rows): OutputColumn[] {
  return names.map((name, at) => numberColumn(name, buffer, width, at));
}

/** Adds the carried rows: overdue ones last, others first. The columns are identifiers, outcome, then `blend`. */
function withCarried(
  { length, columns }: OutputTable,
  { passthrough, table: { target } }: Dataset,
  carried: readonly CarriedRow[],
  blend: readonly BlendColumn[],
): OutputTable {
  if (carried.length === 0) return { length, columns };
  const ordered = carried.toSorted((a, b) => Number(a.overdue === true) - Number(b.overdue === true));
  const lead = carried.filter(({ overdue }) => !overdue).length;
  const count = passthrough.identifiers.length;
  const cellOf = (row: CarriedRow, position: number): OutputCell => {
    const { cells, outcome } = row;
    const { name } = columns[position];
    if (position < count) return (Object.hasOwn(cells, name) && cells[name]) || null;
    if (position > count) return blend[position - count - 1].of(row);
    return target.kind === "classes" && outcome !== null ? target.classes[outcome] : outcome;
  };
  return {
    length: carried.length + length,
    columns: columns.map(({ name, type, stored, dates, at }, position) => {
      const fits = carried.every((row) => isOfType(cellOf(row, position), type));
      return {
        name,
        type: fits ? type : "text",
        stored,
        dates,
        at: (row) =>
          row >= lead && row < lead + length
            ? at(row - lead)
            : cellOf(ordered[row < lead ? row : row - length], position),
      };
    }),
  };
}

/**
 * What `out` holds: the identifying columns as written, the outcome and the blend, in the input's order.
 * If the guard set a forecast aside in any of its rows, a last column says in which.
 * Quantile levels are rows if they came as rows, and columns otherwise. `latest` keeps only the input's newest issue.
 */
export function blendTable(
  dataset: Dataset,
  result: BlendResult,
  carried: readonly CarriedRow[] = [],
  { latest = false, actionOf }: { latest?: boolean; actionOf?: ActionOf } = {},
): OutputTable {
  const { passthrough, table } = dataset;
  const { target } = table;
  const newest = latest ? findLatestRows(dataset, result.status, unsettledRows(dataset, result)) : undefined;
  const earlier = latest ? [] : carried;
  const shown = newest && new Set(newest);
  const isMarked =
    result.summary.exceptions.guarded.some((row) => shown?.has(row) ?? true) ||
    earlier.some(({ setAside }) => setAside);
  const blends = blendColumns(result, target, actionOf);
  const isNixtla = dataset.reading.layout === "nixtla" && target.kind === "quantiles";
  const added = [
    ...blends,
    ...(isNixtla ? nixtlaColumns(blends) : []),
    ...(isMarked ? [setAsideColumn(result)] : []),
  ];
  const all = [...passthrough.identifiers, passthrough.outcome, ...added];
  const own = newest ? someRows(all, newest) : unsettled(all, dataset, result);
  const { length, columns } = withCarried(own, dataset, earlier, added);
  const given = passthrough.identifiers.length + 1;
  const coordinates = columns.slice(given);
  if (target.kind !== "quantiles" || passthrough.level === undefined)
    return { length, columns: withUniqueNames(columns, coordinates) };
  const levels = result.summary.intervals?.quantiles ?? target.levels;
  const task = (row: number): number => Math.floor(row / levels.length);
  const level: OutputColumn = {
    name: passthrough.level,
    type: "number",
    at: (row) => levels[row % levels.length],
  };
  const blend: OutputColumn = {
    name: "blend",
    type: "number",
    at: (row) => coordinates[row % levels.length].at(task(row)),
  };
  const others = pickRows(coordinates.slice(levels.length), task);
  const long = [...pickRows(columns.slice(0, given), task).toSpliced(-1, 0, level), blend, ...others];
  return { length: length * levels.length, columns: withUniqueNames(long, [blend, ...others]) };
}

/** What `weights` holds: the identifying columns, each expert's weight, and the offset where there is one. */
export function weightsTable(dataset: Dataset, result: BlendResult): OutputTable {
  const { weights, offsets, summary } = result;
  if (!weights)
    throw new InputError("The result has no weights. Blend with the option weights: true.", {
      code: "no-weights",
    });
  const { identifiers } = dataset.passthrough;
  const experts = columnsOf(
    summary.experts.map(({ name }) => name),
    weights,
  );
  const offsetNames = offsets?.width === 1 ? ["offset"] : coordinateNames("offset", dataset.table.target);
  const all = [...identifiers, ...experts, ...(offsets ? columnsOf(offsetNames, offsets) : [])];
  return unsettled(withUniqueNames(all, experts), dataset, result);
}
