import type { ForecastTable, Times } from "../table/table.ts";
import { DAY } from "./calendar.ts";
import { countBelow } from "./order.ts";

/** A gap this many steps long means one is missing. It is under 2, since months and clock-change days vary in length. */
const MISSING = 1.9;

/** The latest steps of one series, as plain JSON. */
export interface SavedSteps {
  name: string;
  /** Their positions in the calendar. */
  at: number[];
  outcomes: (number | null)[];
  /** The positions at which a sum has been forecast. */
  ends: number[];
}

/** What one run tells the next about single steps, whose outcomes a later sum may need. */
export interface RecentSteps {
  /** All the times that any series has had. */
  calendar: number[];
  series: SavedSteps[];
}

/** One target time of a series. */
export interface Step {
  time: number;
  outcome: number;
  /** A row of the table at this time, with the outcome if one has it; or -1 if only earlier runs had the time. */
  row: number;
  /** A sum that ends here has been forecast, in this run or in an earlier one. */
  isEnd: boolean;
}

/** The times and outcomes of one series, from a table's rows and from earlier runs. */
export class Steps {
  readonly all: Step[];
  private readonly times: number[];
  /** The least gap between two of its times. */
  readonly length: number;
  /** An earlier run had the series. */
  readonly hasEarlier: boolean;

  constructor(
    private readonly table: ForecastTable & { time: Times },
    rows: Int32Array,
    private readonly calendar: readonly number[],
    earlier: readonly Step[] = [],
  ) {
    this.hasEarlier = earlier.length > 0;
    const steps = new Map(earlier.map((step) => [step.time, step]));
    for (const row of rows) {
      const [time, outcome] = [table.time.values[row], table.outcomes[row]];
      const step = steps.get(time) ?? { time, outcome, row, isEnd: false };
      if (step.row < 0 || !Number.isNaN(outcome)) step.row = row;
      if (!Number.isNaN(outcome)) step.outcome = outcome;
      steps.set(time, step);
    }
    this.all = [...steps.values()].sort((a, b) => a.time - b.time);
    this.times = this.all.map(({ time }) => time);
    this.length = this.times.reduce(
      (least, time, i, all) => Math.min(least, time - all[i - 1] || least),
      Infinity,
    );
  }

  /** Whether a step is missing between two times. A day that no series has, such as a Sunday, is not missed. */
  skips(from: number, to: number): boolean {
    if (this.length === Infinity || to - from < MISSING * this.length) return false;
    const isDaily = this.table.time.scale === "calendar" && this.length <= DAY;
    return !isDaily || this.calendar[countBelow(this.calendar, to) - 1] > from;
  }

  /** The `count` steps that end at a time, if the series has them all. */
  endingAt(time: number, count: number): Step[] | undefined {
    const end = countBelow(this.times, time) + 1;
    const steps = this.all.slice(Math.max(0, end - count), end);
    const isWhole =
      steps.length === count &&
      steps.every((step, i) => i === 0 || !this.skips(steps[i - 1].time, step.time));
    return isWhole ? steps : undefined;
  }

  /** Saves the last `count` steps up to the latest outcome, and all the steps after it. */
  save(name: string, count: number): SavedSteps {
    const kept = this.all.slice(
      Math.max(0, this.all.findLastIndex(({ outcome }) => !Number.isNaN(outcome)) + 1 - count),
    );
    const positionOf = ({ time }: Step): number => countBelow(this.calendar, time);
    return {
      name,
      at: kept.map(positionOf),
      outcomes: kept.map(({ outcome }) => (Number.isNaN(outcome) ? null : outcome)),
      ends: kept.filter(({ isEnd }) => isEnd).map(positionOf),
    };
  }
}

/** The saved steps of each series, by name. */
export function loadSteps({ calendar, series }: RecentSteps): Map<string, Step[]> {
  const load = ({ at, outcomes, ends }: SavedSteps): Step[] =>
    at.map((position, i) => ({
      time: calendar[position],
      outcome: outcomes[i] ?? Number.NaN,
      row: -1,
      isEnd: ends.includes(position),
    }));
  return new Map(series.map((saved) => [saved.name, load(saved)]));
}
