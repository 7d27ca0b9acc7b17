import { requireKnownOptions } from "@noregret/core";
import type { Ending } from "../engine/player.ts";
import { forecasterFor, type Replay, replay } from "../engine/replay.ts";
import type { BlendResult } from "../evaluate/result.ts";
import { summarise } from "../evaluate/summarise.ts";
import { addRows, bySeries, scoredRows, seriesTable } from "../evaluate/totals.ts";
import { checkTable } from "../losses/check-table.ts";
import { resolveLoss } from "../losses/named.ts";
import { resolveMethod } from "../recipes/method.ts";
import { delayDiffers } from "../schedule/paces.ts";
import { RowError } from "../table/row-error.ts";
import { Rows } from "../table/rows.ts";
import { allRows } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { BLEND_OPTIONS, type BlendOptions } from "./options.ts";
import { type Plan, planOf, rowsOf, scoringOf } from "./plan.ts";

/** The forecasts of a run, without the scores of any rival. */
export interface Played extends Omit<BlendResult, "summary"> {
  /** For each series, or for the pool. */
  endings: Ending[];
}

function planAndPlay(table: ForecastTable, options: BlendOptions): [Plan, Replay] {
  requireKnownOptions(options, BLEND_OPTIONS, "blend");
  try {
    const plan = planOf(table, options);
    const separate = options.separate || (!options.pool && delayDiffers(table, plan.schedule.timing));
    return [plan, replay(plan.schedule, plan, { ...options, separate })];
  } catch (error) {
    // Rows are checked as they are played, but the fault to name is the first in the table.
    if (error instanceof RowError) checkTable(table, resolveLoss(options.loss, table.target));
    throw error;
  }
}

/** Whether the series of a table learn from each other or meet in a stage under these options, so that they cannot be blended apart. */
export function seriesShare(table: ForecastTable, options: BlendOptions): boolean {
  return (
    options.pool === true || forecasterFor(table, resolveMethod(options, table.target), options).joinsSeries
  );
}

/** The online part of {@link blend} alone: forecasts, final weights and the running certificate. */
export function play(table: ForecastTable, options: BlendOptions = {}): Played {
  const [plan, played] = planAndPlay(table, options);
  return { ...rowsOf(plan, played), endings: played.endings };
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
  const [plan, played] = planAndPlay(table, { ...options, weights: true });
  const { schedule, rule, sorted } = plan;
  const scoring = scoringOf(plan, played);
  const rows = allRows(table);
  const sums = seriesTable(scoring, rows);
  addRows(sums, scoring, bySeries(scoring, scoredRows(played.status, rows)));
  const summary = summarise(scoring, schedule, played, sums, {
    rule: rule.name,
    sorted,
    hindsight: options.hindsight !== false,
  });
  const [mean, median] = [scoring.rivals.mean, scoring.rivals.median].map(
    ({ values, width }) => new Rows(values, width),
  );
  const averages = { mean, median };
  return { ...rowsOf(plan, options.weights ? played : { ...played, weights: undefined }), averages, summary };
}
