import type { Revision } from "../evaluate/summary.ts";
import type { ForecastTable, Times, Vintage } from "../table/table.ts";
import { allocate, copyRows, firstRows, type RowColumns, stridesOf } from "./row-columns.ts";
import type { Shape } from "./schema.ts";
import type { HeldRows, SettledRows } from "./state.ts";

/** What a run has to do with a row. Its outputs show all but the `old`. */
export const News = {
  old: 0,
  /** It awaited its outcome, which may have come now. Its blend stands. */
  awaited: 1,
  /** It is blended again. */
  again: 2,
  fresh: 3,
} as const;

/** By position, the experts whose forecasts for a row are not as they were. */
export type Edit = Record<"arrived" | "changed" | "withdrawn", number[]>;

/** What a run plays: for each series in turn, the rows that the state holds, brought up to date, and then the new. */
export class Ledger {
  columns: RowColumns;
  readonly labels: string[] = [];
  readonly vintages: (readonly Vintage[])[] = [];
  readonly series: Int32Array;
  readonly news: Uint8Array;
  /** For each row, its row in today's table, or -1. */
  readonly source: Int32Array;
  /** For a row that awaited its outcome, its position among those of its series, under which its cells are kept. */
  readonly awaited: Int32Array;
  /** For each series, the row of each ticket in the checkpoint, or -1 if that row is to be played again. */
  readonly tickets: number[][] = [];
  readonly settled: SettledRows[] = [];
  /** By series, today's rows without a forecast that are newer than any with one. They are not held. */
  readonly blank = new Map<number, number[]>();
  /** By today's row. */
  readonly revisions = new Map<number, Revision>();
  /** Of the rows that are blended again. */
  readonly edits = new Map<number, Edit>();
  /** How many rows came with other forecasts and keep their blend, and how many got the outcome that they awaited. */
  changed = 0;
  arrived = 0;
  count = 0;

  constructor(
    readonly shape: Shape,
    readonly labelled: boolean,
    room: number,
  ) {
    this.columns = allocate(room, stridesOf(shape));
    this.series = new Int32Array(room);
    this.news = new Uint8Array(room);
    this.source = new Int32Array(room);
    this.awaited = new Int32Array(room);
  }

  /** Adds some rows to a series, and gives the place of the first. */
  append(series: number, { columns, labels, vintages }: HeldRows, rows: readonly number[]): number {
    const first = this.count;
    copyRows(columns, rows, this.columns, first);
    this.count += rows.length;
    this.series.fill(series, first, this.count);
    for (let i = 0; i < rows.length && labels.length > 0; i++) this.label(first + i, labels[rows[i]]);
    for (let i = 0; i < rows.length && vintages.length > 0; i++) this.publish(first + i, vintages[rows[i]]);
    return first;
  }

  private label(row: number, label: string): void {
    while (this.labels.length < row) this.labels.push("");
    this.labels[row] = label;
  }

  /** Adds to the versions of a row's outcome. Today's table need not repeat the earlier ones. */
  publish(row: number, versions: readonly Vintage[]): void {
    while (this.vintages.length <= row) this.vintages.push([]);
    const earlier = this.vintages[row].filter(({ asOf }) => !versions.some((each) => each.asOf === asOf));
    this.vintages[row] =
      earlier.length === 0 ? versions : [...earlier, ...versions].sort((a, b) => a.asOf - b.asOf);
  }

  /** Ends the adding, and gives the rows as a table. */
  close(names: readonly string[] | undefined): ForecastTable {
    const { shape, count, labels, vintages } = this;
    const { settings, spelling } = shape;
    this.columns = firstRows(this.columns, count);
    const { time, local, origin, originLocal, outcome, forecasts, activity, compared, extra } = this.columns;
    if (labels.length > 0) this.label(count - 1, labels[count - 1] ?? "");
    if (vintages.length > 0) this.publish(count - 1, []);
    const times = (
      { zoned, ...rest }: Shape["spelling"]["time"],
      values: Float64Array,
      written: Float64Array,
    ): Times => ({
      ...rest,
      scale: settings.scale,
      values,
      local: zoned ? written : undefined,
    });
    return {
      target: settings.target,
      experts: { names: shape.experts, values: forecasts },
      compared: shape.compared.length > 0 ? { names: shape.compared, values: compared } : undefined,
      extra: shape.extra && { names: shape.extra, values: extra },
      outcomes: outcome,
      activity: shape.graded ? activity : undefined,
      time: times(spelling.time, time, local),
      origin: settings.origin
        ? { ...times(spelling.origin, origin, originLocal), kind: settings.origin }
        : undefined,
      series: names && { names, index: this.series.subarray(0, count), keys: shape.keys },
      labels: labels.length > 0 ? labels : undefined,
      vintages: vintages.length > 0 ? vintages : undefined,
    };
  }
}
