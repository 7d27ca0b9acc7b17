import { type ForecastTable, type NamedColumns, type Times, widthOf } from "./table.ts";

/** A column of a table, with the same number of entries for each row. */
export type Column = Float64Array | Int32Array | readonly unknown[];

/** Makes a column from another, which has `stride` entries for each row. */
export type ColumnChange = <Values extends Column>(values: Values, stride: number, name: string) => Values;

/**
 * The table with a change made to each of its columns. This is the one list of a table's columns: whatever copies,
 * selects, checks or compares whole rows goes through it.
 */
export function mapColumns(table: ForecastTable, change: ColumnChange): ForecastTable {
  const { target, experts, compared, outcomes, activity, series, time, origin, extra, labels, vintages } =
    table;
  const named = ({ names, values }: NamedColumns, width: number, name: string): NamedColumns => ({
    names,
    values: change(values, names.length * width, name),
  });
  const times = <T extends Times>(column: T, name: string): T => ({
    ...column,
    values: change(column.values, 1, name),
    local: column.local && change(column.local, 1, `${name}.local`),
  });
  // A saved state recognises a retry by a hash of the columns in this order, so new columns must go last.
  return {
    target,
    experts: named(experts, widthOf(target), "experts"),
    compared: compared && named(compared, widthOf(target), "compared"),
    outcomes: change(outcomes, 1, "outcomes"),
    activity: activity && change(activity, experts.names.length, "activity"),
    series: series && { ...series, index: change(series.index, 1, "series") },
    time: time && times(time, "time"),
    origin: origin && times(origin, "origin"),
    labels: labels && change(labels, 1, "labels"),
    vintages: vintages && change(vintages, 1, "vintages"),
    extra: extra && named(extra, 1, "extra"),
  };
}

/** The columns that a table has. */
export function columnsIn(table: ForecastTable): { values: Column; stride: number; name: string }[] {
  const columns: ReturnType<typeof columnsIn> = [];
  mapColumns(table, (values, stride, name) => {
    columns.push({ values, stride, name });
    return values;
  });
  return columns;
}
