import type { ForecastTable } from "@noregret/forecasters";
import { KEY_SEPARATOR, mapColumns } from "@noregret/forecasters/internal";
import type { Column } from "../cells/column.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import type { Roles } from "../roles/roles.ts";
import type { Joined } from "./join.ts";
import type { Tasks } from "./tasks.ts";
import type { Truth } from "./truth.ts";

/**
 * Adds a row without forecasts for each outcome in the truth file that nothing here forecasts, because it may score
 * a forecast of an earlier run. Returns the longer table, and each row's position in `joined.values`.
 */
export function addOutcomeRows(
  table: ForecastTable,
  roles: Roles,
  tasks: Tasks,
  truth: Truth,
  joined: Joined,
): { table: ForecastTable; ofRow: Int32Array } {
  const { time, series } = table;
  if (!time || !joined.time) return { table, ofRow: joined.ofTask };
  const used = new Set(joined.ofTask);
  // When one target is blended, its column is a constant label. The truth file's other targets must be left out.
  const fixed = [...joined.partners].filter(
    ([column]) => roles.roleOf(column) === "label" && !tasks.labelColumns.includes(column),
  );
  const extra = [...joined.rows.keys()].filter(
    (at) =>
      !used.has(at) &&
      !Number.isNaN(joined.values[at]) &&
      fixed.every(([ours, theirs]) => theirs.textAt(joined.rows[at]) === ours.textAt(0)),
  );
  const rows = extra.map((at) => joined.rows[at]);
  const known = table.outcomes.length;
  const cellsOf = (columns: readonly Column[], row: number): string[] =>
    columns.map((column) => joined.partners.get(column)?.textAt(row) ?? column.textAt(0));
  const codes = new Map(series?.names.map((name, code) => [name, code]));
  const keys = series?.keys?.map(({ name, values }) => ({ name, values: [...values] }));
  const seriesColumns = roles.all("series");
  const seriesOf = (row: number): number => {
    const cells = cellsOf(seriesColumns, row);
    const name = cells.join(KEY_SEPARATOR);
    if (!codes.has(name)) {
      codes.set(name, codes.size);
      for (const [at, cell] of cells.entries()) keys?.[at].values.push(cell);
    }
    return codes.get(name) as number;
  };
  const { values, local = values } = joined.time;
  const added: Record<string, ArrayLike<number | string>> = {
    time: rows.map((row) => values[row]),
    "time.local": rows.map((row) => local[row]),
    series: rows.map(seriesOf),
    labels: rows.map((row) => cellsOf(tasks.labelColumns, row).join(" / ")),
  };
  const longer = mapColumns(table, (column, stride, name) => {
    if (!ArrayBuffer.isView(column)) return [...column, ...Array.from(added[name])] as never;
    const size = stride * (known + rows.length);
    requireWithin(size, LIMITS.cells, "forecasts, counting the missing ones", truth.frame.name);
    const padded =
      column instanceof Int32Array ? new Int32Array(size) : new Float64Array(size).fill(Number.NaN);
    padded.set(column as Float64Array);
    padded.set((added[name] ?? []) as number[], stride * known);
    return padded as never;
  });
  if (longer.series) longer.series = { ...longer.series, names: [...codes.keys()], keys };
  return { ofRow: Int32Array.from([...joined.ofTask, ...extra]), table: longer };
}
