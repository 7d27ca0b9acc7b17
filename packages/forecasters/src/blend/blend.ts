import { inArena } from "@noregret/core/kernels";
import { requireKnownPrior } from "../learners/forecaster.ts";
import type { ForecastTable } from "../table/table.ts";
import { newClock } from "../time/clock.ts";
import type { BlendOptions } from "./options.ts";
import type { BlendResult } from "./result.ts";
import { Run } from "./run.ts";
import { type Ending, Stream } from "./stream.ts";
import { summarise } from "./summarise.ts";
import { scoredRows, Tally } from "./tally.ts";

/** The forecasts of a run, without the scores of any rival. */
export interface Played extends Omit<BlendResult, "summary"> {
  /** For each independent series, or for the pool. */
  endings: Ending[];
}

function playStreams(run: Run): Ending[] {
  requireKnownPrior(run.table.experts.names, run.options.prior);
  return run.streams().map((rows) => {
    run.timeline.place(rows, newClock());
    return inArena((vector) => {
      const stream = new Stream(run, rows, run.forecaster(vector));
      stream.play();
      return stream.finish();
    });
  });
}

/** The online part of {@link blend} alone: forecasts, final weights and the running certificate. */
export function play(table: ForecastTable, options: BlendOptions = {}): Played {
  return inArena((vector) => {
    const run = new Run(table, options, vector);
    const endings = playStreams(run);
    return { ...run.rows(), endings };
  });
}

/**
 * Blends a whole table online: each row is forecast from only the outcomes known when it was issued.
 * The summary sets the blend beside the mean, the median, each expert and hindsight, and certifies its regret.
 *
 * @example
 * const table = forecastTable({ outcomes: [10, null], experts: { a: [9, 20], b: [11, 22] } });
 * blend(table).forecasts.values(); // [10, 21]
 */
export function blend(table: ForecastTable, options: BlendOptions = {}): BlendResult {
  return inArena((vector) => {
    const run = new Run(table, options, vector);
    const endings = playStreams(run);
    const series = run.series.map((rows) => {
      const tally = new Tally(run);
      tally.memory.rounds = rows.length;
      tally.addRows(scoredRows(run.status, rows));
      return { tally, rows };
    });
    return { ...run.rows(), summary: summarise(run, series, endings) };
  });
}
