import { columnsIn } from "../table/columns.ts";
import { hasForecast } from "../table/select-rows.ts";
import type { ForecastTable, Times } from "../table/table.ts";
import { Block } from "./log/block.ts";
import { cellName, columnNames, Note } from "./log/columns.ts";
import { positions } from "./log/selection.ts";
import { NO_WINDOW, type StateWindow } from "./window.ts";

/** Text that identifies a row to a reader, under the headings of its columns. */
export type Cells = Record<string, string>;

/**
 * The rows of a table that are to join the log. One without a forecast is most often just an outcome, and joins only
 * if it is a new time of a series that has forecasts: it then takes up a place in the schedule.
 */
export function newRowsIn(
  table: ForecastTable,
  known: Uint8Array,
  windows: readonly StateWindow[],
): Int32Array {
  const { series, origin } = table;
  const { values: time } = table.time as Times;
  const isForecast = Uint8Array.from(known, (_, row) => Number(hasForecast(table, row)));
  const hasAny = new Uint8Array(series?.names.length ?? 1);
  for (let row = 0; row < known.length; row++) hasAny[series?.index[row] ?? 0] |= isForecast[row];
  return positions(known.length, (row) => {
    const s = series?.index[row] ?? 0;
    const { start, newestForecast } = windows[s] ?? NO_WINDOW;
    if (known[row] || time[row] < start) return false;
    if (isForecast[row]) return true;
    return (
      !Number.isNaN(origin?.values[row]) &&
      time[row] > newestForecast &&
      (hasAny[s] === 1 || newestForecast > -Infinity)
    );
  });
}

/** Some rows of a table as a block that has not been played, with every column that the table has. */
export function buildBlock(table: ForecastTable, rows: Int32Array, firstNumber: number, run: number): Block {
  const block = new Block(rows.length);
  block.fill("series", 0);
  for (const { name, values, stride } of columnsIn(table)) {
    if (ArrayBuffer.isView(values))
      block.set(
        columnNames(name, stride),
        values instanceof Float64Array ? values : new Float64Array(values),
        rows,
      );
    else
      block.lists.set(
        name,
        Array.from(rows, (row) => values[row]),
      );
  }
  block.set([Note.source], new Float64Array(rows));
  block.set(
    ["number"],
    new Float64Array(rows.length).map((_, i) => firstNumber + i),
  );
  block.fill("broughtIn", run);
  for (const name of ["playedIn", "learnedIn"]) block.fill(name, Infinity);
  for (const name of [Note.fresh, Note.blended]) block.fill(name, 1);
  return block;
}

/** Gives the block of some rows the cells that identify them, and returns their headings. */
export function addCells(block: Block, rows: Int32Array, identify: (row: number) => Cells): string[] {
  const columns = new Map<string, (string | null)[]>();
  // Most cells repeat, and one copy of each is enough.
  const texts = new Map<string, string>();
  for (let i = 0; i < rows.length; i++) {
    const cells = identify(rows[i]);
    for (const heading in cells) {
      if (!columns.has(heading)) columns.set(heading, block.list(cellName(heading)));
      const cell = cells[heading];
      if (!texts.has(cell)) texts.set(cell, cell);
      (columns.get(heading) as string[])[i] = texts.get(cell) as string;
    }
  }
  return [...columns.keys()];
}

/** Makes a function that gives the cells of each row, from a list for each heading. */
export function cellsIn(
  rows: { list<Item>(name: string): (Item | null)[] },
  headings: readonly string[],
): (row: number) => Cells {
  const lists = headings.map((heading) => rows.list<string>(cellName(heading)));
  return (row) => {
    const cells: Cells = {};
    for (let h = 0; h < headings.length; h++)
      if (lists[h][row] !== null) cells[headings[h]] = lists[h][row] as string;
    return cells;
  };
}
