import { displayWidth, formatTable, safeName, TEXT_WIDTH, wrap } from "../format/index.ts";
import type { SpellOptions } from "../spell.ts";
import type { Block, Column, Fact, Room } from "../wording/block.ts";

export interface TextOptions extends SpellOptions {
  /** It is kept within 80 to 100 columns. */
  width?: number;
  /** The long summary, in place of the one of at most 24 lines. */
  details?: boolean;
}

/** How a summary is to be set. */
export interface Layout extends Room {
  width: number;
}

const NARROWEST_NAME = 12;
const WIDEST = 100;

/** The columns that a summary fills on a terminal of some width. */
export function screenWidth(width: number = TEXT_WIDTH): number {
  return Math.min(WIDEST, Math.max(TEXT_WIDTH, width));
}

/** Blocks of text, one under the other. Empty ones are left out. */
export function lines(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n");
}

/** Headings with their sentences, each with its further lines indented. Missing ones are left out. */
export function factLines(width: number, facts: readonly (Fact | false)[]): string {
  return lines(...facts.map((fact) => fact && wrap(fact.join(": "), { width, hang: 2 })));
}

/** A table whose first column is shortened until the lines fit in `width`. */
function fittedTable(rows: readonly (readonly string[])[], width: number, align: string): string {
  const figures = formatTable(
    rows.map((row) => ["", ...row.slice(1)]),
    { align },
  );
  const room = Math.max(NARROWEST_NAME, width - Math.max(...figures.split("\n").map(displayWidth)));
  return formatTable(
    rows.map(([name, ...cells]) => [safeName(name, room), ...cells]),
    { align },
  );
}

/** The cells of a block's table, with the headings first unless it needs none, and how each column is aligned. */
export function gridOf<Row>({ rows, columns, headless }: Block<Row>): [cells: string[][], align: string] {
  const shown = columns.filter(({ only }) => only !== "page");
  const cellOf = ({ cell, isMarked }: Column<Row>, row: Row): string =>
    cell(row) + (isMarked ? (isMarked(row) ? "*" : " ") : "");
  const headings = shown.map(({ heading, brief = heading, isMarked }) => (isMarked ? `${brief} ` : brief));
  return [
    [...(headless ? [] : [headings]), ...rows.map((row) => shown.map((column) => cellOf(column, row)))],
    shown.map(({ kind }, i) => (i === 0 || kind?.startsWith("words") ? "l" : "r")).join(""),
  ];
}

export function tableText<Row>(block: Block<Row>, width: number): string {
  const [cells, align] = gridOf(block);
  return block.rows.length > 0 ? fittedTable(cells, width, align) : "";
}

/** A block for a terminal. Its table is set by `setTable`. */
export function blockText<Row>(
  block: Block<Row> | undefined,
  width: number,
  setTable: (block: Block<Row>, width: number) => string = tableText,
): string {
  if (!block) return "";
  const notes = (block.notes ?? []).flatMap((note) => note || []);
  const [apart, joined] = [notes, [notes.join(" ")]].map((each) =>
    lines(...each.map((text) => wrap(text, { width, indent: 2 }))),
  );
  return lines(
    block.caption && wrap(block.caption, { width }),
    setTable(block, width),
    // Each note starts a line, unless that takes more lines.
    apart.split("\n").length > joined.split("\n").length ? joined : apart,
  );
}
