import type { Agenda } from "../schedule/agenda.ts";
import type { Rows } from "../table/rows.ts";
import type { Prior } from "./prior.ts";
import type { EngineSnapshot } from "./snapshot.ts";

/** What ties a replay to earlier and later ones. With it, the replay gives a snapshot. */
export interface Resuming {
  /** Where to go on from. Without it, the replay starts afresh. */
  from?: EngineSnapshot;
  /** The position among an agenda's issues before which the snapshot is taken. */
  checkpoint(agenda: Agenda): number;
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
