import type { Series, SeriesKey } from "../../table/table.ts";

/** One way in which the names of series may tell the totals from their parts. */
export interface Labelling {
  /** What splits an id such as `North/Leeds/Tea` into words. */
  separator?: string;
  /** A word of an id means the same wherever it stands, as in crossed groups with `North/Tea`. */
  anyOrder?: boolean;
  /** For each key, the value that marks a total. Without it, the usual marks do. */
  marks?: readonly string[];
}

/** A series, and the leaves that its name says it is the sum of. */
export interface Sum {
  series: number;
  parts: Int32Array;
}

/** What the names of some series propose. */
export interface Proposal {
  /** The series whose words no other series extends. */
  leaves: Int32Array;
  sums: Sum[];
  /** For each series, its level: the keys that it is split by, or how many words its id has. */
  levels: string[];
}

/** The last form is how a spreadsheet writes a subtotal, as in `North Total`. */
const MARK = /^(?:(?:grand |sub-?)?totals?|\(?all\)?|<aggregated>|\*|na)$| total$/i;
const MAY_HAVE_MARK = /^$|total|<aggregated>|\*|(?<![a-z])(?:all|na)(?![a-z])/i;
const SEPARATORS = ["/", "|", "_", ":", "-", "."];

export function keysOf({ keys, names }: Series): readonly SeriesKey[] {
  return keys ?? [{ name: "series", values: names }];
}

/**
 * The labellings with the same marks that may propose a sum, the plainest first. Without a mark, only ids of different
 * depths can. Most tables have neither, and this test spares them the search.
 */
export function proposeLabellings(series: Series, marks?: readonly string[]): Labelling[] {
  const some = (test: (value: string, first: string) => boolean): boolean =>
    keysOf(series).some(({ values }) => values.some((value) => test(value, values[0])));
  const isMarked = marks !== undefined || some((value) => MAY_HAVE_MARK.test(value));
  const separators = SEPARATORS.filter(
    (separator) =>
      some((value) => value.includes(separator)) &&
      (isMarked || some((value, first) => value.split(separator).length !== first.split(separator).length)),
  );
  const split = separators.flatMap((separator) =>
    [false, true].map((anyOrder) => ({ separator, anyOrder, marks })),
  );
  return isMarked ? [{ marks }, ...split] : split;
}

/** Splits a key's value into words, without marks. Each is tagged with its position, or its count of repeats. */
function wordsOf(value: string, key: number, { separator, anyOrder, marks }: Labelling): string[] {
  const split = (text: string): string[] => (separator ? text.split(separator) : [text]);
  const own = marks && split(marks[key] ?? "");
  return split(value)
    .map((word) => (own?.includes(word) ? "" : own ? word : word.replace(MARK, "")).trim())
    .filter((word) => word !== "")
    .map((word, at, all) => {
      const place = anyOrder ? all.slice(0, at).filter((other) => other === word).length : at;
      return `${key} ${place} ${word}`;
    });
}

/** Takes each series for a set of words. One that others extend is proposed as the sum of the leaves with all its words. */
export function proposeSums(series: Series, labelling: Labelling): Proposal {
  const keys = keysOf(series);
  // Each word is represented by the list of the series that have it.
  const lists = new Map<string, number[]>();
  const listOf = (word: string): number[] => lists.get(word) ?? (lists.set(word, []).get(word) as number[]);
  const words = series.names.map((): number[][] => []);
  const splitBy = series.names.map(() => "");
  for (const [key, { name, values }] of keys.entries()) {
    const known = new Map<string, number[][]>();
    for (const [s, value] of values.entries()) {
      if (!known.has(value)) known.set(value, wordsOf(value, key, labelling).map(listOf));
      const own = known.get(value) as number[][];
      for (const list of own) list.push(s);
      words[s].push(...own);
      if (own.length > 0) splitBy[s] += splitBy[s] ? `, ${name}` : name;
    }
  }
  const all = [...words.keys()];
  const most = words.reduce((count, { length }) => Math.max(count, length), 0);
  const below = words.map((own) => {
    if (own.length === most) return [];
    const rarest = own.reduce((a, b) => (b.length < a.length ? b : a), all);
    return rarest.filter((s) => words[s].length > own.length && own.every((word) => words[s].includes(word)));
  });
  const isLeaf = (s: number): boolean => below[s].length === 0;
  return {
    leaves: Int32Array.from(all.filter(isLeaf)),
    sums: all
      .filter((s) => !isLeaf(s))
      .map((s) => ({ series: s, parts: new Int32Array(below[s].filter(isLeaf)) })),
    levels: words.map(({ length }, s) =>
      length === 0 ? "total" : labelling.separator ? `depth ${length}` : splitBy[s],
    ),
  };
}
