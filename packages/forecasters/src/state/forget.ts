import { InputError, requireKnownOptions } from "@noregret/core";
import { merge } from "../evaluate/score-table.ts";
import { RowStatus } from "../schedule/status.ts";
import { rowsBySeries } from "../table/series.ts";
import type { ForecastTable, Series, Times } from "../table/table.ts";
import {
  deleteCheckpoint,
  loadCheckpoint,
  memoryReader,
  memoryWriter,
  saveCheckpoint,
} from "./checkpoint.ts";
import { NO_SPANS, spansWith } from "./gap.ts";
import { type Head, openState, saveState } from "./head.ts";
import { Note } from "./log/columns.ts";
import { positions, type Selection } from "./log/selection.ts";
import type { Store } from "./log/store.ts";
import { JsonStore, type SavedState } from "./saved-state.ts";
import { NO_WINDOW, nextWindows } from "./window.ts";

/** What was taken out of a log. */
export interface Forgotten {
  rows: number;
  /** How many of those had been scored. */
  scored: number;
  /** The series that have no row left, and are no longer followed. */
  series: string[];
  /** Rows from before the log's start, as far as they are remembered. What was learned from them stays. */
  beforeLog: number;
}

/** The rows that are to go: those of some series, at some times. Either may be left open. */
export interface Choice {
  series?: readonly string[];
  within?(table: ForecastTable): ((row: number) => boolean) | undefined;
}

/** Recomputes the head's windows and time spans from the rows that are left. */
function withProgress(head: Head, rows: Selection): Head {
  const { series } = head.shape;
  const [status, time, origin, issued, outcomes] = ["status", "time", "origin", "issued", "outcomes"].map(
    (name) => rows.numbers(name),
  );
  const index = new Int32Array(rows.numbers("series"));
  const counts = (row: number): boolean =>
    status[row] <= RowStatus.awaiting || status[row] === RowStatus.known;
  const bySeries = rowsBySeries({ ...head.shape, outcomes, series: series && { ...series, index } }).map(
    (own) => own.filter(counts),
  );
  const blank = head.windows.map(({ start }) => ({ ...NO_WINDOW, start, expired: start }));
  const seen = { bySeries, time, issued, outcomes, hasOrigins: head.shape.origin !== undefined };
  const forecast = positions(rows.length, (row) => status[row] !== RowStatus.empty);
  // The second pass takes the series as they stand, so that one which has fallen behind is overdue.
  const windows = nextWindows(nextWindows(blank, seen), {
    ...seen,
    bySeries: bySeries.map(() => new Int32Array(0)),
  });
  return { ...head, windows, spans: spansWith(NO_SPANS, { time, origin }, forecast) };
}

/** Keeps only the `kept` series. The base checkpoint is rewritten, and later ones with a dropped series are deleted. */
function withSeries(head: Head, store: Store, rows: Selection, kept: readonly number[]): Head {
  const { names, index, keys } = head.shape.series as Series;
  const pick = <Item>(items: ArrayLike<Item>): Item[] =>
    kept.filter((s) => s < items.length).map((s) => items[s]);
  const place = new Map(kept.map((s, at) => [s, at]));
  const before = rows.numbers("series");
  const after = before.map((s) => place.get(s) as number);
  rows.writer()(["series"], after);
  rows.where((row) => after[row] !== before[row]).markChanged();

  const firstGone = names.findIndex((_, s) => !place.has(s));
  const checkpoints = head.checkpoints.filter((issue, i) => {
    const checkpoint = loadCheckpoint(store, issue);
    if (checkpoint.issuedThrough.length <= firstGone) return true;
    const memories =
      i === 0 ? kept.map(memoryReader(store, checkpoint)).filter((memory) => memory !== undefined) : [];
    deleteCheckpoint(store, issue, names.length);
    if (i > 0) return false;
    memories.forEach(memoryWriter(store, issue, memories.length));
    saveCheckpoint(store, {
      ...checkpoint,
      sums: merge([checkpoint.sums], pick(checkpoint.sums.keys)),
      issuedThrough: Float64Array.from(pick(checkpoint.issuedThrough)),
      clocks: head.settings.pool ? checkpoint.clocks : pick(checkpoint.clocks),
      dates: pick(checkpoint.dates),
      datesAhead: pick(checkpoint.datesAhead),
    });
    return true;
  });
  const series = {
    names: pick(names),
    index,
    keys: keys?.map(({ name, values }) => ({ name, values: pick(values) })),
  };
  return { ...head, shape: { ...head.shape, series }, windows: pick(head.windows), checkpoints };
}

