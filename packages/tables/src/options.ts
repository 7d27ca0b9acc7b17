import type { Conventions, Spelling } from "./conventions.ts";
import type { Excerpt } from "./reading.ts";

/** How to get cells out of a file. */
export interface SourceOptions {
  /** The sheet of a workbook. Needed only where several hold data. */
  sheet?: string;
  /** The encoding of text without a byte-order mark, as a WHATWG Encoding label. The default is UTF-8. */
  encoding?: string;
  /** Further spellings of a missing value, such as `-999`. */
  missing?: string | readonly string[];
  /** The decimal mark, where the file leaves it open: `1,234` can be read both ways. */
  decimal?: "." | ",";
  /** The order of day and month, where no date in the column settles it. */
  dates?: "day-first" | "month-first";
  /** The classes that outcomes coded 0, 1, 2 stand for. */
  classes?: readonly string[];
  /** The spellings found in earlier files, which decide where this file's numbers or dates are ambiguous. */
  earlier?: Spelling;
}

/** What the columns mean, where their names do not say. Plain JSON; each field is the flag of the same name. */
export interface ReadOptions<Truth = string> extends SourceOptions {
  outcome?: string;
  /** The time that a row forecasts, or `none` to take the rows in their order. */
  time?: string;
  /** The columns that tell series apart, or `none`. A string may list several, with commas. */
  series?: string | readonly string[];
  /** A file of outcomes, matched to the forecasts by the columns that both have. */
  truth?: Truth;
  /** As `sheet` and `encoding`, for the file of outcomes. */
  truthSheet?: string;
  truthEncoding?: string;
  /** Columns, or in a long table the models, to blend. Others are left aside. */
  experts?: readonly string[];
  ignore?: readonly string[];
  /** Scored beside the blend, and not part of it. */
  compare?: readonly string[];
  /** Columns of numbers, or of true and false, that were known when each forecast was made. They become `table.extra`. */
  given?: readonly string[];
  /** The last time whose outcome each forecast could use. */
  cutoff?: string;
  /** When each forecast was issued. */
  issued?: string;
  /** In a long table, the column that names the model and the column that holds its forecast. */
  model?: string;
  value?: string;
  /** In a hub with several targets, the one to blend. */
  target?: string;
  /** The blend's name in a hub, `team-model`. Its earlier submissions there are compared, not blended. */
  modelId?: string;
  /**
   * Rows that share a value of this column are forecast together, and `all` does so with each whole series. For
   * `day`, `week` or a number, the reader only notes that the timing was stated.
   */
  block?: number | string;
  /** The reader does not apply the delay. It only notes that the timing was stated. */
  delay?: number;
  /** Replaces the rows of each series and issue by one, which holds the sum of this many first steps. */
  leadTime?: number;
  /** The table has totals, so a blank series cell marks a total and is not an error. */
  addUp?: boolean;
  /** Where a table has both point forecasts and quantiles, `wis` picks the quantiles and any other loss the points. */
  loss?: string;
  /** Add a row without forecasts for each outcome in the truth file that no forecast row has. */
  allOutcomes?: boolean;
  /** Like `allOutcomes`, but where the truth file has no outcome, the table's own outcome is used. */
  history?: boolean;
  /** A column to group scores by, for `Dataset.groups`. It is not taken for a forecast, and need not exist. */
  groupBy?: string;
  /** The experts of earlier runs, so that a short file is read as those were. */
  knownExperts?: readonly string[];
  /** The `habits` that the previous run returned. A first run passes `{}` to have them recorded. */
  earlier?: Conventions;
}

/** The options of `readDatasets`. */
export interface DatasetsOptions<Truth = string> extends ReadOptions<Truth> {
  /** What a saved state knows of one of a hub's targets. */
  forTarget?: (name: string) => Pick<ReadOptions, "earlier" | "knownExperts"> | undefined;
  /** The hub targets in a saved state, empty for a new one. If given, rounds that it has settled are not read. */
  savedTargets?: readonly string[];
}

/** Calls made during a read. */
export interface ReadHooks {
  /** `bytesTotal` is 0 where it is not known, as on a pipe. */
  onProgress?: (bytesDone: number, bytesTotal: number) => void;
  /** Gets the table's first rows and its columns' roles, even if reading then fails. It is not called for a hub. */
  onPreview?: (preview: Excerpt) => void;
}
