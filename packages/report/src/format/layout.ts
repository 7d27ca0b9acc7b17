import { requireKnownOptions } from "@noregret/core";
import { formatNumber } from "./numbers.ts";
import { displayWidth, safeText } from "./terminal.ts";

/** The columns that a summary fills unless it is given a width. */
export const TEXT_WIDTH = 80;

export interface TableOptions {
  /** A letter for each column, `l` or `r`. Left out, the first column is `l` and the others `r`. */
  align?: string;
  /** Spaces before each line. Default 2. */
  indent?: number;
}

/** Rows of cells as lines with aligned columns. A header is simply the first row. Cells are made terminal-safe. */
export function formatTable(rows: readonly (readonly string[])[], options: TableOptions = {}): string {
  requireKnownOptions(options, ["align", "indent"], "formatTable");
  const { align = "l", indent = 2 } = options;
  const cells = rows.map((row) => row.map(safeText));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell));
  }
  const pad = (cell: string, column: number): string => {
    const spaces = " ".repeat(widths[column] - displayWidth(cell));
    return align[column] === "l" ? cell + spaces : spaces + cell;
  };
  return cells.map((row) => (" ".repeat(indent) + row.map(pad).join("  ")).trimEnd()).join("\n");
}

export interface WrapOptions {
  width?: number;
  /** Spaces before each line. */
  indent?: number;
  /** Further spaces before each line but the first. */
  hang?: number;
}

/** One paragraph, made terminal-safe and broken at spaces. A word longer than a line, such as a path, stays whole. */
export function wrap(text: string, options: WrapOptions = {}): string {
  requireKnownOptions(options, ["width", "indent", "hang"], "wrap");
  const { width = TEXT_WIDTH, indent = 0, hang = 0 } = options;
  const [first, ...words] = safeText(text).split(" ");
  const lines: string[] = [];
  let line = " ".repeat(indent) + first;
  for (const word of words) {
    if (displayWidth(`${line} ${word}`) <= width) line += ` ${word}`;
    else {
      lines.push(line.trimEnd());
      line = " ".repeat(indent + hang) + word;
    }
  }
  return [...lines, line.trimEnd()].join("\n");
}

/** `a, b and c`, or past `limit` items `a, b and 7 more`. */
export function formatList(items: readonly string[], limit = Infinity): string {
  const shown =
    items.length > limit ? [...items.slice(0, limit), `${formatNumber(items.length - limit)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Blocks of text with a blank line between them. Empty ones are left out. */
export function paragraphs(...blocks: readonly (string | false | null | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
