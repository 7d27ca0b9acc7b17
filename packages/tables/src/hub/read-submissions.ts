import { InputError } from "@noregret/core";
import { LARGEST_VALUE } from "@noregret/forecasters/internal";
import { appendRows, type Copy } from "../cells/append.ts";
import { DAY, isoText } from "../cells/calendar.ts";
import type { Column } from "../cells/column.ts";
import { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import { readTimes } from "../cells/times.ts";
import { type OutputGroup, outputGroups } from "../layouts/output-types.ts";
import type { ReadOptions } from "../options.ts";
import type { Meter } from "../source/bytes.ts";
import { readFrame } from "../source/read-frame.ts";
import { quote } from "../words.ts";
import { type HubColumns, hubColumns } from "./columns.ts";
import type { Hub } from "./hub.ts";

/** The rows of a hub that could be blended, in one frame. */
export interface Submissions {
  frame: Frame;
  /** The names of each file's columns, in lower case. */
  columns: Map<string, Set<string>>;
  unblended: OutputGroup[];
  /** What is wrong with each file that is left aside. */
  faults: Map<string, InputError>;
}

function requireCells(frame: Frame, { value, type, level, time, horizon }: HubColumns): void {
  const demand = (column: Column, what: string, holds: (cell: number, row: number) => boolean): void => {
    const cells = readNumbers(frame, column);
    let row = 0;
    while (row < cells.length && holds(cells[row], row)) row++;
    if (row < cells.length)
      throw frame.fault(row, column, `${quote(column.textAt(row))} is not ${what}.`, {
        code: "invalid-cell",
      });
  };
  if (value)
    demand(value, `within the limit of ${LARGEST_VALUE}`, (cell) => !(Math.abs(cell) > LARGEST_VALUE));
  const isQuantile = (row: number): boolean => type?.textAt(row).toLowerCase() === "quantile";
  if (level)
    demand(level, "a level from 0 to 1", (cell, row) => (cell >= 0 && cell <= 1) || !isQuantile(row));
  if (horizon && !time)
    demand(horizon, "a whole number of steps", (cell) => Number.isInteger(cell) && Math.abs(cell) <= 10_000);
}

/** Teams' tools write one date in several ways, and the hub's way is ISO. */
function isoDates(frame: Frame, column: Column): Copy {
  if (column.uniform && column.formats[0]?.length === 10) return { column };
  const { scale, months, values, local = values } = readTimes(frame, column);
  const areDays = scale === "calendar" && !months && local.every((time) => time % DAY === 0);
  return { column, textAt: areDays ? (row) => isoText(local[row]) : undefined };
}

/** Reads each submission separately, so that a faulty one can be left aside without losing the others. */
export async function readSubmissions(
  hub: Hub,
  options: ReadOptions<unknown>,
  meter: Meter,
): Promise<Submissions> {
  const all: Submissions = {
    frame: new Frame(options),
    columns: new Map(),
    unblended: [],
    faults: new Map(),
  };
  for (const [file, { source, model }] of hub.submissions) {
    let frame: Frame;
    let copies: Copy[];
    try {
      frame = await readFrame([{ source }], options, meter);
      const columns = hubColumns(frame, hub.config, options);
      const { index, groups } = outputGroups(frame, columns);
      frame.filter((row) => !groups[index[row]].reason);
      all.unblended.push(...groups.filter(({ reason }) => reason));
      if (frame.length === 0) continue;
      requireCells(frame, columns);
      // The folder names the model, and a column without a name holds R's or pandas' row numbers.
      const kept = frame.columns.filter((column) => column !== columns.model && !column.unnamed);
      copies = kept.map((column) => {
        if (column === columns.origin || column === columns.time) return isoDates(frame, column);
        // pandas writes 1.0 for a horizon if any other is missing.
        const whole = (row: number): string => column.textAt(row).replace(/\.0+$/, "");
        return { column, textAt: column === columns.horizon ? whole : undefined };
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      all.faults.set(file, error);
      continue;
    }
    all.columns.set(file, new Set(copies.map(({ column }) => column.name.toLowerCase())));
    all.frame.constants = [["model_id", model]];
    appendRows(
      all.frame,
      frame,
      () => true,
      () => copies,
    );
  }
  return all;
}
