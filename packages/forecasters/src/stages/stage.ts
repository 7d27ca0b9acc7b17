import type { Context } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import type { ForecastTable } from "../table/table.ts";
import type { RowBounds } from "./row-bounds.ts";

/** Rows that are forecast together: every step of every series, unless the series are blended apart. */
export interface Issue {
  /** Their numbers in `table` and in the other columns. A stage must not look at any other row. */
  readonly rows: readonly number[];
  /** It has the series' keys and the further columns. Outcomes come only through `update`, once they are known. */
  readonly table: Omit<ForecastTable, "outcomes" | "vintages">;
  /** The blends as the stages so far have left them, `loss.width` numbers for each row. */
  readonly blends: Float64Array;
  /** What each blend is to stay within: `min` and `max`, or 0 in a series that is taken never to be negative. */
  readonly bounds: RowBounds;
  /** By row, the experts whose forecasts a guard has set aside. */
  readonly setAside: ReadonlyMap<number, readonly number[]>;
  /** A row's horizon, or its place in its block. */
  stepOf(row: number): number;
  /** The experts' forecasts for a row, with their mean and median. It is valid until the next call. */
  round(row: number): Round;
  /**
   * Gives the stage its memory of the row's series and step, and its tickets for the row. A stage that will change
   * only the tickets can say so with `changing`, which saves time.
   */
  select(row: number, changing?: boolean): void;
  /** Gives a stage that is not `bySeries` its memory of any series, even one that has no row here. */
  selectSeries(series: number, changing?: boolean): void;
}

/** Rows whose outcomes became known together. Their `blends` are final, and must not be changed. */
export interface Arrival extends Issue {
  /** One for each of `rows`, in the version that had been published. */
  readonly outcomes: readonly number[];
}

/**
 * One step from the experts' forecasts to what is issued. It is given each issue after the stages before it, and may
 * change the blends. It declares its memory and its tickets as a learner does.
 */
export interface Stage {
  predict(issue: Issue): void;
  update?(arrival: Arrival): void;
  /** It never sets one series' rows beside another's, so it may be given the series one at a time. */
  readonly bySeries?: boolean;
}

export type StageFactory = (context: Context) => Stage;
