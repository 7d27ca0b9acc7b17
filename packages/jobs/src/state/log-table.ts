import { type ForecastTable, type NamedColumns, quantileColumns, type Times } from "@noregret/forecasters";
import { allRows, KEY_SEPARATOR, type LoggedRows } from "@noregret/forecasters/internal";
import type { OutputColumn, OutputTable } from "@noregret/tables";
import {
  coordinateNames,
  formatTime,
  isOfType,
  numberColumn,
  pickRows,
  withUniqueNames,
} from "@noregret/tables/internal";

type Cells = [name: string, cells: readonly (string | null)[]];

/** The series, the times and the label of each row, as the state itself would spell them. */
function ownCells({ series, time, origin, labels }: ForecastTable): Cells[] {
  const spelled = (name: string, times: Times): Cells => [
    name,
    Array.from(times.values, (value) => formatTime(times, value)),
  ];
  const parts = series?.names.map((name) => name.split(KEY_SEPARATOR)) ?? [[]];
  const keys = parts[0].map(
    (_, k): Cells => [
      series?.keys?.[k]?.name ?? "series",
      Array.from(series?.index ?? [], (s) => parts[s][k]),
    ],
  );
  return [
    ...keys,
    spelled("time", time as Times),
    ...(origin ? [spelled(origin.kind, origin)] : []),
    ...(labels ? [["label", labels] as Cells] : []),
  ];
}

/**
 * The cells that identified each row. An earlier format kept none for rows that had their outcome. Those rows get the
 * state's own spelling: under the user's heading where that is spelled alike, and otherwise in a column of its own.
 */
function identifiers(logged: LoggedRows): Cells[] {
  const given = logged.cells();
  if (given.length > 0 && logged.status.every((_, row) => given.some(([, cells]) => cells[row] !== null)))
    return given;
  const unused = new Set(ownCells(logged.table));
  const completed = given.map(([name, cells]): Cells => {
    const twin = [...unused].find(([, own]) =>
      cells.every((cell, row) => cell === null || cell === own[row]),
    );
    return twin && unused.delete(twin) ? [name, twin[1]] : [name, cells];
  });
  return [...completed, ...unused];
}

function textColumn([name, cells]: Cells): OutputColumn {
  const type =
    (["date", "time"] as const).find((each) => cells.every((cell) => isOfType(cell || null, each))) ?? "text";
  return { name, type, at: (row) => cells[row] || null };
}

/** The table that `status` writes to `out`: each logged row with its outcome, forecasts and what was issued. */
export function logTable(logged: LoggedRows, outcomeName = "outcome"): OutputTable {
  const { table, forecasts, quantiles, intervals } = logged;
  const { target, outcomes, series, time, origin } = table;
  const columnsOf = (names: readonly string[], values: Float64Array): OutputColumn[] =>
    names.map((name, at) => numberColumn(name, values, names.length, at));
  const forecasters = (columns?: NamedColumns): OutputColumn[] =>
    columns
      ? columnsOf(
          columns.names.flatMap((name) => coordinateNames(name, target)),
          columns.values,
        )
      : [];
  const outcome: OutputColumn =
    target.kind === "classes"
      ? { name: outcomeName, type: "text", at: (row) => target.classes[outcomes[row]] ?? null }
      : numberColumn(outcomeName, outcomes);
  const calibrated =
    intervals && quantiles
      ? quantileColumns(intervals).map(([name, at]) =>
          numberColumn(name, quantiles.buffer, quantiles.width, at),
        )
      : [];
  // As in a blend's output, blended quantiles give way to calibrated ones.
  const blends = columnsOf(coordinateNames("blend", target), forecasts.buffer).filter(
    ({ name }) => !calibrated.some((each) => each.name === name),
  );
  const marks = logged.column("setAside", table.experts.names.length);
  const setAside: OutputColumn = {
    name: "set_aside",
    type: "text",
    stored: { kind: "boolean" },
    at: (row) => String(marks.vector(row)?.includes(1) ?? false),
  };
  const issued = [...blends, ...calibrated, ...(marks.buffer.includes(1) ? [setAside] : [])];
  const given = [
    ...forecasters(table.experts),
    ...forecasters(table.compared),
    ...(table.extra ? columnsOf(table.extra.names, table.extra.values) : []),
  ];

  const keys = [series?.index, origin?.values, time?.values].filter((key) => key !== undefined);
  const order = allRows(table).sort(
    (a, b) => keys.reduce((first, key) => first || key[a] - key[b], 0) || a - b,
  );
  const columns = withUniqueNames(
    [...identifiers(logged).map(textColumn), outcome, ...given, ...issued],
    issued,
  );
  return { length: order.length, columns: pickRows(columns, (row) => order[row]) };
}
