/** What one forecast is: a number, a set of quantiles at rising levels, or a probability for each class. */
export type Target =
  | { kind: "point" }
  | { kind: "quantiles"; levels: readonly number[] }
  | { kind: "classes"; classes: readonly string[] };

/** A column of times, one for each row. */
export interface Times {
  /** `calendar`: milliseconds since 1970, at the start of the date, month or quarter. `index`: plain numbers. */
  scale: "calendar" | "index";
  /** Times written without an offset are taken as UTC. */
  values: Float64Array;
  /** Where times carry an offset: the clock time as written, which decides the calendar day. */
  local?: Float64Array;
  /** Set where the spelling gives the period: 1 for `2024-01`, 3 for `2024Q1`, 12 for a year. */
  months?: number;
  /** The date is the last day of its period, as in `target_end_date`. */
  endsPeriod?: boolean;
  /** How far each time's period reaches before and after it, where the spacing of the times would mislead. */
  period?: Record<"before" | "after", { months: number; span: number }>;
}

/** Several named columns of numbers, laid out `[row][column]`. NaN marks a missing value. */
export interface NamedColumns {
  names: readonly string[];
  values: Float64Array;
}

/** Several named forecasters' values, laid out `[row][forecaster][coordinate]`. NaN marks a missing forecast. */
export type Forecasts = NamedColumns;

/** One of the columns that tell series apart, such as the store. It has a value for each series, not for each row. */
export interface SeriesKey {
  name: string;
  values: readonly string[];
}

/** What joins the values of a series' keys into its name. */
export const KEY_SEPARATOR = " / ";

/** The series of a table. */
export interface Series {
  names: readonly string[];
  /** For each row, the position of its series in `names`. */
  index: Int32Array;
  /** The columns that the names were made from, with their values in the order of `names`. */
  keys?: readonly SeriesKey[];
}

/** One published version of an outcome. */
export interface Vintage {
  asOf: number;
  value: number;
}

/**
 * Forecasts and outcomes in columns of plain data, a row for each thing to forecast. Rows may be in any order.
 * Build one from arrays with `forecastTable`, or from a file with `@noregret/tables`.
 */
export interface ForecastTable {
  target: Target;
  experts: Forecasts;
  /** One for each row, NaN where it is not known. For classes, the position of the class that came true. */
  outcomes: Float64Array;
  /** `[row][expert]` in [0, 1]: how far each forecast takes part. 1 where left out. */
  activity?: Float64Array;
  /** Scored beside the blend, and not part of it. */
  compared?: Forecasts;
  /** The time that each row forecasts. Without it, each row follows the one before. */
  time?: Times;
  /** When each row was forecast, on the scale of `time`. A `cutoff` is the last time whose outcome was known. */
  origin?: Times & { kind: "cutoff" | "issued" };
  series?: Series;
  /** Text that tells apart rows of one series that share a time, such as the matches of a day. */
  labels?: readonly string[];
  /** For each row, the versions of its outcome, oldest first. `outcomes` holds the latest. Needs `time`. */
  vintages?: readonly (readonly Vintage[])[];
  /** Further columns that were known when each row was forecast, such as a holiday. Stages can read them. */
  extra?: NamedColumns;
}

/** How many numbers make one forecast. */
export function widthOf(target: Target): number {
  if (target.kind === "quantiles") return target.levels.length;
  return target.kind === "classes" ? target.classes.length : 1;
}
