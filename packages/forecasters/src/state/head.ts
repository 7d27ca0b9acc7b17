import type { RunChanges, StateSummary } from "../evaluate/summary.ts";
import type { Recipe } from "../learners/recipe.ts";
import type { ForecastTable } from "../table/table.ts";
import { NO_SPANS, type Spans } from "./gap.ts";
import { type Entry, packDirectory, unpackDirectory } from "./log/directory.ts";
import { Log, type Saving } from "./log/log.ts";
import { load, packLists, type Store, save, unpackLists } from "./log/store.ts";
import type { SavedSettings } from "./settings.ts";
import { isAwaitedUnder, type StateWindow, windowFromList, windowToList } from "./window.ts";

const HEAD = "head";

/** What a retry needs from the last run besides its outputs, which are in the log. */
export interface LastRun extends Pick<StateSummary, "absent" | "absentAhead"> {
  /** The fingerprint of its table. */
  input: string;
  /** The checkpoint that it went on from, or null if it began the state. */
  from: number | null;
  changes: RunChanges;
}

/** The part of a state that every run reads, and which says where the rest is. */
export interface Head {
  settings: SavedSettings;
  /** Fixed by the first run. It is null where an earlier release saved a learner of the user's own. */
  recipe?: Recipe | null;
  /** The changeable settings under which the checkpoints were made. If they change, the log is replayed. */
  tuning?: string;
  /** How many settled issues the log keeps, if not all. */
  keep?: number;
  /** A table without rows that has every column, expert and series that the log has. */
  shape: ForecastTable;
  /** The headings of the cells that identify rows. */
  headings: string[];
  /** Rows of one series have shared a time, so their labels are needed to tell them apart. */
  labelled: boolean;
  /** One for each series. */
  windows: readonly StateWindow[];
  spans: Spans;
  /** The most issues that have come between a forecast and its outcome. */
  overlap: number;
  /** The issues after which there is a checkpoint, rising. The first is the base, and 0 stands for the very start. */
  checkpoints: readonly number[];
  /** How many rows and runs have been numbered. */
  rows: number;
  runs: number;
  lastRun?: LastRun;
}

/** What a state has before its first run. */
export const NO_HEAD: Omit<Head, "settings" | "shape"> = {
  headings: [],
  labelled: false,
  windows: [],
  spans: NO_SPANS,
  overlap: 0,
  checkpoints: [0],
  rows: 0,
  runs: 0,
};

type SavedHead = Omit<Head, "windows"> & Record<"windows" | "directory", Float64Array>;

export const holdsState = (store: Store): boolean => store.get(HEAD) !== undefined;

export function loadHead(store: Store): Head & { directory: Entry[] } {
  const { windows, directory, ...head } = load<SavedHead>(store, HEAD);
  return {
    ...head,
    windows: unpackLists(windows).map(windowFromList),
    directory: unpackDirectory(directory),
  };
}

export function openState(store: Store): { head: Head; log: Log } {
  const { directory, ...head } = loadHead(store);
  return { head, log: new Log(store, directory, head.shape.series?.names) };
}

/** Saves the log's changes, and then the head that describes them. */
export function saveState(head: Head, log: Log, digestOf?: Saving["digestOf"]): void {
  const { shape, checkpoints, windows } = head;
  const seriesNames = shape.series?.names ?? [];
  const directory = log.save({ seriesNames, checkpoints, isAwaited: isAwaitedUnder(windows), digestOf });
  const saved: SavedHead = {
    ...head,
    windows: packLists(windows.map(windowToList)),
    directory: packDirectory(directory),
  };
  save(log.store, HEAD, saved);
}
