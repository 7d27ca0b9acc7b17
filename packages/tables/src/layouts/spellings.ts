import type { Remedy } from "@noregret/core";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { categories, groupBy } from "../cells/groups.ts";
import { quote } from "../words.ts";
import type { Keys } from "./repeats.ts";

/** Normalises a name, so that case, character width and a closing full stop make no difference. */
export function foldSpelling(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, "");
}

/**
 * Throws if a column seems to spell one name in two ways. Two spellings that occur in rows with the same `keys` are
 * taken for different names. `remedy` tells the user how to declare that others are different too.
 */
export function requireOneSpelling(frame: Frame, column: Column, keys: Keys, remedy: Remedy): void {
  if (new Set(column.texts.map(foldSpelling)).size === column.texts.length) return;
  const { names, index, first } = categories(column);
  const folded = names.map(foldSpelling);
  const earliest = new Map(folded.map((name, code) => [name, code] as const).reverse());
  const leaders = Int32Array.from(folded, (name, code) => earliest.get(name) ?? code);
  const places = groupBy(frame.length, [...keys, index.map((code) => leaders[code])]);
  const meeting = new Set<number>();
  for (let row = 0; row < frame.length; row++)
    if (index[row] !== index[places.first[places.index[row]]]) meeting.add(leaders[index[row]]);
  const slip = leaders.findIndex((leader, code) => leader !== code && !meeting.has(leader));
  if (slip < 0) return;
  const other = `${quote(names[leaders[slip]])} at ${frame.other(first[leaders[slip]], first[slip])}`;
  throw frame.fault(
    first[slip],
    column,
    `${quote(names[slip])} here and ${other} look like one name. Spell them alike.`,
    { code: "two-spellings", remedies: [{ ...remedy, when: "if they are two" }] },
  );
}
