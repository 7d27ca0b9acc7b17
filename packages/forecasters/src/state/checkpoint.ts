import type { MemoryLayouts } from "../engine/forecaster.ts";
import type { Learned, SeriesSnapshot } from "../engine/snapshot.ts";
import type { ClockState } from "../schedule/clock.ts";
import { load, packLists, type Store, save, unpackLists } from "./log/store.ts";
import { noTally, type Tally } from "./tally.ts";

/** The memories of so many series are stored together, so that those of a large panel are never all in memory twice. */
const SERIES_IN_PART = 256;
/** Each of the last so many issues has a checkpoint, since outcomes are most often revised in their first days. */
const EVERY_ISSUE = 4;

/** The state of a replay of the log after some issue. The tickets of the rows pending then stay in the log. */
export interface Checkpoint extends Tally {
  /** The number of that issue, and when it was made, on the axis that the series share. */
  issue: number;
  at: number;
  /** For each series, its latest issue in its own time. Series that came later have none. */
  issuedThrough: Float64Array;
  /** For each series, or for the pool. */
  clocks: readonly ClockState[];
  /** For each series, its latest dates as written. They tell how long its periods are. */
  dates: readonly (readonly number[])[];
  /** For each series, the next dates known when the checkpoint was made. They also affected its period lengths. */
  datesAhead: readonly (readonly number[])[];
  /** Absent at the very start. */
  memory?: { layouts: MemoryLayouts; panel: Learned };
}

type DateLists = "dates" | "datesAhead";

const keyOf = (issue: number): string => `checkpoint/${issue}`;
const partKey = (issue: number, series: number): string =>
  `memory/${issue}/${Math.floor(series / SERIES_IN_PART)}`;

export function loadCheckpoint(store: Store, issue: number): Checkpoint {
  if (issue === 0)
    return {
      issue,
      at: -Infinity,
      issuedThrough: new Float64Array(0),
      clocks: [],
      dates: [],
      datesAhead: [],
      ...noTally(),
    };
  const saved = load<Omit<Checkpoint, DateLists> & Record<DateLists, Float64Array>>(store, keyOf(issue));
  return { ...saved, dates: unpackLists(saved.dates), datesAhead: unpackLists(saved.datesAhead) };
}

/** Saves all of a checkpoint but the memories of its series. */
export function saveCheckpoint(store: Store, checkpoint: Checkpoint): void {
  save(store, keyOf(checkpoint.issue), {
    ...checkpoint,
    dates: packLists(checkpoint.dates),
    datesAhead: packLists(checkpoint.datesAhead),
  });
}

/** `series` is how many the state has, which is at least as many as the checkpoint has. */
export function deleteCheckpoint(store: Store, issue: number, series: number): void {
  store.delete(keyOf(issue));
  for (let first = 0; first < series; first += SERIES_IN_PART) store.delete(partKey(issue, first));
}

/** Makes a function that gives the memory of each series at a checkpoint. It is quick if they are asked for in order. */
export function memoryReader(
  store: Store,
  { issue, issuedThrough }: Checkpoint,
): (series: number) => SeriesSnapshot | undefined {
  let [key, part] = ["", [] as SeriesSnapshot[]];
  return (series) => {
    if (series >= issuedThrough.length) return undefined;
    if (key !== partKey(issue, series)) {
      key = partKey(issue, series);
      part = load(store, key);
    }
    return part[series % SERIES_IN_PART];
  };
}

/** Makes a function that saves the memories of so many series at a checkpoint. They must be given in order. */
export function memoryWriter(
  store: Store,
  issue: number,
  count: number,
): (snapshot: SeriesSnapshot, series: number) => void {
  const part: SeriesSnapshot[] = [];
  return (snapshot, series) => {
    part.push(snapshot);
    if (part.length === SERIES_IN_PART || series === count - 1)
      save(store, partKey(issue, series), part.splice(0));
  };
}

/**
 * Whether the checkpoint of an issue is kept once `newest` has been made. There is one for each doubling of the age,
 * so a replay covers less than four times as many issues as its change requires.
 */
export function isWorthKeeping(issue: number, newest: number): boolean {
  const age = newest - issue;
  return age < EVERY_ISSUE || issue % 2 ** Math.floor(Math.log2(age)) === 0;
}
