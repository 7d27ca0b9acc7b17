import type { QuantileRows } from "../intervals/quantile-rows.ts";
import { RoundReader } from "../learners/round.ts";
import { BLANK } from "../memory/fields.ts";
import type { Books } from "../stages/built-in.ts";
import { RowBounds } from "../stages/row-bounds.ts";
import type { Arrival, Issue } from "../stages/stage.ts";
import { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import type { Forecaster } from "./forecaster.ts";
import type { ReplayOptions } from "./options.ts";

/** Where rows stand in time, as far as the stages need to be told. */
export interface Timeline {
  stepOf(row: number): number;
  /** Whether a row's forecast may use the memory of its series, or that of the panel. */
  mayUse(row: number, owner: "series" | "panel"): boolean;
}

/** Takes rows of one table through the stages of a forecaster, and holds the columns that they write. */
export class Pipeline implements Arrival {
  readonly table: Issue["table"];
  readonly forecasts: Rows;
  readonly blends: Float64Array;
  readonly bounds: RowBounds;
  readonly setAside = new Map<number, readonly number[]>();
  readonly calibrated: QuantileRows | undefined;
  /** For each row, the slot of its ticket, or `BLANK`. */
  readonly slots: Int32Array;
  rows: readonly number[] = [];
  outcomes: readonly number[] = [];
  private readonly books: Books;
  private readonly reader: RoundReader;
  private lastRead = -1;
  private stage = 0;
  private learning = false;

  constructor(
    private readonly forecaster: Forecaster,
    { outcomes, vintages, ...table }: ForecastTable,
    private readonly timeline: Timeline,
    hooks: Omit<Books, "setAside" | "calibrated" | "scored"> = {},
    private readonly averages?: ReplayOptions["averages"],
  ) {
    const { length } = outcomes;
    const { loss, rule, intervals } = forecaster.method;
    this.table = table;
    this.forecasts = Rows.empty(length, loss.width);
    this.blends = this.forecasts.buffer;
    this.bounds = new RowBounds(length, rule.stages.bounds);
    this.calibrated = intervals && {
      quantiles: Rows.empty(length, intervals.levels.length),
      rough: new Uint8Array(length),
    };
    this.slots = new Int32Array(length).fill(BLANK);
    this.reader = new RoundReader(forecaster.prior.length, loss.width);
    this.books = {
      ...hooks,
      setAside: this.setAside,
      calibrated: this.calibrated,
      scored: (row) => outcomes[row],
    };
  }

  // The next four are arrow functions, so that a stage can destructure them from its issue.
  readonly stepOf = (row: number): number => this.timeline.stepOf(row);

  readonly round = (row: number): RoundReader => {
    if (row === this.lastRead) return this.reader;
    this.reader.readRow(this.table, row);
    if (this.averages) this.reader.recall(this.averages, row);
    this.lastRead = row;
    return this.reader;
  };

  readonly select = (row: number, changing = true): void => {
    const { forecaster, stage, learning, timeline } = this;
    const series = learning || timeline.mayUse(row, "series") ? (this.table.series?.index[row] ?? 0) : BLANK;
    const panel = series !== BLANK && (learning || timeline.mayUse(row, "panel")) ? 0 : BLANK;
    forecaster.select(stage, series, timeline.stepOf(row), changing, panel);
    if (this.slots[row] === BLANK) this.slots[row] = forecaster.tickets.create();
    forecaster.tickets.select(stage, this.slots[row], !learning);
  };

  readonly selectSeries = (series: number, changing = true): void =>
    this.forecaster.select(this.stage, series, 0, changing);

  /** Forecasts the rows of an issue, and gives each a ticket. */
  predict(rows: readonly number[]): void {
    const { stages } = this.forecaster;
    this.rows = rows;
    this.learning = false;
    for (this.stage = 0; this.stage < stages.length; this.stage++)
      stages[this.stage].predict(this, this.books);
  }

  /** Writes the columns of rows whose tickets an earlier run left. Their `slots` must have been set. */
  recall(rows: readonly number[]): void {
    const { stages } = this.forecaster;
    this.rows = rows;
    for (this.stage = 0; this.stage < stages.length; this.stage++)
      stages[this.stage].recall?.(this, this.books);
  }

  /** Learns outcomes that became known together, and frees their rows' tickets. `arrival` must rise with time. */
  update(rows: readonly number[], outcomes: readonly number[], arrival: number): void {
    const { stages } = this.forecaster;
    this.rows = rows;
    this.outcomes = outcomes;
    this.reader.arrival = arrival;
    this.learning = true;
    for (this.stage = 0; this.stage < stages.length; this.stage++)
      stages[this.stage].update?.(this, this.books);
    // The last slot to be freed is the first to be taken again, and memory is read fastest in rising order.
    for (let i = rows.length - 1; i >= 0; i--) this.release(rows[i]);
  }

  release(row: number): void {
    this.forecaster.tickets.release(this.slots[row]);
    this.slots[row] = BLANK;
  }
}
