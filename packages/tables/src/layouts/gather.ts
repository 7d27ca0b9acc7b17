import type { Forecasts } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { Groups } from "../cells/groups.ts";
import { readNumberRows, readNumbers } from "../cells/numbers.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import { counted } from "../words.ts";

/** A column of forecasts, and the position in the table's row where each of its cells goes, or -1 to skip it. */
export interface Feed {
  column: Column;
  place: number | ((row: number) => number);
}

function twice(
  frame: Frame,
  { column, place }: Feed,
  tasks: Groups,
  values: Float64Array,
  row: number,
): Error {
  const placeOf = (at: number): number => (typeof place === "number" ? place : place(at));
  const other = tasks.index.findIndex(
    (task, at) => task === tasks.index[row] && placeOf(at) === placeOf(row) && !Number.isNaN(values[at]),
  );
  return frame.fault(
    row,
    column,
    `the same forecast twice, as ${values[row]} here and ${values[other]} at ${frame.other(other, row)}. Remove one.`,
    {
      code: "repeated-forecast",
      remedies: [
        { setting: "issued", when: "with a column of issue times, if they were made at different times" },
        { setting: "series", when: "if they are of different series" },
      ],
    },
  );
}

/** Moves forecasts from a frame's columns to `[task][forecaster][coordinate]`. */
export function gather(
  frame: Frame,
  tasks: Groups,
  names: readonly string[],
  width: number,
  feeds: readonly Feed[],
): Forecasts {
  const stride = names.length * width;
  requireWithin(names.length, LIMITS.experts, "experts", frame.name);
  requireWithin(
    tasks.first.length * stride,
    LIMITS.cells,
    "forecasts, counting the missing ones",
    frame.name,
  );
  const table = new Float64Array(tasks.first.length * stride);
  const fixed = feeds.flatMap(({ column, place }) => (typeof place === "number" ? { column, place } : []));
  if (tasks.first.length === frame.length && fixed.length === stride) {
    readNumberRows(frame, fixed, table, stride);
    return { names, values: table };
  }
  table.fill(Number.NaN);
  let repeats = 0;
  for (const feed of feeds) {
    const { column, place } = feed;
    const values = readNumbers(frame, column);
    let own = 0;
    for (let row = 0; row < frame.length; row++) {
      const within = typeof place === "number" ? place : place(row);
      if (within < 0 || Number.isNaN(values[row])) continue;
      const at = tasks.index[row] * stride + within;
      if (table[at] === values[row]) own++;
      else if (!Number.isNaN(table[at])) throw twice(frame, feed, tasks, values, row);
      table[at] = values[row];
    }
    repeats = Math.max(repeats, own);
  }
  if (repeats > 0)
    frame.note(`${counted(repeats, "row")} repeated an earlier one exactly, and counted once.`);
  return { names, values: table };
}

/** Calls `found` for each forecast that has only some of its levels or classes, with the first that it lacks. */
export function findPartial(
  { names, values }: Forecasts,
  width: number,
  found: (task: number, forecaster: number, lacking: number) => void,
): void {
  for (let start = 0; width > 1 && start < values.length; start += width) {
    let gaps = 0;
    for (let at = start; at < start + width; at++) if (Number.isNaN(values[at])) gaps++;
    if (gaps === 0 || gaps === width) continue;
    const lacking = values.subarray(start, start + width).findIndex(Number.isNaN);
    found(Math.floor(start / width / names.length), (start / width) % names.length, lacking);
  }
}
