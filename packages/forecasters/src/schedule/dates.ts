import type { Times } from "../table/table.ts";
import { justAfter } from "./calendar.ts";
import { countBelow } from "./order.ts";
import { type Duration, earlier, inferPeriod, later, type Period, periodAt } from "./period.ts";

/** The dates of one series, as written, with the period that each stands for. */
export class SeriesDates {
  private readonly periods: Period[] = [];
  private usual: Period | undefined;

  constructor(
    private readonly time: Times,
    /** Distinct and rising. */
    readonly dates: readonly number[],
    /** The length of a period, if there is only one date to tell it from. */
    private readonly lone?: Duration,
  ) {}

  /** The period that most of this series' dates have. */
  get typical(): Period {
    this.usual ??= inferPeriod(this.time, this.dates, this.lone);
    return this.usual;
  }

  /** The position of the latest date up to a time, or -1. */
  indexAt(written: number): number {
    return countBelow(this.dates, justAfter(written)) - 1;
  }

  period(i: number): Period {
    if (i < 0) return this.typical;
    this.periods[i] ??= periodAt(this.time, this.dates, i, this.lone);
    return this.periods[i];
  }

  start(i: number): number {
    const { before, after } = this.period(i);
    return before.months + before.span === 0 ? this.dates[i] : earlier(later(this.dates[i], after), before);
  }

  /** When the outcome of a date is complete: at the next date, at the latest. */
  end(i: number): number {
    return Math.min(later(this.dates[i], this.period(i).after), this.dates[i + 1] ?? Infinity);
  }
}

function sameDates(written: Float64Array, a: Int32Array, b: Int32Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (written[a[i]] !== written[b[i]]) return false;
  return true;
}

const isSame = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((date, i) => date === b[i]);

/** The dates of each series: those of its rows, together with those `remembered` by a saved state. */
export function datesOfSeries(
  time: Times,
  series: readonly Int32Array[],
  remembered: readonly (readonly number[] | undefined)[] = [],
): SeriesDates[] {
  const written = time.local ?? time.values;
  let last: { rows: Int32Array; before: readonly number[]; dates: SeriesDates } | undefined;
  return series.map((rows, s) => {
    const before = remembered[s] ?? [];
    // The series of a panel usually have the same dates, so the previous series' result is reused if it fits.
    if (last && sameDates(written, rows, last.rows) && isSame(before, last.before)) return last.dates;
    const all = new Set(before);
    for (const row of rows) all.add(written[row]);
    last = { rows, before, dates: new SeriesDates(time, Array.from(Float64Array.from(all).sort())) };
    return last.dates;
  });
}
