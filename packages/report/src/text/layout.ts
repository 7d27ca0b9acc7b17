import type { BlendReport } from "../blend-report.ts";
import { displayWidth, formatTable, safeName, TEXT_WIDTH, wrap } from "../format/index.ts";
import type { Spell } from "../spell.ts";

/** How many items each list may show. */
export interface Limits {
  awaiting: number;
  experts: number;
  series: number;
  names: number;
}

/** How a summary is to be set. */
export interface Layout {
  width: number;
  limits: Limits;
  spell: Spell;
}

/** One paragraph of a blend's summary. It is empty if it has nothing to say. */
export type Section = (report: BlendReport, layout: Layout) => string;

const NARROWEST_NAME = 12;
const WIDEST = 100;

/** The lines that a summary tries to fit. */
export const SCREEN_LINES = 50;

/** The columns that a summary fills on a terminal of some width. */
export function screenWidth(width: number = TEXT_WIDTH): number {
  return Math.min(WIDEST, Math.max(TEXT_WIDTH, width));
}

/** Blocks of text, one under the other. Empty ones are left out. */
export function lines(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n");
}

/** A heading and its sentences, with the further lines indented. */
export function fact(width: number, heading: string, ...sentences: string[]): string {
  return wrap(`${heading}: ${sentences.join(" ")}`, { width, hang: 2 });
}

/** A table whose first column is shortened until the lines fit in `width`. */
export function fittedTable(rows: readonly (readonly string[])[], width: number, align = "l"): string {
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
