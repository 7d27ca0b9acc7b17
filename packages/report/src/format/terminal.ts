import { eastAsianWidth } from "get-east-asian-width";

const ASCII = /^[ -~]*$/;
// Controls can move the cursor or restyle the terminal, and direction marks can reorder the numbers after them.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const NAMED_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

// Made on first use: loading the segmenter's tables would slow every start.
let segmenter: Intl.Segmenter | undefined;

function graphemes(text: string): string[] {
  if (ASCII.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter("en");
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function graphemeWidth(grapheme: string): number {
  if (/^[\p{Mn}\p{Me}\p{Cf}]+$/u.test(grapheme)) return 0;
  if (/\p{Emoji_Presentation}|\uFE0F/u.test(grapheme)) return 2;
  return eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/** How many terminal columns a text takes: two for a wide character, none for an accent. */
export function displayWidth(text: string): number {
  if (ASCII.test(text)) return text.length;
  return graphemes(text).reduce((width, grapheme) => width + graphemeWidth(grapheme), 0);
}

/** A user's text with every character that a terminal would act on spelled out, as in `\n` or `\u001b`. */
export function safeText(text: string): string {
  return text.replace(
    UNSAFE,
    (character) => NAMED_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function leading(parts: readonly string[], width: number): string[] {
  const taken: string[] = [];
  let left = width;
  for (const part of parts) {
    left -= graphemeWidth(part);
    if (left < 0) break;
    taken.push(part);
  }
  return taken;
}

/** A long text first loses a closing remark such as `(compared)`, and then its middle, since variants differ at the ends. */
function shortened(whole: string, width: number): string {
  const text = displayWidth(whole) <= width ? whole : whole.replace(/ \((?:compared|rule)\)$/, "");
  if (displayWidth(text) <= width) return text;
  const parts = graphemes(text);
  const tail = Math.floor((width - 1) / 2);
  return `${leading(parts, width - 1 - tail).join("")}…${leading(parts.reverse(), tail).reverse().join("")}`;
}

/** A cell of a row's label that is a time or a number, such as `2024-03-01 18:00` or `Mar 2024`. */
const isTime = (cell: string): boolean => /^(?:\p{L}{3,9}\.? )?\d.{0,31}$/u.test(cell);
const SHORTEST_NAME = 8;

/** {@link safeText} in `width` columns. The label of a row keeps its times whole, even if it then takes more. */
export function safeName(name: string, width = 40): string {
  const text = safeText(name);
  if (displayWidth(text) <= width) return text;
  const cells = text.split(", ");
  if (!cells.some(isTime)) return shortened(text, width);
  const names = cells.filter((cell) => !isTime(cell));
  const room = width - displayWidth(text) + displayWidth(names.join(""));
  const each = Math.max(SHORTEST_NAME, Math.floor(room / names.length));
  return cells.map((cell) => (isTime(cell) ? cell : shortened(cell, each))).join(", ");
}
