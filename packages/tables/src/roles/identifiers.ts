import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { distinct } from "../cells/groups.ts";
import { NO_VALUE } from "../cells/missing.ts";
import { isNumeric, isWhole, profileOf } from "../cells/profile.ts";
import type { ReadOptions } from "../options.ts";
import { ROW_NUMBER } from "./conventions.ts";
import { spellsPeriods } from "./periods.ts";
import type { Roles } from "./roles.ts";
import { isCalendarPart, isTimeLike } from "./time.ts";
import * as names from "./vocabulary.ts";
import { isNamed, keyOf, wordsOf } from "./vocabulary.ts";

/** What pandas and readr call a column that had no name when they read it. */
const ONCE_UNNAMED = /^(?:Unnamed: \d+(?:\.\d+)*|\.\.\.\d+)$/;

/** Whether a column has a name that R gives to row names, though a person may give it to a forecast. */
export function mayBeRowIndex(column: Column): boolean {
  return /^(?:X(?:\.\d+)?|X1|V1)$/.test(column.name);
}

/** Whether a column that R may have named holds rising row numbers, and is not the first of `X1, X2` or `X, Z`. */
function isRowIndexOfR(frame: Frame, column: Column): boolean {
  if (!mayBeRowIndex(column) || frame.length < 2 || hasSibling(frame, column)) return false;
  if (profileOf(frame, column).filled < frame.length) return false;
  for (let row = 0; row < frame.length; row++) {
    const before = row > 0 ? column.valueAt(row - 1) : -1;
    if (column.valueAt(row) <= before) return false;
  }
  return true;
}

/** Whether the table also has the column that would follow this one: `V2` for `V1`, or `Z` for `X`. */
export function hasSibling(frame: Frame, column: Column): boolean {
  const next = column.name === "X" ? "Z" : column.name.replace(/^(.)1$/, "$12");
  return next !== column.name && frame.columns.some(({ name }) => name === next);
}

/** Sets aside the index that pandas and R write, and columns with neither a name nor a cell. */
export function assignRowNumbers(roles: Roles): void {
  const { frame } = roles;
  let leading = true;
  for (const column of roles.free()) {
    leading &&= frame.columns
      .slice(0, frame.columns.indexOf(column))
      .every((other) => roles.roleOf(other) === "ignored");
    const index =
      isNamed(column, names.ROW_NUMBER) ||
      ONCE_UNNAMED.test(column.name) ||
      (column.unnamed && column === frame.columns[0]) ||
      (leading && isRowIndexOfR(frame, column));
    if (column.unnamed && profileOf(frame, column).filled === 0) roles.take(column, "ignored", "empty");
    else if (index && isWhole(frame, column) && !isTimeLike(frame, column)) {
      roles.take(column, "ignored", ROW_NUMBER);
    }
  }
}

export function isSeriesName(column: Column): boolean {
  const key = keyOf(column.name);
  const bare = key.replace(/(?:id|code|name|nbr|number)$/, "");
  return key !== "unique" && names.SERIES.includes(bare);
}

/** Takes the columns that tell series apart by their usual names. */
export function assignSeries(roles: Roles, options: ReadOptions): void {
  if (options.series !== undefined) return;
  const { frame } = roles;
  const found = roles.free().filter((column) => {
    if (!isSeriesName(column) || profileOf(frame, column).filled === 0) return false;
    // A forecast may be called "market" or "state", and may hold whole numbers. An identifier's values recur.
    if (!isNumeric(frame, column)) return true;
    const plain = ["market", "target", "variable", "area"].includes(keyOf(column.name));
    const rowsEach = frame.length / distinct(frame.length, [column]);
    return isWhole(frame, column) ? !plain || rowsEach >= 3 : !plain && rowsEach >= 2;
  });
  const keys = found.map((column) => keyOf(column.name));
  for (const column of found) {
    const key = keyOf(column.name);
    const stem = key.replace(/name$/, "");
    const spellsOut = stem !== key && keys.some((other) => other !== key && other.startsWith(stem));
    const single = key === "target" && distinct(frame.length, [column]) === 1;
    roles.take(column, spellsOut || single ? "label" : "series");
  }
}

/** Whether a label only describes its row, and so takes no part in telling rows apart. */
export function isRemark(column: Column): boolean {
  return isNamed(column, names.REMARK) || /^(?:target|locationname)$/.test(keyOf(column.name));
}

/** Whether a column is named like an identifier or a counter, which no forecast would be. */
export function isIdentifierName(frame: Frame, column: Column): boolean {
  const words = wordsOf(column.name);
  // "a_no" beside "a_yes" is a probability, and "t" beside "s" is one of several experts named by letters.
  const twin = column.name.toLowerCase().replace(/no$/, "yes").replace(/^t$/, "s");
  const paired =
    twin !== column.name.toLowerCase() && frame.columns.some((other) => other.name.toLowerCase() === twin);
  if (paired || keyOf(column.name) === "market") return false;
  return (
    isCalendarPart(column) ||
    isNamed(column, names.IDENTIFIER) ||
    names.isFoldName(column) ||
    isNamed(column, names.COUNTER) ||
    isNamed(column, names.ROW_NUMBER) ||
    isSeriesName(column) ||
    (words.length > 1 && (words[0] === "is" || names.IDENTIFIER_ENDINGS.includes(words[words.length - 1])))
  );
}

/** Whether a mostly non-numeric column is real text, and not a forecast whose gaps hold a mark such as `-`. */
function isText(frame: Frame, column: Column): boolean {
  const { filled, numbers, whole, nearNumbers } = profileOf(frame, column);
  if (column.texts.includes(NO_VALUE)) return false;
  if (numbers + nearNumbers === 0) return true;
  const fewNumbers = whole && 10 * (numbers + nearNumbers) < filled;
  return fewNumbers && column.texts.length > 5;
}

/** Takes as labels the columns of text, and those of whole numbers that are named or spelled like identifiers. */
export function assignLabels(roles: Roles): void {
  const { frame } = roles;
  for (const column of roles.free()) {
    const { filled, whole, codes } = profileOf(frame, column);
    if (filled === 0) continue;
    const named = isIdentifierName(frame, column) || isRemark(column);
    if (!isNumeric(frame, column)) {
      if (named || isText(frame, column) || spellsPeriods(column)) roles.take(column, "label");
    } else if (whole && (codes > 0 || named)) {
      roles.take(column, "label", isCalendarPart(column) ? "a part of the date" : "an identifier");
    }
  }
}
