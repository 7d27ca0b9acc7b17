import { DAY } from "../schedule/calendar.ts";
import { RowError } from "../table/row-error.ts";
import type { ForecastTable, Times } from "../table/table.ts";

/** A gap is a jump if it is over so many periods or days, and also so many times the longest gap before it. */
const JUMP = { periods: 30, days: 300, times: 10 };

/** The stretch that the times of a column have covered, and the gaps between them. */
interface Span {
  first: number;
  last: number;
  shortest: number;
  longest: number;
}

/** The spans of the forecasts' target times and of their origins. */
export type Spans = Record<"time" | "origin", Span>;

const NO_SPAN: Span = { first: Infinity, last: -Infinity, shortest: Infinity, longest: 0 };
export const NO_SPANS: Spans = { time: NO_SPAN, origin: NO_SPAN };

/** The distinct finite times of some rows, rising. */
function distinctTimes(values: Float64Array | undefined, rows: Iterable<number>): number[] {
  const distinct = new Set<number>();
  if (values) for (const row of rows) distinct.add(values[row]);
  return Array.from(Float64Array.from(distinct).sort()).filter(Number.isFinite);
}

/** The times that lie outside a span, going outwards from each of its ends, and starting with that end. */
function outwards({ first, last }: Span, times: readonly number[]): number[][] {
  if (first > last) return [[...times]];
  return [
    [last, ...times.filter((time) => time > last)],
    [first, ...times.filter((time) => time < first).reverse()],
  ];
}

const gapsIn = (times: readonly number[]): number[] =>
  times.slice(1).map((time, i) => Math.abs(time - times[i]));

function widened(span: Span, times: readonly number[]): Span {
  const gaps = outwards(span, times).flatMap(gapsIn);
  return {
    first: Math.min(span.first, times[0] ?? Infinity),
    last: Math.max(span.last, times.at(-1) ?? -Infinity),
    shortest: gaps.reduce((least, gap) => Math.min(least, gap), span.shortest),
    longest: gaps.reduce((most, gap) => Math.max(most, gap), span.longest),
  };
}

type Dated = Record<keyof Spans, Float64Array | undefined>;

/** The spans with some more rows in them. */
export function spansWith(spans: Spans, { time, origin }: Dated, rows: Int32Array): Spans {
  return {
    time: widened(spans.time, distinctTimes(time, rows)),
    origin: widened(spans.origin, distinctTimes(origin, rows)),
  };
}

function spell(gap: number, scale: Times["scale"]): string {
  const [count, unit] =
    scale === "index" ? [gap, ""] : gap < 2 * DAY ? [(24 * gap) / DAY, " hour"] : [gap / DAY, " day"];
  return `${count.toLocaleString("en-US", { maximumFractionDigits: 2 })}${unit}${unit && count !== 1 ? "s" : ""}`;
}

/** Throws if one of some new rows lies so far from all the times before that its date is likely to be mistyped. */
export function requireNoJump(spans: Spans, table: ForecastTable, rows: Int32Array): void {
  for (const column of ["time", "origin"] as const) {
    const [span, times] = [spans[column], table[column]];
    if (!times || span.first > span.last) continue;
    const isDated = times.scale === "calendar";
    const limit = Math.min(JUMP.periods * spans.time.shortest, isDated ? JUMP.days * DAY : Infinity);
    for (const [side, steps] of outwards(span, distinctTimes(times.values, rows)).entries()) {
      // After only one time, the data may well be yearly.
      let longest = span.longest || spans.time.longest || (isDated ? 366 * DAY : Infinity);
      for (const [i, gap] of gapsIn(steps).entries()) {
        // A gap that comes twice in a row is the pace of a slower series.
        const repeats = Math.abs(Math.log2(Math.abs(steps[i + 2] - steps[i + 1]) / gap)) < 1;
        if (gap > limit && gap > JUMP.times * longest && !repeats) {
          const what =
            column === "time" ? "time" : table.origin?.kind === "cutoff" ? "cutoff" : "time of issue";
          const where = side === 0 ? "after the one before it" : "before the next";
          throw new RowError(
            `this ${what} is ${spell(gap, times.scale)} ${where}, which is over ${JUMP.times} times any gap so far. It may be mistyped, so nothing was changed.`,
            rows.find((row) => times.values[row] === steps[i + 1]) as number,
            undefined,
            { code: "time-gap", remedies: [{ setting: "acceptGap", when: "if it is right" }] },
          );
        }
        longest = Math.max(longest, gap);
      }
    }
  }
}
