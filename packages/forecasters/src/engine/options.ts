import type { Rows } from "../table/rows.ts";
import type { Prior } from "./prior.ts";
import type { EngineSnapshot, Learned, SeriesSnapshot } from "./snapshot.ts";

/** What a replay needs in order to resume from a saved state, and to save the next one. */
export interface Resuming {
  /** The snapshot to resume from. Without it, the replay starts afresh. */
  from?: EngineSnapshot;
  /** 1 for each row that was forecast before the snapshot, and whose outcome it has not learned. */
  pending: Uint8Array;
  /** The tickets of some pending rows, end to end, in the forecaster's layout. */
  ticketsOf(rows: Int32Array): Float64Array;
  /** The replay writes the ticket of each row that it forecasts here, at the position `places[row]`. */
  tickets: Float64Array;
  places: Int32Array;
  /** For each row whose outcome is learned, the replay writes the instant of the first issue after that. */
  learnedAt: Float64Array;
  /** Instants in rising order. At each, the replay passes its memory to `keepPanel` and `keepSeries`. */
  stops: readonly number[];
  keepPanel(stop: number, panel: Learned): void;
  keepSeries(stop: number, series: number, snapshot: SeriesSnapshot): void;
  /** The blend that an earlier run issued for a row, if it still stands. The certificate then counts that blend. */
  issued(row: number): Float64Array | undefined;
  /** Overwrites a row's recomputed quantiles with those that an earlier run issued, if they still stand. */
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
