import { type Column, STAMP, TEXT } from "./column.ts";
import { numberTexts } from "./decimal-mark.ts";
import type { Frame } from "./frame.ts";
import { Missing } from "./missing.ts";
import { PAGE, type Page } from "./page.ts";
import { parseTime, type TimeText } from "./time-text.ts";

/** How many cells of each sort a column has. Missing cells are not counted. */
export interface Profile {
  filled: number;
  numbers: number;
  /** Whether no number has a fraction. */
  whole: boolean;
  /** Of the numbers: those like `06`, which only an identifier would be. */
  codes: number;
  times: number;
  /** Of the other texts: those like `12.5 MW` or `1O.2`, which were likely meant as numbers. */
  nearNumbers: number;
}

const NEAR_NUMBER =
  /^[^\p{L}\d]{0,2}\d[\d.,]*(?:[^\d:]{0,6}|[a-z][\d.,]+|[-.,]{1,2}[\d.,]*)$|^[-+]?inf(?:inity)?$/iu;
const CODE = /^(?:0\d+|\d{16,})$/;

const profiles = new WeakMap<Column, { length: number; profile: Profile }>();
const parsed = new WeakMap<Column, (TimeText | undefined)[]>();

/** Each of a column's texts as a time. */
export function timeTexts(column: Column): (TimeText | undefined)[] {
  const texts = parsed.get(column) ?? column.texts.map(parseTime);
  parsed.set(column, texts);
  return texts;
}

/** Adds a page's cells to a profile, and counts in `uses` how often each text occurs. */
function countPage(
  { kinds, values, entries }: Page,
  size: number,
  missing: Missing,
  profile: Profile,
  uses: Int32Array,
): void {
  const marked = missing.numbers.length > 0;
  let { filled, numbers, times, whole } = profile;
  for (let at = 0; at < size; at++) {
    const entry = entries[at];
    const kind = kinds[entry];
    // A numeric cell can be missing only if the user named a numeric mark, so most cells skip the test.
    if ((kind <= TEXT || marked) && missing.is(kind, values[entry])) continue;
    filled++;
    if (kind === TEXT) uses[values[entry]]++;
    else if (kind >= STAMP) times++;
    else {
      numbers++;
      whole &&= Number.isInteger(values[entry]);
    }
  }
  Object.assign(profile, { filled, numbers, times, whole });
}

function survey(frame: Frame, column: Column): Profile {
  const missing = new Missing(column, frame.options);
  const uses = new Int32Array(column.texts.length);
  const profile = { filled: 0, numbers: 0, whole: true, codes: 0, times: 0, nearNumbers: 0 };
  if (column.onlyNumbers && missing.numbers.length === 0) {
    const { length } = column;
    let row = 0;
    while (row < length && Number.isInteger(column.valueAt(row))) row++;
    return { ...profile, filled: length, numbers: length, whole: row === length };
  }
  if (column.uniform && column.kindAt(0) >= STAMP)
    return { ...profile, filled: column.length, times: column.length };
  for (let start = 0; start < column.length; start += PAGE)
    countPage(column.pageOf(start), Math.min(PAGE, column.length - start), missing, profile, uses);
  for (const [code, number] of numberTexts(column).entries()) {
    if (number) {
      profile.numbers += uses[code];
      if (uses[code] > 0 && !Number.isInteger(number.point)) profile.whole = false;
      if (CODE.test(column.texts[code])) profile.codes += uses[code];
    } else if (timeTexts(column)[code]) profile.times += uses[code];
    else if (column.texts[code].length < 40 && NEAR_NUMBER.test(column.texts[code])) {
      profile.nearNumbers += uses[code];
    }
  }
  return profile;
}

/** Counts the sorts of cells in a column. The result is cached until the number of rows changes. */
export function profileOf(frame: Frame, column: Column): Profile {
  let known = profiles.get(column);
  if (known?.length !== frame.length) {
    known = { length: frame.length, profile: survey(frame, column) };
    profiles.set(column, known);
  }
  return known.profile;
}

/** Whether a column has cells, and all are whole numbers. */
export function isWhole(frame: Frame, column: Column): boolean {
  const { filled, numbers, whole } = profileOf(frame, column);
  return filled > 0 && numbers === filled && whole;
}

/** Whether at least half of a column's filled cells are numbers. The other cells then count as mistakes. */
export function isNumeric(frame: Frame, column: Column): boolean {
  const { filled, numbers } = profileOf(frame, column);
  return filled > 0 && 2 * numbers >= filled;
}
