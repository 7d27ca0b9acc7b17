/** What a column was taken to be. A `label` identifies rows and is copied to the output. */
export type Role =
  | "outcome"
  | "time"
  | "cutoff"
  | "issued"
  | "block"
  | "horizon"
  | "series"
  | "label"
  | "expert"
  | "compared"
  | "given"
  | "model"
  | "level"
  | "draw"
  | "class"
  | "value"
  | "ignored";

export interface ColumnReading {
  /** As in the header; `column 1` where that is blank. */
  name: string;
  role: Role;
  /** Why the column has this role, where that could surprise, such as `a row number`. */
  reason?: string;
}

/** How the input was understood, as plain data for a summary to show. */
export interface Reading {
  layout: "wide" | "long" | "nixtla" | "hub";
  columns: ColumnReading[];
  /** Set if rows are sums over a lead time. `incomplete` counts the issues dropped for lacking a step. */
  leadTime?: { steps: number; incomplete: number };
  /** Whole sentences on whatever was assumed or left aside. */
  notes: string[];
}

/** Where a value stands in its file. In Parquet and JSON, `line` counts records. */
export interface Place {
  file: string;
  line: number;
  column?: string;
  /** The whole place in words: `load.csv, line 7, column "gam"`. */
  text: string;
}

/** A few rows of a table, as they were written. */
export interface Excerpt {
  /** What the file's rows are called. */
  unit: "line" | "row" | "record";
  /** How many rows the whole table has. */
  length: number;
  /** A column has no role if reading failed before one was assigned. */
  columns: (Pick<ColumnReading, "name"> & Partial<ColumnReading>)[];
  rows: { line: number; cells: string[] }[];
}
