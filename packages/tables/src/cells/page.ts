import { Numbering } from "./numbering.ts";

export const PAGE_BITS = 11;
export const PAGE = 1 << PAGE_BITS;

/** Cells, each a kind and a value. The cell at `at` is the entry `entries[at]` of `kinds` and `values`. */
export interface Page {
  readonly entries: Uint16Array;
  readonly kinds: Uint8Array;
  readonly values: Float64Array;
}

const EACH_ITS_OWN = Uint16Array.from({ length: PAGE }, (_, at) => at);
const ALL_THE_FIRST = new Uint16Array(PAGE);
/** A page with more distinct cells than this is not packed. */
const MOST_SHARED = PAGE / 8;

const different = new Numbering();
const entries = new Uint16Array(PAGE);

/** Allocates empty, unpacked pages, all in one buffer. */
export function blankPages(count: number): Page[] {
  const buffer = new ArrayBuffer(9 * PAGE * count);
  return Array.from({ length: count }, (_, at) => ({
    entries: EACH_ITS_OWN,
    kinds: new Uint8Array(buffer, (9 * at + 8) * PAGE, PAGE),
    values: new Float64Array(buffer, 9 * at * PAGE, PAGE),
  }));
}

/** A compact copy of a full page, which stores each distinct cell once. Undefined if too many cells differ. */
export function packed({ kinds, values }: Page): Page | undefined {
  different.clear();
  let entry = different.numberOf(kinds[0], values[0]);
  for (let at = 1; at < PAGE; at++) {
    if (values[at] !== values[at - 1] || kinds[at] !== kinds[at - 1]) {
      entry = different.numberOf(kinds[at], values[at]);
      if (entry === MOST_SHARED) return undefined;
    }
    entries[at] = entry;
  }
  const { size } = different;
  return {
    entries: size === 1 ? ALL_THE_FIRST : entries.slice(),
    kinds: new Uint8Array(different.tags.subarray(0, size)),
    values: different.values.slice(0, size),
  };
}
