import { InputError, LimitError, requireFinite } from "@noregret/core";
import { type ColumnCells, foldSpelling } from "@noregret/tables";

/** The limits on the number of distinct values in a column, and on the length of a sequence. */
export const MOST_LETTERS = 1024;
export const MOST_SYMBOLS = 2 ** 22;

// A column of numbers with more values than this is taken for measurements, unless they are whole and recur.
const FEW_NUMBERS = 20;

/** A column's cells as letters, in the file's order; -1 where a cell is missing. */
export interface Lettering {
  alphabet: string[];
  codes: Int32Array;
}

function cellError(column: ColumnCells, row: number, code: string, problem: string): InputError {
  const { text, ...place } = column.locate(row);
  return new InputError(`${text}: ${problem}`, { code, place });
}

function cutIntoClasses({ name, numbers }: ColumnCells, given: readonly number[]): Lettering {
  if (!numbers)
    throw new InputError(`\`cut\` needs numbers, but column ${JSON.stringify(name)} holds text.`, {
      code: "not-numbers",
      place: { column: name },
    });
  const cuts = [...new Set(given.map((cut) => requireFinite(cut, "`cut`")))].sort((a, b) => a - b);
  const alphabet = cuts.map((cut, i) => (i === 0 ? `up to ${cut}` : `over ${cuts[i - 1]} up to ${cut}`));
  const classOf = (value: number): number => cuts.findLastIndex((cut) => value > cut) + 1;
  return {
    alphabet: [...alphabet, `over ${cuts.at(-1)}`],
    codes: Int32Array.from(numbers, (value) => (Number.isNaN(value) ? -1 : classOf(value))),
  };
}

function requireCategories({ name, numbers }: ColumnCells, seen: readonly string[], filled: number): void {
  const measured =
    numbers &&
    seen.length > FEW_NUMBERS &&
    (2 * seen.length > filled || seen.some((text) => !Number.isInteger(Number(text))));
  if (seen.length <= MOST_LETTERS && !measured) return;
  const column = `Column ${JSON.stringify(name)} has ${seen.length} different values`;
  if (!numbers)
    throw new LimitError(`${column}; the limit is ${MOST_LETTERS}. Choose a column of categories.`, {
      place: { column: name },
    });
  throw new InputError(`${column}, so it holds measurements and not categories.`, {
    code: "not-categories",
    place: { column: name },
    remedies: [{ setting: "cut", when: "to make classes of them, at values such as 0,10" }],
  });
}

/** How a value is spelt as a letter: in a column of numbers, 1 and 1.0 are the same. */
export function spelling({ numbers }: ColumnCells, text: string): string {
  const clean = text.trim().normalize();
  return numbers && clean !== "" && Number.isFinite(Number(clean)) ? String(Number(clean)) : clean;
}

/** Makes a lookup from a text to its letter. A text that differs, say in case, matches if only one letter fits. */
export function letterFinder(alphabet: readonly string[]): (text: string) => number | undefined {
  const exact = new Map(alphabet.map((name, letter) => [name, letter]));
  const loose = new Map<string, number | undefined>();
  alphabet
    .map(foldSpelling)
    .forEach((name, letter) => void loose.set(name, loose.has(name) ? undefined : letter));
  return (text) => exact.get(text) ?? loose.get(foldSpelling(text));
}

/**
 * Throws if two values differ only in case or the like. "Wet" beside "wet" may be a typo, but "Aa" beside "AA" may
 * be meant, so the user must say. Single characters, such as "a" and "A", always count as different.
 */
function requireUnlike(column: ColumnCells, texts: readonly (string | null)[]): void {
  const first = new Map<string, string>();
  for (const text of new Set(texts)) {
    if (text === null) continue;
    const twin = first.get(foldSpelling(text));
    if (twin !== undefined && Math.max(text.length, twin.length) > 1) {
      throw cellError(
        column,
        texts.indexOf(text),
        "similar-values",
        `is ${JSON.stringify(text)} the same value as ${JSON.stringify(twin)}? Spell them alike, or list the values with \`alphabet\`: one spelling to join them, both to keep them apart.`,
      );
    }
    first.set(foldSpelling(text), text);
  }
}

/**
 * Numbers a column's values in sorted order. If `allowed` is given, from the place that `from` names, it is
 * the alphabet and any other value is refused. With `cuts`, the letters are the classes between them.
 */
export function encodeLetters(
  column: ColumnCells,
  cuts: readonly number[] | undefined,
  allowed: { names: readonly string[]; from: string } | undefined,
): Lettering {
  if (cuts?.length) return cutIntoClasses(column, cuts);
  const { cells, numbers } = column;
  const texts = cells.map((cell, row) =>
    cell === null ? null : spelling(column, numbers ? String(numbers[row]) : cell),
  );
  const present = texts.filter((text) => text !== null);
  const names = allowed ? allowed.names.map((name) => spelling(column, name)) : present;
  const alphabet = [...new Set(names)].sort(numbers ? (a, b) => Number(a) - Number(b) || 0 : undefined);
  if (!allowed) requireCategories(column, alphabet, present.length);
  else if (alphabet.length > MOST_LETTERS)
    throw new LimitError(`${allowed.from}: over ${MOST_LETTERS} values.`);
  if (!allowed) requireUnlike(column, texts);
  const find = letterFinder(alphabet);
  const codes = Int32Array.from(texts, (text, row) => {
    const letter = text === null ? -1 : find(text);
    if (letter !== undefined) return letter;
    throw cellError(
      column,
      row,
      "unknown-value",
      `${JSON.stringify(text)} is not in ${allowed?.from} (${alphabet.slice(0, 12).join(", ")}). Add it there, or correct the cell.`,
    );
  });
  return { alphabet, codes };
}
