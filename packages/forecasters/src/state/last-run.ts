import { columnsIn } from "../table/columns.ts";
import type { ForecastTable } from "../table/table.ts";
import type { LastRun, SavedSeries, SavedState, StateBody } from "./schema.ts";

// A run that is given just what the last one was goes on from the state that the last one did. So it gives the same
// outputs, however many rows those held, and leaves the same state.

/** A hash of 64 bits of all that a table holds, and of anything else that decides the run. */
export function fingerprintOf(table: ForecastTable, also: unknown): string {
  const hash = Int32Array.of(0x811c9dc5, 0x27d4eb2f);
  const add = (words: ArrayLike<number>): void => {
    let [a, b] = [hash[0] + words.length, hash[1]];
    for (let i = 0; i < words.length; i++) {
      a = Math.imul(a ^ words[i], 0x9e3779b1);
      a ^= a >>> 15;
      b = Math.imul(b + words[i], 0x85ebca6b);
      b ^= b >>> 13;
    }
    hash[0] = a;
    hash[1] = b;
  };
  const { experts, compared, series, extra } = table;
  const lists: (readonly unknown[])[] = [experts, compared, series, extra].map((part) => part?.names ?? []);
  for (const { values } of columnsIn(table)) {
    if (ArrayBuffer.isView(values))
      add(new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4));
    else lists.push(values);
  }
  const encoder = new TextEncoder();
  for (const texts of [[also], ...lists]) for (const text of texts) add(encoder.encode(JSON.stringify(text)));
  return Array.from(hash, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

type EarlierSeries = NonNullable<LastRun["from"]>["series"][number];

const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === "object" ? JSON.stringify(a) === JSON.stringify(b) : a === b;

function differences({ issues, ...earlier }: SavedSeries, now: SavedSeries): EarlierSeries {
  const changed = Object.entries(earlier).filter(([field, value]) => !isSame(value, Reflect.get(now, field)));
  return {
    ...Object.fromEntries(changed),
    issues: issues.map((text) => {
      const position = now.issues.indexOf(text);
      return position < 0 ? text : position;
    }),
  };
}

export function bodyOf({ format, version, checksum, lastRun, ...body }: SavedState): StateBody {
  return body;
}

/** The record of a run that went from one state to another. */
export function lastRunOf(input: string, before: StateBody | undefined, after: StateBody): LastRun {
  const series = before?.series.map((earlier, s) => differences(earlier, after.series[s])) ?? [];
  return { input, from: before ? { ...before, series } : null };
}

/** The state that the last run went on from, or nothing if that run began it. */
export function beforeLastRun({ lastRun, series }: SavedState): StateBody | undefined {
  if (!lastRun?.from) return undefined;
  const whole = ({ issues, ...earlier }: EarlierSeries, s: number): SavedSeries => ({
    ...series[s],
    ...earlier,
    issues: issues.map((text) => (typeof text === "number" ? series[s].issues[text] : text)),
  });
  return { ...lastRun.from, series: lastRun.from.series.map(whole) };
}
