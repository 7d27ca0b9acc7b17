import { InputError } from "@noregret/core";
import { type BlendResult, type ForecastTable, RowStatus } from "@noregret/forecasters";
import { rowsWith } from "@noregret/forecasters/internal";
import type { Dataset } from "@noregret/tables/portable";
import { toNumber } from "../settings/kinds.ts";
import type { PERIOD } from "../settings/period.ts";
import type { Values } from "../settings/setting.ts";

export type PeriodLimits = Values<typeof PERIOD>;

const ISO =
  /^(\d{4})(?:-?Q([1-4])|-(\d\d?)(?:-(\d\d?)(?:[T ](\d\d?)(?::(\d\d)(?::(\d\d))?)?(Z|[+-]\d\d:\d\d)?)?)?)?$/i;

/** The first and last instant of the year, quarter, month, day or clock time that some text names. */
function parseSpan(text: string): { since: number; until: number; zoned: boolean } | undefined {
  const match = ISO.exec(text.trim().replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"));
  if (!match) return undefined;
  const [, year, quarter, month, day, hour, minute, second, zone] = match;
  const given = [year, quarter ? 3 * Number(quarter) - 2 : month, day, hour, minute, second]
    .filter((part) => part !== undefined)
    .map(Number);
  const instant = ([y, m = 1, d = 1, ...clock]: number[]): number => Date.UTC(y, m - 1, d, ...clock);
  const start = new Date(instant(given));
  const read = [
    start.getUTCFullYear(),
    start.getUTCMonth() + 1,
    start.getUTCDate(),
    start.getUTCHours(),
    start.getUTCMinutes(),
  ];
  // `Date` would take 30 February for a day in March.
  if (read.some((part, i) => part !== (given[i] ?? part))) return undefined;
  const next = instant(given.with(-1, given[given.length - 1] + (quarter ? 3 : 1)));
  const shift = zone ? Date.parse(`1970-01-01T00:00${zone.toUpperCase()}`) : 0;
  return { since: start.getTime() + shift, until: next - 1 + shift, zoned: zone !== undefined };
}

function limitTest(
  { time }: ForecastTable,
  side: keyof PeriodLimits,
  given: string | number,
): (row: number) => boolean {
  if (!time) {
    throw new InputError(`\`${side}\` needs a column of times, and none was found.`, {
      code: "needs-time",
      remedies: [{ setting: "time", when: "to name it" }],
    });
  }
  const span = time.scale === "calendar" ? parseSpan(String(given)) : undefined;
  const limit = time.scale === "calendar" ? span?.[side] : toNumber(String(given));
  if (typeof limit !== "number" || Number.isNaN(limit)) {
    const form =
      time.scale === "calendar"
        ? "a date such as 2024, 2024Q2, 2024-06, 2024-06-30 or 2024-06-30T18:00"
        : "a number, as the times are";
    throw new InputError(`\`${side}\` must be ${form}; got ${JSON.stringify(given)}.`, {
      code: "invalid-setting",
    });
  }
  // Without an offset, a time means what the file's own clock says.
  const times = (span?.zoned ? undefined : time.local) ?? time.values;
  return side === "since" ? (row) => times[row] >= limit : (row) => times[row] <= limit;
}

/** Whether a row's target time lies in the period. Undefined if the period is not limited. */
export function withinPeriod(
  table: ForecastTable,
  period: PeriodLimits,
): ((row: number) => boolean) | undefined {
  const [since, until] = (["since", "until"] as const).map((side) =>
    period[side] === undefined ? undefined : limitTest(table, side, period[side]),
  );
  return since && until ? (row) => since(row) && until(row) : (since ?? until);
}

/** The first and last target time of some rows, for people to read. */
export function spanOfRows(
  { table, formatTime }: Dataset,
  rows: ArrayLike<number>,
): { first: string; last: string } | undefined {
  const times = table.time?.values;
  if (!times || rows.length === 0) return undefined;
  let [first, last] = [Infinity, -Infinity];
  for (let i = 0; i < rows.length; i++) {
    first = Math.min(first, times[rows[i]]);
    last = Math.max(last, times[rows[i]]);
  }
  return { first: formatTime(first), last: formatTime(last) };
}

/** The error for a table in which nothing is left to score. `scored` are the rows that have a forecast and an outcome. */
export function nothingScored(dataset: Dataset, scored: ArrayLike<number>): InputError {
  const span = spanOfRows(dataset, scored);
  if (!span)
    return new InputError("No row has both a forecast and an outcome, so there is nothing to score.", {
      code: "nothing-scored",
    });
  return new InputError(
    `No scored row lies in the period of \`since\` and \`until\`. The scored rows run from ${span.first} to ${span.last}.`,
    { code: "empty-period" },
  );
}

/** Throws if blends were scored on a period in which none of them has a scored row. */
export function requireScoredPeriod(blends: readonly { dataset: Dataset; result: BlendResult }[]): void {
  if (blends.some(({ result: { summary } }) => summary.outsidePeriod === undefined || summary.scored > 0))
    return;
  const [{ dataset, result }] = blends;
  throw nothingScored(dataset, rowsWith(result.status, RowStatus.unscored));
}
