import { type Column, STAMP, TEXT } from "./column.ts";
import type { Frame } from "./frame.ts";
import { Numbering } from "./numbering.ts";

/** How a column is copied: under another name, or with its texts rewritten. */
export interface Copy {
  column: Column;
  name?: string;
  textAt?: (row: number) => string;
}

/** A range of rows, which includes `start` and excludes `end`. */
type Stretch = [start: number, end: number];

function copyCells({ column, textAt }: Copy, stretches: readonly Stretch[], to: Column): void {
  to.stored ??= column.stored;
  // Each distinct text is parsed once. `copied` holds the row of `to` where it first went, to repeat it from there.
  const texts = new Numbering();
  const copied: number[] = [];
  for (const [start, end] of stretches) {
    if (column.onlyNumbers && !textAt) {
      to.append(column, start, end);
      continue;
    }
    for (let row = start, next = 0; row < end; row = next) {
      next = column.endOfRun(row, end);
      const kind = column.kindAt(row);
      const isText = textAt || kind === TEXT || kind >= STAMP;
      const text = isText ? texts.numberOf(kind, column.valueAt(row)) : -1;
      if (!isText) to.push(kind, column.valueAt(row));
      else if (text < copied.length) to.repeat(copied[text], 1);
      else {
        copied.push(to.length);
        to.pushText(textAt ? textAt(row) : column.textAt(row));
      }
      if (next > row + 1) to.repeat(to.length - 1, next - row - 1);
    }
  }
}

/** The wanted rows from `start` up to `end`, as ranges whose rows stood on consecutive lines of the file. */
function wantedStretches(
  from: Frame,
  start: number,
  end: number,
  wanted: (row: number) => boolean,
): Stretch[] {
  const stretches: Stretch[] = [];
  for (let row = start; row < end; ) {
    const first = row++;
    if (!wanted(first)) continue;
    const limit = Math.min(end, from.nextSkip(first));
    while (row < limit && wanted(row)) row++;
    stretches.push([first, row]);
  }
  return stretches;
}

/** Adds some rows of one frame to another. They keep their file and line, for messages. */
export function appendRows(
  to: Frame,
  from: Frame,
  wanted: (row: number) => boolean,
  columnsOf: (file: string) => readonly Copy[],
): void {
  for (const { file, unit, delimiter, start, end } of from.parts) {
    const stretches = wantedStretches(from, start, end, wanted);
    if (stretches.length === 0) continue;
    to.open(file, unit, delimiter);
    const copies = columnsOf(file);
    for (const copy of copies) copyCells(copy, stretches, to.column(copy.name ?? copy.column.name));
    for (const [first, after] of stretches) {
      to.at(from.lineOf(after - 1));
      to.endRow(copies.length, after - first);
    }
  }
}
