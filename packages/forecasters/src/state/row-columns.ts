import type { Packed } from "../memory/packed.ts";
import { type ForecastTable, widthOf } from "../table/table.ts";
import { packRuns, unpackRuns } from "./runs.ts";
import type { Shape } from "./schema.ts";

/** Where a row stands to the checkpoint. */
export const Stage = {
  /** Issued since. Every run plays it again. */
  open: 0,
  /** Issued before it, and not learned in it. The checkpoint has its ticket. */
  pending: 1,
  /** Pending, and already in the totals: a state of format 1 had scored it. Its outcome cannot be corrected. */
  counted: 2,
  /** Once pending, and blended again since. It is played as an open row is, but keeps its issue and its step. */
  reopened: 3,
} as const;

export const hasTicket = (stage: number): boolean => stage === Stage.pending || stage === Stage.counted;

const COLUMNS = [
  "time",
  "local",
  "origin",
  "originLocal",
  "outcome",
  "issued",
  "step",
  "stage",
  "status",
  "blend",
  "quantiles",
  "weights",
  "forecasts",
  "activity",
  "compared",
  "extra",
] as const;

type Column = (typeof COLUMNS)[number];

/** How many numbers a row has in each column. A column that a table does without has none. */
export type Strides = Record<Column, number>;

/** Rows, a column at a time. `blend`, `quantiles` and `weights` are as they were issued. NaN stands for what is not known. */
export type RowColumns = Record<Column, Float64Array> & { count: number; strides: Strides };

export function stridesOf({ settings, experts, compared, extra, spelling, graded, levels }: Shape): Strides {
  const width = widthOf(settings.target);
  return {
    time: 1,
    local: Number(spelling.time.zoned),
    origin: Number(settings.origin !== null),
    originLocal: Number(spelling.origin.zoned),
    outcome: 1,
    issued: 1,
    step: 1,
    stage: 1,
    status: 1,
    blend: width,
    quantiles: levels?.length ?? 0,
    weights: experts.length,
    forecasts: experts.length * width,
    activity: graded ? experts.length : 0,
    compared: compared.length * width,
    extra: extra?.length ?? 0,
  };
}

function rowColumns(count: number, strides: Strides, column: (name: Column) => Float64Array): RowColumns {
  const rows = { count, strides } as RowColumns;
  for (const name of COLUMNS) rows[name] = column(name);
  return rows;
}

const sizeOf = (strides: Strides): number => COLUMNS.reduce((size, name) => size + strides[name], 0);

/** Columns that lie end to end in `numbers`. */
function within(numbers: Float64Array, strides: Strides): RowColumns {
  const count = numbers.length / sizeOf(strides);
  let end = 0;
  return rowColumns(count, strides, (name) => {
    const start = end;
    end += count * strides[name];
    return numbers.subarray(start, end);
  });
}

export function allocate(count: number, strides: Strides): RowColumns {
  return within(new Float64Array(count * sizeOf(strides)), strides);
}

export function firstRows(rows: RowColumns, count: number): RowColumns {
  return rowColumns(count, rows.strides, (name) => rows[name].subarray(0, count * rows.strides[name]));
}

/** The given columns, with none in place of the rest. */
export function columnsFrom(count: number, given: Partial<Record<Column, Float64Array>>): RowColumns {
  const strides = COLUMNS.map((name) => [name, (given[name]?.length ?? 0) / Math.max(1, count)]);
  return rowColumns(count, Object.fromEntries(strides), (name) => given[name] ?? new Float64Array(0));
}

export function columnsOfTable(table: ForecastTable): RowColumns {
  const { time, origin, outcomes, experts, activity, compared, extra } = table;
  return columnsFrom(outcomes.length, {
    time: time?.values,
    local: time?.local,
    origin: origin?.values,
    originLocal: origin?.local,
    outcome: outcomes,
    forecasts: experts.values,
    activity,
    compared: compared?.values,
    extra: extra?.values,
  });
}

/** What a row has where it is copied from narrower columns, as it is when an expert has joined. */
const FILL: Partial<Strides> = { stage: Stage.open, activity: 1, weights: 0 };
const UNZONED: Partial<Record<Column, Column>> = { local: "time", originLocal: "origin" };

/** Copies some rows to unused ones, from `at` on. */
export function copyRows(from: RowColumns, rows: ArrayLike<number>, to: RowColumns, at: number): void {
  for (const name of COLUMNS) {
    const own = from.strides[name] === 0 ? (UNZONED[name] ?? name) : name;
    const [source, given, target, stride] = [from[own], from.strides[own], to[name], to.strides[name]];
    const fill = FILL[name] ?? Number.NaN;
    // Zeros that are never written take no memory.
    if (given === 0 && fill === 0) continue;
    for (let i = 0, next = at * stride; i < rows.length; i++)
      for (let j = 0; j < stride; j++) target[next++] = j < given ? source[rows[i] * given + j] : fill;
  }
}

/** Rows that are in order of issue, as a text for each issue. One that a run leaves alone keeps its text. */
export function packIssues(rows: RowColumns): Packed[] {
  const { count, issued, strides } = rows;
  const texts: Packed[] = [];
  for (let start = 0, end = 1; start < count; end++) {
    if (end < count && issued[end] === issued[start]) continue;
    const numbers = new Float64Array((end - start) * sizeOf(strides));
    let next = 0;
    for (const name of COLUMNS) {
      const [column, stride] = [rows[name], strides[name]];
      for (let i = start * stride; i < end * stride; i++) numbers[next++] = column[i];
    }
    texts.push(packRuns(numbers));
    start = end;
  }
  return texts;
}

export function unpackIssues(texts: readonly Packed[], count: number, strides: Strides): RowColumns {
  const rows = allocate(count, strides);
  const size = sizeOf(strides);
  let start = 0;
  for (const numbers of texts.map(unpackRuns)) {
    const end = start + numbers.length / size;
    let next = 0;
    for (const name of COLUMNS) {
      const [column, stride] = [rows[name], strides[name]];
      for (let i = start * stride; i < end * stride; i++) column[i] = numbers[next++];
    }
    start = end;
  }
  return rows;
}
