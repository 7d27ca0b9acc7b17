import type { Rows } from "../table/rows.ts";
import type { Prior } from "./prior.ts";
import type { EngineSnapshot, Learned, SeriesSnapshot } from "./snapshot.ts";

/** What ties a replay to earlier and later ones. */
export interface Resuming {
  /** Where to go on from. Without it, the replay starts afresh. */
  from?: EngineSnapshot;
  /** 1 for each row that had been forecast by then, and was still to be learned. */
  pending: Uint8Array;
  /** The tickets of some pending rows, end to end, in the forecaster's layout. */
  ticketsOf(rows: Int32Array): Float64Array;
  /** This gets the tickets of the other rows, each at the position that `places` has for its row. */
  tickets: Float64Array;
  places: Int32Array;
  /** For each row that is learned, this gets the instant of the issue before which that was. */
  learnedAt: Float64Array;
  /** Rising instants. After the issues up to each, the memory of the panel and of each series in turn is handed over. */
  stops: readonly number[];
  keepPanel(stop: number, panel: Learned): void;
  keepSeries(stop: number, series: number, snapshot: SeriesSnapshot): void;
  /** The blend that an earlier run issued for a row, if that stands. The certificate is about it. */
  issued(row: number): Float64Array | undefined;
  /** Replaces the quantiles that have just been made for a row by those that were issued, if they stand. */
  restoreQuantiles(row: number, quantiles: Float64Array): void;
}

export interface ReplayOptions {
  prior?: Prior;
  pool?: boolean;
  separate?: boolean;
  /** Keep the effective weights of every row. */
  weights?: boolean;
  /** Add up each series' weights over its scored rows. */
  weightSums?: boolean;
  /** The mean and the median of each row, if the caller has them, so that no learner works them out again. */
  averages?: Record<"mean" | "median", Rows>;
  /** Keep the certificate as it stood over time. */
  trace?: boolean;
  /** Called now and then with the number of rows done. */
  onProgress?(rows: number): void;
  resuming?: Resuming;
}
