import { requireKnownOptions } from "@noregret/core";
import type { Column } from "./cells/column.ts";
import type { Frame } from "./cells/frame.ts";
import { ROWS_IN_ORDER } from "./cells/time-parts.ts";
import { SOURCE_OPTIONS } from "./known-options.ts";
import { identifier } from "./layouts/passthrough.ts";
import type { ReadHooks, SourceOptions } from "./options.ts";
import type { OutputColumn } from "./output/output-table.ts";
import { numbersIfAll, textsOf } from "./read-table.ts";
import type { Place } from "./reading.ts";
import { assignRowNumbers } from "./roles/identifiers.ts";
import { requireNoPeriods } from "./roles/periods.ts";
import { listNames, Roles } from "./roles/roles.ts";
import { chooseTime, isTimeLike } from "./roles/time.ts";
import { readTimeColumns } from "./roles/time-parts.ts";
import { readInput } from "./source/read-frame.ts";
import type { Input } from "./source/source.ts";

/** One column of a table, in the file's order. */
export interface ColumnCells {
  name: string;
  /** As written. Null is a missing value. */
  cells: (string | null)[];
  /** Where every cell is a number: the numbers, NaN for a missing one. */
  numbers: Float64Array | null;
  /** The table's time column, if it has one. `columns` are for writing it out again. */
  time: { name: string; values: Float64Array; columns: OutputColumn[] } | null;
  notes: string[];
  locate(row: number): Place;
}

function timeColumns(roles: Roles, name: string | undefined): Column[] {
  if (name !== undefined) return name === "none" ? [] : [roles.claim(name, "time")];
  assignRowNumbers(roles);
  const candidates = roles.free().filter((column) => isTimeLike(roles.frame, column));
  const times = chooseTime(roles, candidates);
  if (times.length === 0 && candidates.length === 0) requireNoPeriods(roles, roles.free());
  if (times.length > 0 || candidates.length === 0) return times;
  throw roles.frame.problem(`${listNames(candidates)} all hold times.`, {
    code: "ambiguous-time-column",
    remedies: [{ setting: "time", choices: candidates.map((column) => column.name) }, ROWS_IN_ORDER],
  });
}

/** In a one-column table a blank line is a missing cell. Lists each cell's line and row, with row -1 for a blank. */
function withBlankLines(frame: Frame): { row: number; line: number }[] {
  const cells: { row: number; line: number }[] = [];
  let next = frame.place(0).line;
  for (let row = 0; row < frame.length; row++) {
    const { line } = frame.place(row);
    while (next < line) cells.push({ row: -1, line: next++ });
    cells.push({ row, line });
    next = line + frame.columns[0].textAt(row).split("\n").length;
  }
  return cells;
}

/** Reads one column, and the times of its rows. Its name may be left out if the table has no other column. */
export async function readColumn(
  input: Input,
  name: string | undefined,
  options: SourceOptions & { time?: string } = {},
  hooks?: ReadHooks,
): Promise<ColumnCells> {
  requireKnownOptions(options, [...SOURCE_OPTIONS, "time"], "readColumn");
  const frame = await readInput(input, options, hooks);
  const roles = new Roles(frame);
  if (name === undefined && frame.columns.length > 1) {
    throw frame.problem(`it has several columns: ${listNames(frame.columns, 40)}.`, {
      code: "ambiguous-column",
      remedies: [
        { setting: "column", choices: frame.columns.map((each) => each.name), when: "to choose one" },
      ],
    });
  }
  const column = roles.claim(name ?? frame.columns[0].name, "value", "column");
  const times = timeColumns(roles, options.time);
  const time = readTimeColumns(frame, times);
  const rows = Int32Array.from({ length: time ? frame.length : 0 }, (_, row) => row);
  const columns = times.map((each) => identifier(roles, each, rows));
  const read: ColumnCells = {
    name: column.name,
    cells: textsOf(frame, column),
    numbers: numbersIfAll(frame, column),
    time: time ? { name: times.map((each) => each.name).join(", "), values: time.values, columns } : null,
    notes: frame.notes,
    locate: (row) => frame.place(row, column),
  };
  const span = frame.place(frame.length - 1).line - frame.place(0).line + 1;
  if (frame.columns.length > 1 || span === frame.length) return read;
  const lines = withBlankLines(frame);
  const { cells, numbers } = read;
  return {
    ...read,
    cells: lines.map(({ row }) => cells[row] ?? null),
    numbers: numbers && Float64Array.from(lines, ({ row }) => numbers[row] ?? Number.NaN),
    locate: (at) => frame.place(0, column, lines[at].line),
  };
}
