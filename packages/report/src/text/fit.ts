import { asWritten, type Spell } from "../spell.ts";

/** How many items each list of a summary shows. */
export type Extent<List extends string> = Record<List, number>;

/** The lines of a classic terminal, within which a short summary stays. */
const SHORT_LINES = 24;

/**
 * A short summary, with a last line that points to the long one. Its lists start at their `least`, and take each step
 * of `growth` for which there is room. If even the least is too long, its end is cut.
 */
export function fitted<List extends string>(
  textOf: (lists: Extent<List>) => string,
  least: Extent<List>,
  growth: readonly (readonly [List, number])[],
  spell: Spell = asWritten,
  extraLines = 0,
): string {
  const room = SHORT_LINES - 1 + extraLines;
  const linesOf = (lists: Extent<List>): string[] => textOf(lists).split("\n");
  const lists = { ...least };
  for (const [list, count] of growth)
    if (count > lists[list] && linesOf({ ...lists, [list]: count }).length <= room) lists[list] = count;
  return [...linesOf(lists).slice(0, room), spell("Add `details` for the rest.")].join("\n");
}

/** The steps that give each of some lists, in turn, each of some lengths. */
export function steps<List extends string>(lists: readonly List[], ...counts: number[]): [List, number][] {
  return counts.flatMap((count) => lists.map((list): [List, number] => [list, count]));
}
