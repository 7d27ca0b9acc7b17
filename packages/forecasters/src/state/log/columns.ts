import type { RecordLayout } from "../../memory/fields.ts";

// The log stores any columns that it is given, by name. Those of a table have the names that `mapColumns` gives them.
// Issues are numbered in the order in which they were played, and a checkpoint goes by the number of its last.

/** The columns in which the log keeps its own books. */
export type Bookkeeping =
  /** Rows are numbered as they come, which is the order of one table of them all. */
  | "number"
  /** The number of the run that brought the row, or its first outcome. */
  | "broughtIn"
  | "status"
  /** Its place in the schedule. */
  | "issued"
  | "step"
  /** The issue in which it was forecast, and the first issue after it was learned. Infinity until then. */
  | "playedIn"
  | "learnedIn"
  /** 1 if a replay has passed over it since its blend was issued, so that blending it again may give another. */
  | "stale"
  /** 1 if it was forecast before the base and again since. It keeps its place, as the base's clock is past it. */
  | "reopened"
  /** 1 if its score is in the base, although its outcome is still to be learned. */
  | "counted";

/** What a run notes about the rows that it has read. These columns are never saved. */
export const Note = {
  /** Its row in today's table. */
  source: "note/source",
  /** 1 if it has its first forecasts today. */
  fresh: "note/fresh",
  /** 1 if it is given today, and takes the blend that a replay makes of it. */
  blended: "note/blended",
  /** 1 if it is to leave the log. */
  gone: "note/gone",
} as const;

export const isNote = (name: string): boolean => name.startsWith("note/");

/** Tickets and weights take most of the room. They are read only if asked for, and kept only while a checkpoint needs them. */
export const isCached = (name: string): boolean => name.startsWith("ticket/") || name.startsWith("weights");

/** What a row has in a column that it was stored without. A ticket's numbers start from 0. */
export const blankOf = (name: string): number => (name.startsWith("ticket/") ? 0 : Number.NaN);

/** The names under which a column with several numbers for each row is stored. It may grow at its end. */
export function columnNames(name: string, stride: number): string[] {
  return Array.from({ length: stride }, (_, j) => (j === 0 ? name : `${name}#${j}`));
}

export const ticketNames = (layout: RecordLayout): string[] =>
  layout.flatMap(([name, size]) => columnNames(`ticket/${name}`, size));

export const quantileNames = (levels: readonly number[]): string[] =>
  levels.map((level) => `quantile/${level}`);

/** The column of the text that identified each row under a heading of the user's. */
export const cellName = (heading: string): string => `cell/${heading}`;
