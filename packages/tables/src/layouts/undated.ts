import type { ForecastTable, Times } from "@noregret/forecasters";
import { addMonths, DAY } from "../cells/calendar.ts";
import { Column, STAMP, TEXT } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import type { Groups } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { profileOf } from "../cells/profile.ts";
import { readTimes } from "../cells/times.ts";
import type { Lead } from "../conventions.ts";

/** A column of origins, with NaN for a missing one. Undefined if all are missing. */
export function readOrigins(frame: Frame, column: Column, namedLike: Column): Times | undefined {
  const { filled } = profileOf(frame, column);
  if (filled === frame.length) return readTimes(frame, column, namedLike);
  if (filled === 0) return undefined;
  const missing = new Missing(column, frame.options);
  let stand = 0;
  while (missing.at(stand)) stand++;
  // `readTimes` refuses gaps, so they are filled with another row's time here and set to NaN afterwards.
  const full = new Column(column.name, column.unnamed, () => frame.name);
  for (let row = 0; row < frame.length; row++) {
    const from = missing.at(row) ? stand : row;
    const kind = column.kindAt(from);
    if (kind === TEXT || kind >= STAMP) full.pushText(column.textAt(from));
    else full.push(kind, column.valueAt(from));
  }
  const times = readTimes(frame, full, namedLike);
  const blanked = (values: Float64Array): Float64Array =>
    values.map((value, row) => (missing.at(row) ? Number.NaN : value));
  return { ...times, values: blanked(times.values), ...(times.local && { local: blanked(times.local) }) };
}

/** Origins that are all NaN, for a table that gives none. */
export function blankOrigins(
  { scale, values, months }: Times,
  kind: Lead["kind"] = "issued",
): ForecastTable["origin"] {
  return { scale, kind, values: values.map(() => Number.NaN), ...(months && { months }) };
}

function before({ scale }: Times, time: number, { months, span }: Lead): number {
  return scale === "calendar" && months > 0 ? addMonths(time, -months) + (time % DAY) : time - span;
}

/** The shortest lead from origin to time, among this table's forecasts and those of an `earlier` run. */
export function shortestLead({ time, origin }: ForecastTable, earlier?: Lead): Lead | undefined {
  if (!time || !origin) return earlier;
  const [times, origins] = [time.local ?? time.values, origin.local ?? origin.values];
  let [span, nearest] = [Infinity, -1];
  for (let row = 0; row < times.length; row++) {
    const lead = times[row] - origins[row];
    // A forecast must be for a time after its cutoff, but it may be for the very time at which it was issued.
    if (lead < span && (lead > 0 || origin.kind === "issued")) [span, nearest] = [Math.max(lead, 0), row];
  }
  if (earlier && earlier.span <= span) return earlier;
  if (nearest < 0) return { kind: origin.kind, months: 0, span: origin.kind === "cutoff" ? 1 : 0 };
  const lead = { kind: origin.kind, months: Math.round(span / (30.4 * DAY)), span };
  return before(time, times[nearest], lead) === origins[nearest] ? lead : { ...lead, months: 0 };
}

function hasForecast({ experts, compared, outcomes }: ForecastTable, row: number): boolean {
  return [experts, compared].some((forecasts) => {
    const stride = (forecasts?.values.length ?? 0) / outcomes.length;
    return forecasts?.values.subarray(row * stride, (row + 1) * stride).some((value) => !Number.isNaN(value));
  });
}

function longestGap(times: Float64Array): number {
  return times
    .toSorted()
    .reduce((most, time, at, sorted) => Math.max(most, time - (sorted[at - 1] ?? time)), 0);
}

/**
 * Fills in missing origins, as the output of Nixtla's `forecast()` needs, and returns the rows filled. Such
 * forecasts of a series are taken as made together, one `lead` before the first of their times. A row that has an
 * outcome, in a file whose other rows have origins, is left for the engine to refuse.
 */
export function dateForecasts(frame: Frame, { first }: Groups, table: ForecastTable, lead: Lead): number[] {
  const { time, origin, series, outcomes } = table;
  if (!time || !origin?.values.some(Number.isNaN)) return [];
  const isDated = (row: number): boolean => !Number.isNaN(origin.values[row]);
  const datedFiles = new Set(Array.from(first, (at, row) => isDated(row) && frame.partOf(at)));
  const rows = [...first.keys()].filter(
    (row) =>
      !isDated(row) &&
      hasForecast(table, row) &&
      (Number.isNaN(outcomes[row]) || !datedFiles.has(frame.partOf(first[row]))),
  );
  const { values, local = values } = time;
  // A file without outcomes is taken as forecast later than a file with them, so it may learn from those outcomes.
  const pastFiles = new Set(rows.map((row) => !Number.isNaN(outcomes[row]) && frame.partOf(first[row])));
  const isLater = (row: number): boolean => !pastFiles.has(frame.partOf(first[row]));
  const seriesOf = (row: number): number => series?.index[row] ?? 0;
  const issueOf = (row: number): number => 2 * seriesOf(row) + Number(isLater(row));
  const starts = new Map<number, number>();
  for (const row of rows)
    if (!(values[starts.get(issueOf(row)) ?? -1] < values[row])) starts.set(issueOf(row), row);
  // The series' previous time is a better cutoff than the start minus the lead, which may fall in a weekend.
  const reach = origin.kind === "cutoff" ? longestGap(values.filter((_, row) => isDated(row))) : 0;
  const previous = new Map<number, number>();
  for (const row of first.keys()) {
    for (const issue of [2 * seriesOf(row), 2 * seriesOf(row) + 1]) {
      const gap = values[starts.get(issue) ?? -1] - values[row];
      if (gap > 0 && gap <= reach && !(values[previous.get(issue) ?? -1] > values[row]))
        previous.set(issue, row);
    }
  }
  if (time.local) origin.local ??= origin.values.slice();
  for (const row of rows) {
    const last = previous.get(issueOf(row));
    const anchor = last ?? starts.get(issueOf(row)) ?? row;
    const clock = last === undefined ? before(time, local[anchor], lead) : local[last];
    origin.values[row] = clock - (local[anchor] - values[anchor]);
    if (origin.local) origin.local[row] = clock;
  }
  if (rows.length > 0) {
    const stated = origin.kind === "cutoff" ? "a cutoff" : "a time of issue";
    frame.note(`Forecasts without ${stated} were taken as made together, before the first of their times.`);
  }
  return rows;
}
