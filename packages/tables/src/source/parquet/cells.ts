import type { Column } from "../../cells/column.ts";
import { type Frame, pushValue } from "../../cells/frame.ts";
import { Numbering } from "../../cells/numbering.ts";

/** What the decoder gives for a stretch of one column. */
export type Cells = ArrayLike<unknown>;

/** Whole numbers of this size or more are taken for identifiers, and read as text so that no digit is lost. */
const LONG = 1e15;

/** Float arrays get a loop of their own, in which the JavaScript engine need not box the numbers. */
function pushNumbers(column: Column, cells: Float64Array | Float32Array): void {
  for (let at = 0; at < cells.length; at++) column.pushNumber(cells[at]);
}

/**
 * Adds a row group's cells to a column. `spell` gives the text of a time. Names and times recur, so each is read
 * once, and copied after that. `record` is the number of the first cell in its file.
 */
export function pushCells(
  frame: Frame,
  column: Column,
  chunks: readonly Cells[],
  spell: ((cell: unknown) => unknown) | undefined,
  record: number,
): void {
  const base = column.length;
  const times = new Numbering();
  const rowOfTime: number[] = [];
  const rowOfText = new Map<unknown, number>();
  const read = (cell: unknown): number => {
    frame.at(record + column.length - base);
    pushValue(column, spell ? spell(cell) : cell);
    return column.length - 1;
  };
  for (const cells of chunks) {
    if (cells instanceof Float64Array || cells instanceof Float32Array) {
      pushNumbers(column, cells);
      continue;
    }
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      if (typeof cell === "number") column.pushNumber(cell);
      else if (typeof cell === "bigint" && !spell && Math.abs(Number(cell)) < LONG)
        column.pushNumber(Number(cell));
      else if (at > 0 && cell === cells[at - 1]) column.repeat(column.length - 1, 1);
      else if (cell instanceof Date && !Number.isNaN(cell.getTime())) {
        const time = times.numberOf(0, cell.getTime());
        if (time < rowOfTime.length) column.repeat(rowOfTime[time], 1);
        else rowOfTime.push(read(cell));
      } else {
        const row = rowOfText.get(cell);
        if (row === undefined) rowOfText.set(cell, read(cell));
        else column.repeat(row, 1);
      }
    }
  }
}
