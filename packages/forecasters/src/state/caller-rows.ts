import { LimitError } from "@noregret/core";
import { offsetsOf } from "../engine/offsets.ts";
import type { BlendResult } from "../evaluate/result.ts";
import type { Exceptions } from "../evaluate/summary.ts";
import { type QuantileRows, quantilesOfRow } from "../intervals/quantile-rows.ts";
import { RowStatus, rowsWith } from "../schedule/status.ts";
import { Rows } from "../table/rows.ts";
import { type ForecastTable, widthOf } from "../table/table.ts";
import { coordinateOrder } from "./align.ts";
import type { Head } from "./head.ts";
import { readIssued } from "./issued.ts";
import { Note, quantileNames } from "./log/columns.ts";
import type { Log } from "./log/log.ts";
import type { Selection } from "./log/selection.ts";
import { type Cells, cellsIn } from "./new-rows.ts";
import type { Today } from "./reconcile.ts";

// Outputs are read from the log, so that a retry writes the same. They follow the caller's order of rows and classes.

/** A forecast of an earlier run that today's table lacks: still awaiting its outcome, or just given one. */
export interface CarriedForecast {
  /** What `identify` gave when it was issued. */
  cells: Cells;
  /** The name of its series, or empty. */
  series: string;
  time: number;
  origin: number | null;
  forecast: number[];
  /** As in a result, with NaN for a level that it was issued without. */
  quantiles?: number[];
  rough?: boolean;
  /** Set where the guard set one of its experts' forecasts aside. */
  setAside?: boolean;
  outcome: number | null;
  /** Set where its outcome should have come. */
  overdue?: true;
}

/** The calibrated quantiles that were issued for some rows at these levels, if there are any. */
export function issuedQuantiles(rows: Selection, levels?: readonly number[]): Partial<QuantileRows> {
  if (!levels) return {};
  return {
    quantiles: new Rows(rows.numbers(...quantileNames(levels)), levels.length),
    rough: new Uint8Array(rows.numbers("rough")),
  };
}

/** The logged rows that this run outputs: with `isGiven` those in today's table, and otherwise the carried ones. */
export function rowsToShow(log: Log, { windows, runs }: Head, today: Today, isGiven: boolean): Selection {
  const rows = log.rows(({ awaiting }) => !isGiven && awaiting > 0);
  const [series, time, origin, status, broughtIn, playedIn, source] = [
    "series",
    "time",
    "origin",
    "status",
    "broughtIn",
    "playedIn",
    Note.source,
  ].map((name) => rows.numbers(name));
  const openFrom = Math.max(today.newestOrigin, today.closedBefore);
  return rows.where((row) => {
    const { shownFrom, issues, newestOutcome } = windows[series[row]];
    if (source[row] >= 0 !== isGiven || status[row] === RowStatus.known) return false;
    if (broughtIn[row] === runs || (status[row] === RowStatus.awaiting && time[row] >= shownFrom))
      return true;
    if (!isGiven || status[row] <= RowStatus.awaiting) return false;
    // Rows that are never scored go with the rest of their issue, so that a hub's newest round comes out whole.
    const isOpen = origin[row] >= openFrom && (issues.at(-1) ?? -Infinity) > newestOutcome;
    return isOpen || (status[row] === RowStatus.empty && playedIn[row] === Infinity);
  });
}

/** A carried forecast takes about half a kilobyte, and Node's heap holds 2 to 4 GB. */
const MOST_CARRIED = 3_000_000;

/** Throws if too many forecasts await their outcome in the blocks that today's table has left unread. */
export function requireFewToCarry(log: Log): void {
  const count = log.unread().reduce((total, { awaiting }) => total + awaiting, 0);
  if (count <= MOST_CARRIED) return;
  const [found, most] = [count, MOST_CARRIED].map((n) => n.toLocaleString("en-US"));
  throw new LimitError(`${found} earlier forecasts await their outcome, and a run lists at most ${most}.`, {
    remedies: [{ setting: "latest", when: "to write only the newest issue" }],
  });
}

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

