import { groupedBy } from "../table/grouped-by.ts";
import { RowError } from "../table/row-error.ts";
import { hasForecast } from "../table/select-rows.ts";
import { allRows, rowsBySeries } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { Clock, type ClockState, newClock } from "./clock.ts";
import { datesOfSeries, type SeriesDates } from "./dates.ts";
import { inOrder } from "./order.ts";
import { DatedOrigins, numberedOrigins } from "./origin.ts";
import { panelAxis, type TimeAxis } from "./panel-axis.ts";
import type { SettledTiming } from "./timing.ts";

/** What earlier runs settled, for a table that holds some of their rows. */
export interface ScheduleSoFar {
  /** Whether a row keeps the `issued` and `step` that it has here. The clocks are already past it. */
  isPlaced(row: number): boolean;
  issued: Float64Array;
  step: Float64Array;
  /** For each series, or for the pool. */
  clocks: readonly ClockState[];
  /** For each series, its last dates before those in the table. */
  dates: readonly (readonly number[] | undefined)[];
}

/**
 * The one place that decides which outcomes a forecast may use. Of its own series those are exactly the ones dated
 * before `issued[row]`, which is never after the row's own time. For other series there is `panelAxis`.
 */
export class Schedule {
  /** The rows of each series. */
  readonly series: Int32Array[];
  /** The time of each row; its number, if the table has no times. */
  readonly time: Float64Array;
  /** The very same array as `time` where every earlier outcome is known. */
  readonly issued: Float64Array;
  private readonly blocks: Float64Array;
  private readonly step: Float64Array;
  private readonly late: Uint8Array;
  /** Rows issued before their series' first time, so that the instant of their issue is unknown. */
  private readonly issuedUnseen: number[] = [];
  private seriesDates: SeriesDates[] | undefined;
  private axis: TimeAxis | undefined;

  constructor(
    readonly table: ForecastTable,
    readonly timing: SettledTiming,
    /** All series count their blocks together. */
    readonly pool: boolean,
    private readonly soFar?: ScheduleSoFar,
  ) {
    const rows = table.outcomes.length;
    const stepped = timing.block !== undefined || (timing.delay ?? 0) > 0;
    this.series = rowsBySeries(table);
    this.time = table.time?.values ?? new Float64Array(rows);
    if (!table.time) for (let row = 0; row < rows; row++) this.time[row] = row;
    this.blocks = stepped ? new Float64Array(rows) : this.time;
    this.step = new Float64Array(stepped || table.origin ? rows : 0);
    this.late = new Uint8Array(table.origin ? rows : 0);
    if (stepped) for (const [i, each] of this.groups().entries()) this.placeInBlocks(each, this.clockOf(i));
    this.issued = table.origin ? this.blocks.slice() : this.blocks;
    if (table.origin) this.limitByOrigins();
    for (let row = 0; soFar && row < this.step.length; row++) {
      if (!soFar.isPlaced(row)) continue;
      this.issued[row] = soFar.issued[row];
      this.step[row] = soFar.step[row];
    }
  }

  /** The place of a row in its block, or its horizon. */
  stepOf(row: number): number {
    return row < this.step.length ? this.step[row] : 0;
  }

  /** Whether a row forecasts a period that was already over. */
  isLate(row: number): boolean {
    return row < this.late.length && this.late[row] === 1;
  }

  /** The rows of each series or, in a pool, all of them. */
  groups(): Int32Array[] {
    return this.pool ? [this.bySeriesName()] : this.series;
  }

  /** For each row, the alphabetical rank of its series. Sorting by it makes results independent of row order. */
  ranks(): Int32Array {
    const { series, time } = this.table;
    // Without times, the order of the rows is all there is to go by.
    if (!series || !time) return new Int32Array(this.time.length);
    const rank = new Map([...series.names].sort().map((name, i) => [name, i]));
    const bySeries = series.names.map((name) => rank.get(name) as number);
    return series.index.map((s) => bySeries[s]);
  }

  private bySeriesName(): Int32Array {
    return inOrder(allRows(this.table), this.ranks());
  }

