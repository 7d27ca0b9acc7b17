import { quote } from "../words.ts";
import { addMonths } from "./calendar.ts";
import { type Column, TEXT } from "./column.ts";
import type { Frame } from "./frame.ts";
import { timeTexts } from "./profile.ts";
import { settleOrder } from "./times.ts";

/**
 * Throws if the periods are rolling windows, such as `Jan-Mar 2024` and `Feb-Apr 2024`. The outcome of one is not
 * yet known when the next begins, so learning from it would look ahead.
 */
export function requireNoOverlap(frame: Frame, column: Column): void {
  const times = timeTexts(column).filter((time) => time !== undefined);
  if (!times.some(({ end, months }) => end || months > 1)) return;
  const order = settleOrder(frame, column);
  const span = (row: number): [start: number, end: number] => {
    const time = column.kindAt(row) === TEXT ? timeTexts(column)[column.valueAt(row)] : undefined;
    const start = time?.[order] ?? Number.NaN;
    // An end date may be the period's last day or the day after it, so a period that starts on it is no overlap.
    return [start, time?.months ? addMonths(start, time.months) : (time?.end?.[order] ?? start)];
  };
  const ends = new Map(Array.from({ length: frame.length }, (_, row) => span(row)));
  const starts = [...ends.keys()].filter(Number.isFinite).sort((a, b) => a - b);
  let [delay, overlapping, after] = [0, 0, 0];
  for (const [at, start] of starts.entries()) {
    after = Math.max(after, at + 1);
    while (starts[after] < (ends.get(start) ?? start)) after++;
    delay = Math.max(delay, after - at - 1);
    if (after > at + 1) overlapping++;
  }
  if (2 * overlapping < starts.length) return;
  const problem = `periods such as ${quote(column.textAt(0))} overlap, so an outcome is not yet known when the next begins.`;
  throw frame.fault(0, column, problem, {
    code: "overlapping-periods",
    remedies: [{ setting: "delay", value: delay, when: "or more" }],
  });
}
