import { InputError, requireKnownOptions } from "@noregret/core";
import { RowError } from "./row-error.ts";
import {
  type Forecasts,
  type ForecastTable,
  KEY_SEPARATOR,
  type NamedColumns,
  type Series,
  type Target,
  type Times,
  widthOf,
} from "./table.ts";
import { parseTimes, type TimeValue } from "./times.ts";

/** One forecast: a number, or a list of quantiles or class probabilities. Null or undefined if it is missing. */
export type Forecast = number | ArrayLike<number> | null | undefined;

/** A table as columns of plain values, each with an entry for every row. */
export interface Columns {
  /** Each expert's forecasts, by name. */
  experts: Record<string, ArrayLike<Forecast>>;
  /** Null where it is not known. For classes, the name or the position of the class that came true. */
  outcomes: ArrayLike<number | string | null | undefined>;
  /** A point by default. */
  target?: Target;
  /** How far some experts take part in each row, from 0 to 1. */
  activity?: Record<string, ArrayLike<number>>;
  compared?: Record<string, ArrayLike<Forecast>>;
  /** Dates (their calendar days are taken in UTC), ISO text such as `2024-03-01T10:00+01:00`, or numbers. */
  time?: ArrayLike<TimeValue>;
  cutoff?: ArrayLike<TimeValue>;
  issued?: ArrayLike<TimeValue>;
  /** The name of each row's series, or the columns that tell series apart: `{ store: [...], item: [...] }`. */
  series?: ArrayLike<string> | Record<string, ArrayLike<string>>;
  labels?: readonly string[];
  /** Further columns for stages to read, by name. They must have been known when each row was forecast. */
  extra?: Record<string, ArrayLike<number | boolean | null | undefined>>;
}

const COLUMNS = "experts outcomes target activity compared time cutoff issued series labels extra".split(" ");

/** Writes one forecast at `values[at]`, or says what is wrong with it. Only null and undefined mean missing. */
function writeForecast(
  forecast: Forecast,
  values: Float64Array,
  at: number,
  width: number,
): string | undefined {
  if (forecast === null || forecast === undefined) {
    values.fill(Number.NaN, at, at + width);
    return undefined;
  }
  const numbers = typeof forecast === "object" ? forecast : [forecast];
  if (numbers.length !== width)
    return `a forecast is ${width} number(s) here, but this one is ${numbers.length}.`;
  for (let d = 0; d < width; d++) {
    if (!Number.isFinite(numbers[d]))
      return "the forecast is not a finite number. Use null for a missing one.";
    values[at + d] = numbers[d];
  }
  return undefined;
}

/** An outcome as a number, or what is wrong with it. */
export function parseOutcome(outcome: number | string, target: Target): number | string {
  if (typeof outcome !== "string" || target.kind !== "classes")
    return Number.isFinite(outcome) ? outcome : "the outcome is not a finite number.";
  const position = target.classes.indexOf(outcome);
  return position >= 0
    ? position
    : `the outcome ${JSON.stringify(outcome)} is none of ${target.classes.join(", ")}.`;
}

function sized<T>(column: ArrayLike<T>, name: string, rows: number): ArrayLike<T> {
  if (column.length === rows) return column;
  throw new InputError(
    `${JSON.stringify(name)} has ${column.length} entries, but there are ${rows} outcomes.`,
  );
}

export function packForecasts(
  columns: [string, ArrayLike<Forecast>][],
  rows: number,
  width: number,
): Forecasts {
  const names = columns.map(([name]) => name);
  const values = new Float64Array(rows * names.length * width);
  names.forEach((name, k) => {
    const column = sized(columns[k][1], name, rows);
    for (let row = 0; row < rows; row++) {
      const problem = writeForecast(column[row], values, (row * names.length + k) * width, width);
      if (problem) throw new RowError(problem, row, name);
    }
  });
  return { names, values };
}

function times(column: ArrayLike<TimeValue>, name: string, rows: number): Times {
  return parseTimes(sized(column, name, rows), name);
}

export function packActivities(
  given: [string, ArrayLike<number>][],
  names: readonly string[],
  rows: number,
): Float64Array {
  const activity = new Float64Array(rows * names.length).fill(1);
  for (const [name, column] of given) {
    const k = names.indexOf(name);
    if (k < 0)
      throw new InputError(`An activity is given for ${JSON.stringify(name)}, who is not an expert.`);
    sized(column, name, rows);
    for (let row = 0; row < rows; row++) activity[row * names.length + k] = column[row];
  }
  return activity;
}

export function packExtra(columns: NonNullable<Columns["extra"]>, rows: number): NamedColumns {
  const names = Object.keys(columns);
  const values = new Float64Array(rows * names.length);
  for (const [k, name] of names.entries()) {
    const column = sized(columns[name], name, rows);
    for (let row = 0; row < rows; row++) {
      const value = column[row] ?? null;
      if (value !== null && typeof value !== "boolean" && !Number.isFinite(value))
        throw new RowError("the value must be a finite number, true, false or null.", row, name);
      values[row * names.length + k] = Number(value ?? Number.NaN);
    }
  }
  return { names, values };
}

function buildSeries(given: NonNullable<Columns["series"]>, rows: number): Series {
  const columns = (typeof given.length === "number" ? { series: given } : given) as Record<
    string,
    ArrayLike<string>
  >;
  const keys = Object.entries(columns).map(([name, column]) => ({
    name,
    column: sized(column, name, rows),
    values: [] as string[],
  }));
  const positions = new Map<string, number>();
  const index = new Int32Array(rows).map((_, row) => {
    const name = keys.map(({ column }) => column[row]).join(KEY_SEPARATOR);
    const position = positions.get(name) ?? positions.size;
    positions.set(name, position);
    for (const { column, values } of keys) {
      values[position] ??= String(column[row]);
      if (values[position] !== String(column[row]))
        throw new RowError(`two series would both be called ${JSON.stringify(name)}. Rename one.`, row);
    }
    return position;
  });
  return { names: [...positions.keys()], index, keys: keys.map(({ name, values }) => ({ name, values })) };
}

/**
 * A table from columns of plain values.
 *
 * @example
 * forecastTable({ outcomes: [10, null], experts: { a: [9, 20], b: [11, 22] } });
 */
export function forecastTable(columns: Columns): ForecastTable {
  requireKnownOptions(columns, COLUMNS, "forecastTable");
  const { target = { kind: "point" }, activity, compared, time, cutoff, issued, series, labels } = columns;
  const rows = columns.outcomes.length;
  const outcomes = Float64Array.from(columns.outcomes, (outcome, row) => {
    if (outcome === null || outcome === undefined) return Number.NaN;
    const value = parseOutcome(outcome, target);
    if (typeof value === "string") throw new RowError(`${value} Use null for one that is not known.`, row);
    return value;
  });
  const table: ForecastTable = {
    target,
    outcomes,
    experts: packForecasts(Object.entries(columns.experts), rows, widthOf(target)),
    labels,
  };
  if (activity) table.activity = packActivities(Object.entries(activity), table.experts.names, rows);
  if (compared) table.compared = packForecasts(Object.entries(compared), rows, widthOf(target));
  if (time) table.time = times(time, "time", rows);
  if (cutoff && issued) throw new InputError("Give either cutoff or issued, not both.");
  if (cutoff) table.origin = { ...times(cutoff, "cutoff", rows), kind: "cutoff" };
  if (issued) table.origin = { ...times(issued, "issued", rows), kind: "issued" };
  if (series) table.series = buildSeries(series, rows);
  if (columns.extra) table.extra = packExtra(columns.extra, rows);
  return table;
}