  /** When outcomes become known to the other series. */
  panelAxis(): TimeAxis {
    if (this.axis) return this.axis;
    const { table, series, issued, blocks } = this;
    this.axis =
      table.time?.scale === "calendar"
        ? panelAxis(table, table.time, series, this.dates(), { issued, blocks })
        : { known: this.time, issued: this.issuedUnseen.length > 0 ? issued.slice() : issued };
    for (const row of this.issuedUnseen) this.axis.issued[row] = -Infinity;
    return this.axis;
  }

  /**
   * Puts the rows of one origin and time into one issue, for series that have to add up. A new series would otherwise be
   * forecast earlier than the others, because its own dates do not yet show what had become known.
   */
  joinIssues(): void {
    const { origin } = this.table;
    const { issued } = this.panelAxis();
    const isByOrigin = origin !== undefined && this.blocks === this.time;
    if (!isByOrigin && this.issuedUnseen.length === 0) return;
    for (const made of groupedBy(origin?.values, this.time.keys())) {
      for (const rows of groupedBy(this.time, made)) {
        const latest = rows.reduce((most, row) => Math.max(most, issued[row]), -Infinity);
        for (const row of rows) if (isByOrigin || issued[row] === -Infinity) issued[row] = latest;
      }
    }
  }

  /** The dates of each series, with those that a saved state remembers. */
  dates(): SeriesDates[] {
    this.seriesDates ??= this.table.time && datesOfSeries(this.table.time, this.series, this.soFar?.dates);
    return this.seriesDates ?? [];
  }

  private clockOf(group: number): ClockState {
    const saved = this.soFar?.clocks[group];
    return saved ? structuredClone(saved) : newClock();
  }

  private unplaced(group: Int32Array): Int32Array {
    const { soFar } = this;
    return inOrder(soFar ? group.filter((row) => !soFar.isPlaced(row)) : group, this.time);
  }

  /** Where the clock of each series, or of the pool, stands after its first rows. None without blocks or a delay. */
  clocksAfter(isPast: (row: number) => boolean): ClockState[] {
    const { table, timing, time } = this;
    if (this.blocks === time) return [];
    return this.groups().map((group, i) => {
      const state = this.clockOf(i);
      const clock = new Clock(state, timing, table.time?.scale === "calendar");
      for (const row of this.unplaced(group.filter(isPast)))
        clock.advance(time[row], (table.time?.local ?? time)[row], row);
      return state;
    });
  }

  private placeInBlocks(group: Int32Array, state: ClockState): void {
    const { table, timing, time, blocks, step } = this;
    const { origin, series } = table;
    const rows = this.unplaced(group);
    const local = table.time?.local ?? time;
    const clock = new Clock(state, timing, table.time?.scale === "calendar");
    const counted = typeof timing.block === "number" && !origin;
    for (let i = 0; i < rows.length; i++) {
      const [row, previous] = [rows[i], rows[i - 1]];
      if (counted && i > 0 && time[row] === time[previous] && series?.index[row] === series?.index[previous])
        throw clock.uneven(row);
      // Without times, a series counts its own rows.
      const limit = table.time ? clock.advance(time[row], local[row], row) : clock.advance(i, i, row);
      blocks[row] = table.time ? limit : limit < 0 ? rows[0] + limit : rows[limit];
      if (clock.unseenBlocks > 0) this.issuedUnseen.push(row);
      step[row] = clock.step(local[row]);
    }
  }

  private limitByOrigins(): void {
    const { table, issued } = this;
    const { time, origin } = table;
    if (!time || !origin) return;
    for (const [s, rows] of this.series.entries()) {
      const origins =
        time.scale === "index"
          ? numberedOrigins(time, origin)
          : new DatedOrigins(time, origin, this.dates()[s]);
      for (const row of rows) {
        if (this.soFar?.isPlaced(row)) continue;
        if (Number.isFinite(origin.values[row])) {
          const unknown = origins.limit(row);
          this.late[row] = time.values[row] < unknown ? 1 : 0;
          issued[row] = Math.min(issued[row], unknown);
          this.step[row] = origins.horizon(row);
        } else if (hasForecast(table, row)) {
          throw new RowError(`the ${origin.kind} time is missing. Give every forecast one.`, row);
        }
      }
    }
  }
}
