import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories, groupsWithin, recode } from "../cells/groups.ts";
import { foldSpelling } from "../layouts/spellings.ts";

/** A name without what varies between teams and seasons: `El Paso` is `el-paso`, and `06` is `6`. */
export function foldName(text: string): string {
  return foldSpelling(text)
    .replace(/^0*(\d+)(?:\.0+)?$/, "$1")
    .replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, " ");
}

/** The names in a column of a hub, each of which may be spelled in several ways. */
export interface Names {
  /** Computes a code for each row, shared by all spellings of a name. The array is large, so it is not kept. */
  index(): Int32Array;
  /** The canonical spelling of a name. It is the earliest one used, so that it still matches a saved state. */
  nameOf(text: string): string;
  /** How most of a round's submissions spell a name. */
  spellingIn(round: string, name: string): string;
  /** Spellings that were taken for one name. */
  merged: string[][];
  /** The rounds in which a spelling first occurs, or first shares a file with another. Later runs must reread them. */
  founding: string[];
}

/** A column's different texts, and which of them each file has. */
function textsByPart(frame: Frame, column: Column): [texts: string[], used: Set<number>[]] {
  const { names, index } = categories(column);
  return [names, frame.parts.map(({ start, end }) => groupsWithin(index, start, end))];
}

/** Groups the spellings of each name. Two in one file are different names. `rounds` has each file's round. */
export function namesIn(frame: Frame, column: Column, rounds: readonly string[]): Names {
  const [texts, used] = textsByPart(frame, column);
  const folded = texts.map(foldName);
  // Rounds are visited newest first, so these maps end up with the earliest round of each name and spelling.
  const apart = new Map<string, string>();
  const since = new Map<number, string>();
  for (const part of [...rounds.keys()].sort(
    (a, b) => Number(rounds[a] < rounds[b]) - Number(rounds[a] > rounds[b]),
  )) {
    const seen = new Set<string>();
    for (const code of used[part]) {
      if (seen.has(folded[code])) apart.set(folded[code], rounds[part]);
      seen.add(folded[code]);
      since.set(code, rounds[part]);
    }
  }
  const keyOf = (text: string): string => (apart.has(foldName(text)) ? `=${text}` : foldName(text));
  const keys = texts.map(keyOf);
  const votes = new Map(rounds.toSorted().map((round) => [round, new Map<number, number>()]));
  for (const [part, codes] of used.entries()) {
    const own = votes.get(rounds[part]);
    for (const code of codes) own?.set(code, (own.get(code) ?? 0) + 1);
  }
  const earliest = new Map<string, number>();
  const byRound = new Map<string, Map<string, string>>();
  for (const [round, own] of votes) {
    // In a tie the longer spelling wins, because `06` has kept the leading zero that `6` has lost.
    const ranked = [...own].sort(([a, x], [b, y]) => y - x || texts[b].length - texts[a].length);
    for (const [code] of ranked) if (!earliest.has(keys[code])) earliest.set(keys[code], code);
    byRound.set(round, new Map(ranked.reverse().map(([code]) => [keys[code], texts[code]])));
  }
  const leaders = keys.map((key, code) => earliest.get(key) ?? code);
  const respelled = new Set(leaders.filter((leader, code) => leader !== code));
  return {
    index: () => recode(categories(column).index, leaders),
    nameOf: (text) => texts[earliest.get(keyOf(text)) ?? -1] ?? text,
    spellingIn: (round, name) => byRound.get(round)?.get(keyOf(name)) ?? name,
    founding: [...since.values(), ...apart.values()],
    merged: Array.from(respelled, (leader) => texts.filter((_, code) => leaders[code] === leader)),
  };
}
