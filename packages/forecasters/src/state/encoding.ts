import type { Learned } from "../engine/snapshot.ts";
import { type Packed, pack, unpack } from "../memory/packed.ts";
import { packIssues, type Strides, unpackIssues } from "./row-columns.ts";
import { packRuns, unpackRuns } from "./runs.ts";
import {
  type LastRun,
  type SavedSeries,
  type SavedState,
  STATE_FORMAT,
  STATE_VERSION,
  type StateBody,
} from "./schema.ts";
import { packLine } from "./scores-encoding.ts";
import type { Cells, Checkpoint, HeldRows, SeriesState, SettledRows, StateWindow } from "./state.ts";
import { packMemory, unpackMemory, withChecksum } from "./stored.ts";

// Between a state and its JSON. A series is unpacked a part at a time, so that a large panel never is as a whole.

const WINDOW = ["issuesWithoutOutcome", "forgotten", "newestOutcome", "today", "overdueBefore"] as const;

const unlessBlank = (labels: readonly string[]): string[] => (labels.some(Boolean) ? [...labels] : []);

function packCells(rows: readonly Cells[]): SavedSeries["cells"] {
  const headers = new Set<string>();
  for (const cells of rows) for (const name of Object.keys(cells)) headers.add(name);
  return [...headers].map((name) => {
    const column = rows.map((cells) => (Object.hasOwn(cells, name) ? cells[name] : null));
    return [name, column.every((cell) => cell === column[0]) ? column.slice(0, 1) : column];
  });
}

/** The cells of the row at a position among those of a series that await an outcome. */
export function cellsAt({ cells }: SavedSeries, position: number): Cells {
  return Object.fromEntries(
    cells.flatMap(([name, column]) => {
      const cell = column[Math.min(position, column.length - 1)];
      return cell === null ? [] : [[name, cell]];
    }),
  );
}

export function encodeSeries(series: SeriesState): SavedSeries {
  const { name, engine, clock, dates, held, cells, totals, settled, window } = series;
  return {
    name,
    ...packMemory(engine.memory),
    through: pack([engine.learnedThrough, engine.issuedThrough]),
    tickets: pack(engine.tickets),
    clock,
    dates: pack(dates),
    count: held.columns.count,
    issues: packIssues(held.columns),
    labels: unlessBlank(held.labels),
    vintages: held.vintages.some(({ length }) => length > 0)
      ? held.vintages.map((versions) => versions.map(({ asOf, value }) => ({ asOf, value })))
      : [],
    cells: packCells(cells),
    totals: totals && packLine(totals),
    settled: packRuns(settled.time.concat(settled.origin, settled.seen)),
    settledLabels: unlessBlank(settled.labels),
    window: pack([...WINDOW.map((field) => window[field]), ...window.issues]),
  };
}

export function engineOf(saved: SavedSeries): Checkpoint["engine"] {
  const [learnedThrough, issuedThrough] = unpack(saved.through);
  return { memory: unpackMemory(saved), learnedThrough, issuedThrough, tickets: unpack(saved.tickets) };
}

export function heldOf({ issues, count, labels, vintages }: SavedSeries, strides: Strides): HeldRows {
  return { columns: unpackIssues(issues, count, strides), labels, vintages };
}

export function settledOf(saved?: SavedSeries): SettledRows {
  const numbers = saved ? Array.from(unpackRuns(saved.settled)) : [];
  const count = numbers.length / 3;
  const [time, origin, seen] = [0, 1, 2].map((i) => numbers.slice(i * count, (i + 1) * count));
  return { time, origin, seen, labels: time.map((_, i) => saved?.settledLabels[i] ?? "") };
}

export function windowOf(packed: Packed): StateWindow {
  const numbers = unpack(packed);
  const window = { issues: Array.from(numbers.subarray(WINDOW.length)) } as StateWindow;
  for (const [i, field] of WINDOW.entries()) window[field] = numbers[i];
  return window;
}

export function encodePanel({ memory, learnedThrough }: Learned): StateBody["panel"] {
  return { memory: packMemory(memory), learnedThrough: pack([learnedThrough]) };
}

export function panelOf({ panel }: StateBody): Learned {
  return { memory: unpackMemory(panel.memory), learnedThrough: unpack(panel.learnedThrough)[0] };
}

export function encodeState(body: StateBody, lastRun?: LastRun): SavedState {
  return withChecksum({
    format: STATE_FORMAT,
    version: STATE_VERSION,
    ...body,
    ...(lastRun && { lastRun }),
  } as const);
}