/** Takes rows out of the log in a store, with the checkpoints that have seen them. The next run replays what is left. */
export function forgetIn(store: Store, choice: Choice): Forgotten {
  const { head, log } = openState(store);
  const { shape, checkpoints } = head;
  const names = shape.series?.names ?? [""];
  const all = log.rows(() => true);
  const [series, time, status, playedIn] = ["series", "time", "status", "playedIn"].map((name) =>
    all.numbers(name),
  );
  const local =
    shape.time?.local &&
    all.numbers("time.local").map((written, row) => (Number.isNaN(written) ? time[row] : written));
  const within = choice.within?.({ ...shape, time: { ...(shape.time as Times), values: time, local } });
  const wanted = new Set(choice.series ?? names);
  const isChosen = (row: number): boolean => wanted.has(names[series[row]]) && (within?.(row) ?? true);
  // The remnant of a row from before the base goes only with its whole series.
  const goes = (row: number): boolean => isChosen(row) && (status[row] !== RowStatus.known || !within);
  const chosen = positions(all.length, isChosen);
  const [gone, left] = [all.where(goes), all.where((row) => !goes(row))];

  const hasRows = new Set(left.numbers("series"));
  const hadRows = new Set(gone.numbers("series"));
  const isDropped = (s: number): boolean =>
    wanted.has(names[s]) && !hasRows.has(s) && (!within || hadRows.has(s));
  const kept = [...names.keys()].filter((s) => !isDropped(s));
  if (kept.length === 0)
    throw new InputError("That is every row of the state. To start afresh, delete it.", {
      code: "forgets-everything",
    });
  const count = (wantedStatus: number): number => chosen.filter((row) => status[row] === wantedStatus).length;
  const beforeLog = count(RowStatus.known);
  const forgotten = {
    rows: chosen.length - beforeLog,
    scored: count(RowStatus.scored),
    series: names.filter((_, s) => isDropped(s)),
    beforeLog,
  };
  if (gone.length === 0 && kept.length === names.length) return forgotten;

  gone.writer()([Note.gone], new Float64Array(gone.length).fill(1));
  gone.markChanged();
  const first = chosen.reduce((least, row) => (goes(row) ? Math.min(least, playedIn[row]) : least), Infinity);
  const standing = checkpoints.filter((issue, i) => i === 0 || issue < first);
  for (const issue of checkpoints.slice(standing.length)) deleteCheckpoint(store, issue, names.length);
  const rewound = { ...head, checkpoints: standing, lastRun: undefined };
  saveState(
    withProgress(kept.length < names.length ? withSeries(rewound, store, left, kept) : rewound, left),
    log,
  );
  return forgotten;
}

/** The rows to forget. Times are target times on the table's scale, and both ends count. */
export interface ForgetOptions {
  series?: readonly string[];
  since?: number | Date;
  until?: number | Date;
}

/** Takes rows out of a saved state's log. The next `resume` goes on as if they had never been given. */
export function forget(saved: SavedState, options: ForgetOptions): Forgotten & { state: SavedState } {
  requireKnownOptions(options, ["series", "since", "until"], "forget");
  const { series, since, until } = options;
  const [first, last] = [Number(since ?? -Infinity), Number(until ?? Infinity)];
  const within: Choice["within"] =
    ({ time }) =>
    (row) =>
      first <= (time as Times).values[row] && (time as Times).values[row] <= last;
  const store = new JsonStore(saved);
  return {
    ...forgetIn(store, { series, within: (since ?? until) === undefined ? undefined : within }),
    state: store.state(),
  };
}
