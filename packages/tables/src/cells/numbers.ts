import { printable, quote } from "../words.ts";
import { COMMA, type Column, NATIVE, POINT, STAMP, TEXT } from "./column.ts";
import { couldBeThousands, decimalMark, type Mark, numberTexts } from "./decimal-mark.ts";
import type { Frame } from "./frame.ts";
import { Missing, NO_VALUE } from "./missing.ts";
import { PAGE } from "./page.ts";

function notANumber(frame: Frame, column: Column, row: number, mark: Mark): Error {
  const cell = column.textAt(row);
  const ignore = { setting: "ignore", value: [column.name], when: "to leave the column out" };
  if (cell === NO_VALUE) {
    const problem = "this formula was never calculated. Open the workbook in a spreadsheet and save it.";
    return frame.fault(row, column, problem, { code: "uncalculated-formula", remedies: [ignore] });
  }
  const kind = column.kindAt(row);
  if (kind === TEXT ? numberTexts(column)[column.valueAt(row)] : kind < STAMP) {
    const problem = `${quote(cell)} is not a number where the decimal mark is a ${mark}, as it is in this column. Correct it.`;
    return frame.fault(row, column, problem, { code: "mixed-decimal-marks" });
  }
  const value = cell.length <= 60 && cell === printable(cell) ? cell : undefined;
  return frame.fault(row, column, `${quote(cell)} is not a number.`, {
    code: "not-a-number",
    remedies: [{ setting: "missing", value, when: "if it marks a missing value" }, ignore],
  });
}

/** Throws if a column mixes percentages with bare numbers above 1: a `6` among them may have lost its % sign. */
function requireOneUnit(frame: Frame, column: Column, at: (row: number) => number): void {
  const texts = numberTexts(column);
  if (!texts.some((text) => text?.percent)) return;
  for (let row = 0; row < frame.length; row++) {
    if (Math.abs(at(row)) > 1 && !(column.kindAt(row) === TEXT && texts[column.valueAt(row)]?.percent)) {
      const problem = `${quote(column.textAt(row))} has no % sign, and others in the column do. Write them alike.`;
      throw frame.fault(row, column, problem, { code: "mixed-percentages" });
    }
  }
}

function interpret(frame: Frame, column: Column, into: Float64Array, offset: number, stride: number): void {
  const missing = new Missing(column, frame.options);
  const texts = numberTexts(column);
  for (const part of frame.parts) {
    const mark = decimalMark(frame, column, part, missing);
    const foreign = mark === "point" ? COMMA : POINT;
    if (mark === "comma") frame.note("Commas in numbers were read as decimal marks.");
    for (let row = part.start; row < part.end; row++) {
      const kind = column.kindAt(row);
      let value = column.valueAt(row);
      if (missing.is(kind, value)) value = Number.NaN;
      else if (kind === TEXT || kind >= STAMP || kind - (kind % POINT) === foreign) {
        if (kind === TEXT) value = texts[value]?.[mark] ?? Number.NaN;
        else value = couldBeThousands(kind, value) ? Math.round(value * 1000) : Number.NaN;
        if (Number.isNaN(value)) throw notANumber(frame, column, row, mark);
        if (missing.numbers.includes(value)) value = Number.NaN;
      }
      into[offset + row * stride] = value;
    }
  }
  requireOneUnit(frame, column, (row) => into[offset + row * stride]);
}

const pointFrames = new WeakMap<Frame, boolean>();

/** Whether nothing in the input suggests a decimal comma. */
function hasOnlyPoints(frame: Frame): boolean {
  const hasCommas = (column: Column): boolean =>
    column.hasCommas || numberTexts(column).some((text) => text && Number.isNaN(text.point));
  const only =
    pointFrames.get(frame) ??
    (frame.options.decimal !== "," &&
      frame.options.earlier?.decimal?.mark !== "comma" &&
      frame.parts.every(({ delimiter }) => delimiter !== ";") &&
      !frame.columns.some(hasCommas));
  pointFrames.set(frame, only);
  return only;
}

/** Whether a column's stored values need no interpreting, and can be copied in bulk. Most large files allow it. */
function isPlain(frame: Frame, column: Column): boolean {
  const missing = new Missing(column, frame.options);
  const onlyNumbers =
    column.formats.length === 0 && missing.numbers.length === 0 && missing.texts.every(Boolean);
  return onlyNumbers && hasOnlyPoints(frame);
}

/** Reads columns into rows of `stride` numbers, each column at its `place` in the row. */
export function readNumberRows(
  frame: Frame,
  columns: readonly { column: Column; place: number }[],
  into: Float64Array,
  stride: number,
): void {
  const plain = columns.filter(({ column, place }) => {
    if (isPlain(frame, column)) return true;
    interpret(frame, column, into, place, stride);
    return false;
  });
  // A page at a time, so that the rows being filled stay in the cache.
  for (let start = 0; start < frame.length; start += PAGE) {
    for (const { column, place } of plain) column.copyPage(start, NATIVE, into, place, stride);
  }
}

/** A column as numbers, NaN where missing. */
export function readNumbers(frame: Frame, column: Column): Float64Array {
  const values = new Float64Array(frame.length);
  readNumberRows(frame, [{ column, place: 0 }], values, 1);
  return values;
}