export function carriedIn(
  rows: Selection,
  head: Head,
  table: ForecastTable,
  levels?: readonly number[],
): CarriedForecast[] {
  const order = coordinateOrder(table.target, head.shape.target);
  const [series, time, origin, outcomes] = ["series", "time", "origin", "outcomes"].map((name) =>
    rows.numbers(name),
  );
  const { buffer, width } = readIssued(rows, "blend", order.length);
  const [cellsOf, calibrated] = [cellsIn(rows, head.headings), issuedQuantiles(rows, levels)];
  const marks = readIssued(rows, "setAside", head.shape.experts.names.length);
  const places = order.map((_, d) => order.indexOf(d));
  return Array.from(series, (s, row) => {
    const carried: CarriedForecast = {
      cells: cellsOf(row),
      series: head.shape.series?.names[s] ?? "",
      time: time[row],
      origin: orNull(origin[row]),
      forecast: places.map((d) => buffer[row * width + d]),
      outcome: orNull(table.target.kind === "classes" ? (order[outcomes[row]] ?? Number.NaN) : outcomes[row]),
    };
    if (calibrated.quantiles) Object.assign(carried, quantilesOfRow(calibrated, row));
    for (let k = 0; k < marks.width; k++)
      if (marks.buffer[row * marks.width + k] === 1) carried.setAside = true;
    if (carried.outcome === null && time[row] < head.windows[s].overdueBefore) carried.overdue = true;
    return carried;
  });
}

/** What the log has for the rows of the caller's table that are `shown`. The others have the status `known`. */
export function onCallerRows(
  shown: Selection,
  { shape }: Head,
  table: ForecastTable,
  wanted: { levels?: readonly number[]; weights?: boolean },
): Omit<BlendResult, "summary" | "loss" | "overlap"> & {
  exceptions: Omit<Exceptions, "awaiting" | "sorted">;
} {
  const { length } = table.outcomes;
  const { names } = shape.experts;
  const source = shown.numbers(Note.source);
  const order = coordinateOrder(table.target, shape.target);
  const scatter = ({ buffer, width }: Rows, into = Rows.empty(length, width), columns?: number[]): Rows => {
    for (let i = 0; i < source.length; i++)
      for (let d = 0; d < width; d++)
        into.buffer[source[i] * width + (columns?.[d] ?? d)] = buffer[i * width + d];
    return into;
  };
  const column = (name: string, others: Float64Array): Float64Array =>
    scatter(readIssued(shown, name, 1), new Rows(others, 1)).buffer;
  const status = new Uint8Array(column("status", new Float64Array(length).fill(RowStatus.known)));
  const blends = readIssued(shown, "blend", widthOf(shape.target));
  const weights = wanted.weights ? readIssued(shown, "weights", names.length) : undefined;
  const offsets = weights && offsetsOf(shown.table(shape), blends, weights);
  const { quantiles } = issuedQuantiles(shown, wanted.levels);

  const marks = readIssued(shown, "setAside", names.length).buffer;
  const setAside = new Map<number, string[]>();
  for (let at = marks.indexOf(1); at >= 0; at = marks.indexOf(1, at + 1)) {
    const row = source[Math.floor(at / names.length)];
    setAside.set(row, [...(setAside.get(row) ?? []), names[at % names.length]]);
  }
  const guarded = [...setAside].sort(([a], [b]) => a - b).map(([row, experts]) => ({ row, experts }));
  return {
    forecasts: scatter(blends, undefined, order),
    status,
    issued: column("issued", Float64Array.from(table.time?.values ?? [])),
    weights: weights && scatter(weights),
    offsets: offsets && scatter(offsets, undefined, order),
    ...(quantiles && {
      quantiles: scatter(quantiles),
      rough: new Uint8Array(column("rough", new Float64Array(length))),
    }),
    exceptions: {
      empty: rowsWith(status, RowStatus.empty).length,
      late: rowsWith(status, RowStatus.late).length,
      guarded: guarded.map(({ row }) => row),
      setAside: guarded.reduce((total, { experts }) => total + experts.length, 0),
      awaitingSetAside: guarded.filter(({ row }) => status[row] === RowStatus.awaiting),
    },
  };
}
