/** Which earlier outcomes a forecast may use, where the table has no `origin` column to say so. */
export interface Timing {
  /** Forecast a calendar day, a week from Monday, or this many rows together, knowing only earlier blocks. */
  block?: number | "day" | "week";
  /** The last `delay` earlier times, or blocks, are not yet known. */
  delay?: number;
}

/** Timing with its defaults settled against a whole table, so that any part of that table is treated alike. */
export interface SettledTiming extends Timing {
  /** One sentence on what was assumed. */
  assumption: string;
  /** Set where the caller or the table said which outcomes were known. */
  stated?: true;
}
