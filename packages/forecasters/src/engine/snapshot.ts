import type { Snapshot } from "../memory/keyed.ts";
import type { MemoryLayouts } from "./forecaster.ts";

/** What a series, or the panel, has learned. */
export interface Learned {
  memory: Snapshot;
  /** When the newest outcome in it became known. A row that was issued by then may not use this memory. */
  learnedThrough: number;
}

export interface SeriesSnapshot extends Learned {
  /** The latest issue so far. */
  issuedThrough: number;
}

/**
 * A replay's memory just after one of its forecasts. It omits outcomes that no forecast could use yet. A resumed
 * replay learns those at the same point as an unbroken one would, which is why the two agree.
 */
export interface EngineSnapshot {
  layouts: MemoryLayouts;
  panel: Learned;
  /** A series that is new has none. */
  series(series: number): SeriesSnapshot | undefined;
}
