import type { ForecastTable } from "@noregret/forecasters";
import type { Conventions } from "./conventions.ts";
import type { SubmissionRules } from "./hub-config.ts";
import type { OutputColumn } from "./output/output-table.ts";
import type { Place, Reading, Role } from "./reading.ts";

/** The columns that an output repeats from the input. */
export interface Passthrough {
  identifiers: OutputColumn[];
  outcome: OutputColumn;
  /** Rows from here on came from the truth file alone, and get no output. */
  length: number;
  /** The rows that came without an origin and have no outcome yet. They are the newest forecasts. */
  level?: string;
  /** The rows that came without an origin and await their outcomes: the newest issue. */
  issuedNow?: ReadonlySet<number>;
  hub?: SubmissionRules;
}

/** A forecast table, with what is needed to trace its rows back to the input files. */
export interface Dataset {
  table: ForecastTable;
  /** For a dataset of one hub target, that target's name. */
  targetName?: string;
  reading: Reading;
  /** Every file that was read, so that no output overwrites one. */
  files: string[];
  passthrough: Passthrough;
  /** The column that `groupBy` named, if there is one: its role, and its cell for each row. */
  groups?: { role: Role; cells: readonly string[] };
  /** The conventions to pass as `earlier` to the next read. They are set only if this read was given `earlier`. */
  habits?: Conventions;
  /** The place of a row's outcome, or of an expert's forecast: what a `RowError` needs. */
  locate(row: number, expert?: string): Place;
  /** A row's identifying values as they were written, such as `06, 2024-01-13`. */
  describe(row: number): string;
  /** The same values by column name. */
  identify(row: number): Record<string, string>;
  /** A time on the table's scale, for people to read. */
  formatTime(time: number): string;
}
