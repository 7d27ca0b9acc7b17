import { formatNumber } from "../format/index.ts";
import type { Spell } from "../spell.ts";

// A block is a section of a report that holds a table. It is built once, and set by `blockText` for a terminal and by
// `blockSection` for a page, which may add its charts.

/** A sentence, or nothing. */
export type Sentence = string | false | undefined;

/** A short heading and what there is to say under it. */
export type Fact = [heading: string, text: string];

export interface Column<Row, Cell = string> {
  heading: string;
  /** The heading in a terminal, if it is another. */
  brief?: string;
  cell(row: Row): Cell;
  /** `words` may wrap and is set flush left; `roomy` is left out on a phone. Otherwise it holds figures. */
  kind?: "words" | "roomy" | "words roomy";
  only?: "terminal" | "page";
  /** A page colours a cell that is `better` or `worse` for the blend. */
  tone?(row: Row): string | undefined;
  /** A marked cell is bold on a page, and has a star in a terminal. */
  isMarked?(row: Row): boolean;
}

export interface Block<Row, Cell = string> {
  /** A page's heading, and the sentences under it. */
  title: string;
  lead?: Sentence[];
  /** What a terminal says above the table, in place of those. */
  caption?: string;
  rows: readonly Row[];
  /** The first heads the rows. */
  columns: readonly Column<Row, Cell>[];
  /** Set where the cells explain themselves, so that a terminal can save the line of headings. */
  headless?: boolean;
  /** The rows that a page stresses. */
  isSubject?(row: Row): boolean;
  /** What a reader must know about the table, and what only a page has room to explain. */
  notes?: Sentence[];
  help?: Sentence[];
}

/** How many items each list may show. */
export interface Limits {
  awaiting: number;
  experts: number;
  series: number;
  names: number;
}

/** How much a block may hold, and how it names a setting. */
export interface Room {
  limits: Limits;
  spell: Spell;
}

/** A column that says how the blend stands beside a rival, in words that end in `better` or `worse`. */
export function standingColumn<Row>(cell: (row: Row) => string): Column<Row> {
  return { heading: "The blend is", brief: "the blend is", cell, tone: (row) => cell(row).split(" ").at(-1) };
}

/** How many rounds each forecaster was scored on, for where they differ. */
export const ROUNDS: Column<{ rounds: number }> = {
  heading: "Rounds",
  brief: "rounds",
  cell: ({ rounds }) => formatNumber(rounds),
  kind: "roomy",
};
