import type { ForecastTable, Times } from "../table/table.ts";
import { DAY, dayOf, endsMonth, justAfter, monthOf, monthsBefore } from "./calendar.ts";
import type { SeriesDates } from "./dates.ts";
import { earlier, later, roughMilliseconds } from "./period.ts";

const HOUR = DAY / 24;

/** Reads a column of cutoffs or issue times. */
export interface Origins {
  /** The earliest time whose outcome the row's forecast could not know. */
  limit(row: number): number;
  /** How far ahead the row looks, in a unit that is the same for every origin. */
  horizon(row: number): number;
}

type Origin = NonNullable<ForecastTable["origin"]>;

/** Origins for times that are plain numbers. Such a time has no duration, so its outcome is complete at once. */
export function numberedOrigins(time: Times, { kind, values }: Origin): Origins {
  return {
    limit: (row) => (kind === "cutoff" ? justAfter(values[row]) : values[row]),
    horizon(row) {
      const ahead = time.values[row] - values[row];
      return Number.isInteger(ahead) ? ahead : Number(ahead.toPrecision(9));
    },
  };
}

/** Reads origins against the dates of one series. */
export class DatedOrigins implements Origins {
  /** Cached results for the last origin, which the following rows usually share. */
  private readonly last = { made: Number.NaN, latest: 0, endsMonth: false };

  constructor(
    private readonly time: Times,
    private readonly origin: Origin,
    private readonly series: SeriesDates,
  ) {}

  private get daily(): boolean {
    return roughMilliseconds(this.series.typical.after) >= DAY;
  }

  private offset(row: number): number {
    return (this.time.local?.[row] ?? this.time.values[row]) - this.time.values[row];
  }

  /** A row's origin in the local clock of its time. It is converted only if both columns have UTC offsets. */
  private made(row: number): number {
    const { time, origin } = this;
    const written = origin.local?.[row] ?? origin.values[row];
    if (!time.local || !origin.local) return written;
    const converted = origin.values[row] + this.offset(row);
    // Clocks may have changed between the origin and the time, so of two readings an hour apart take the earlier.
    return this.daily && Math.abs(converted - written) <= HOUR ? Math.min(converted, written) : converted;
  }

  /** Whether a cutoff means that period `i` was seen whole. A cutoff inside a period longer than a day does not. */
  private namesPeriod(made: number, i: number): boolean {
    return roughMilliseconds(this.series.period(i).after) <= DAY || this.series.dates[i] === made;
  }

  private endOfCutoff(made: number): number {
    return this.origin.months ? monthsBefore(made, -this.origin.months) : (dayOf(made) + 1) * DAY;
  }

  /** The latest time, as written, whose outcome was complete at the origin `made`. */
  private latest(made: number): number {
    const { series } = this;
    const i = series.indexAt(made);
    const { after } = series.period(i);
    // Once a date has come, the period before it is over, however short it was.
    const completeBy = (end: number): number =>
      Math.max(earlier(end, after), series.dates[i - 1] ?? -Infinity);
    if (this.origin.kind === "issued") return Math.min(made - 1, completeBy(made));
    return this.namesPeriod(made, i) ? made : Math.min(made, completeBy(this.endOfCutoff(made)));
  }

  private originOf(row: number): DatedOrigins["last"] {
    const { last } = this;
    const made = this.made(row);
    if (made !== last.made)
      Object.assign(last, { made, latest: this.latest(made), endsMonth: endsMonth(made) });
    return last;
  }

  limit(row: number): number {
    const { local } = this.time;
    const { latest } = this.originOf(row);
    if (!local || !this.daily) return justAfter(latest - this.offset(row));
    // The UTC offset on that day may differ from this row's, so the limit is put half a day after that day's time.
    return local[row] + dayOf(latest - local[row]) * DAY + DAY / 2 - this.offset(row);
  }

  /** The earliest instant at which the row can have been forecast. */
  instant(row: number): number {
    const { series } = this;
    const made = this.made(row);
    if (this.origin.kind === "issued") return made - this.offset(row);
    const i = series.indexAt(made);
    if (series.dates[i] === made) return series.end(i) - this.offset(row);
    return (
      (this.namesPeriod(made, i) ? later(made, series.period(i).after) : this.endOfCutoff(made)) -
      this.offset(row)
    );
  }

  horizon(row: number): number {
    const { months, span } = this.series.typical.after;
    const origin = this.originOf(row);
    const { made } = origin;
    const time = this.time.values[row] + this.offset(row);
    if (months > 0 || (span === DAY && origin.endsMonth && endsMonth(time)))
      return monthOf(time) - monthOf(made);
    // Counting from the start of the origin's day keeps a run that is a few minutes late on the same steps.
    const daily = span >= DAY || made % Math.max(span, 1) !== 0;
    return (time - (daily ? dayOf(made) * DAY : made)) / DAY;
  }
}
