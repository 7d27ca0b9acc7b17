import { InputError, requireInteger, requireKnownOptions } from "@noregret/core";
import { allRows, rowsBySeries } from "../table/series.ts";
import type { ForecastTable, Times } from "../table/table.ts";
import { DAY, dayOf } from "./calendar.ts";
import { inOrder } from "./order.ts";
import type { SettledTiming, Timing } from "./timing.ts";

const WEEK = 7 * DAY;

/** The smallest gap between two times of one day in any stream of rows, or Infinity. With `any`, the first such gap. */
function gapWithinDay(time: Times, streams: Int32Array[], any: boolean): number {
  const { values, local = values } = time;
  let gap = Infinity;
  for (const stream of streams) {
    const rows = inOrder(stream, values);
    for (let i = 1; i < rows.length; i++) {
      const a = rows[i - 1];
      const b = rows[i];
      if (!(values[b] > values[a]) || dayOf(local[a]) !== dayOf(local[b])) continue;
      gap = Math.min(gap, values[b] - values[a]);
      if (any) return gap;
    }
  }
  return gap;
}

/** The span from the earliest time to the latest. The scan stops as soon as that reaches `enough`. */
function spanOf({ values }: Times, enough: number): number {
  let [first, last] = [values[0], values[0]];
  for (let row = 1; row < values.length && last - first < enough; row++) {
    first = Math.min(first, values[row]);
    last = Math.max(last, values[row]);
  }
  return last - first;
}

function defaultBlock(table: ForecastTable, pool: boolean): "day" | undefined {
  const { time } = table;
  if (time?.scale !== "calendar") return undefined;
  const span = spanOf(time, WEEK);
  const gap = gapWithinDay(time, pool ? [allRows(table)] : rowsBySeries(table), span >= WEEK);
  if (gap === Infinity) return undefined;
  if (span + gap >= WEEK) return "day";
  throw new InputError(
    "The times are finer than a day and span under a week, so it is unclear which outcomes each forecast could use.",
    {
      code: "unclear-timing",
      remedies: [
        { setting: "block", value: "day", when: "if a day is forecast at once" },
        { setting: "delay", value: 0, when: "if each outcome is known before the next forecast" },
        { setting: "cutoff" },
        { setting: "issued" },
      ],
    },
  );
}

function describe(table: ForecastTable, { block, delay = 0 }: Timing): string {
  const unit = typeof block === "string" ? block : block ? "block" : table.time ? "time" : "row";
  const earlier = `outcomes of earlier ${unit}s${typeof block === "number" ? ` of ${block} rows` : ""}`;
  const stepped = delay === 0 ? earlier : `${earlier}, except the last ${delay === 1 ? "one" : delay}`;
  const versions = table.vintages ? ", as they were reported then" : "";
  if (!table.origin) return `Each forecast used only ${stepped}${versions}.`;
  const known =
    table.origin.kind === "cutoff"
      ? "outcomes dated at or before its cutoff"
      : "outcomes whose period had ended before it was issued";
  return `Each forecast used only ${known}${versions}${block || delay ? `, and of those only ${stepped}` : ""}.`;
}

function check({ time, origin }: ForecastTable, timing: Timing): void {
  requireKnownOptions(timing, ["block", "delay", "assumption", "stated"], "timing");
  const { block, delay } = timing;
  const needsTime = (description: string): InputError =>
    new InputError(description, { code: "needs-time", remedies: [{ setting: "time", when: "to name it" }] });
  if (delay !== undefined) requireInteger(delay, "`delay`");
  if (block === "day" || block === "week") {
    if (time?.scale !== "calendar") throw needsTime(`A block of a ${block} needs a column of dates.`);
  } else if (block !== undefined) requireInteger(block, "`block`, if not day or week,", 1);
  if (origin && origin.scale !== time?.scale)
    throw needsTime(
      `The ${origin.kind} column needs a time column of the same kind, both dates or both numbers.`,
    );
}

/**
 * Settles what the caller left out, never in a way that flatters: with no timing at all, times finer than a day
 * are forecast a day at once. The result can be passed as `timing` to blend any of the table's series alike.
 */
export function settleTiming(
  table: ForecastTable,
  timing: Timing | SettledTiming = {},
  pool = false,
): SettledTiming {
  check(table, timing);
  if ("assumption" in timing) return timing;
  const { origin } = table;
  const { delay } = timing;
  const stated = (timing.block ?? delay ?? origin) !== undefined;
  const block = stated ? timing.block : defaultBlock(table, pool);
  return { block, delay, assumption: describe(table, { block, delay }), ...(stated && { stated }) };
}
