import { requireKnownOptions } from "@noregret/core";
import type { Ending } from "../engine/player.ts";
import { forecasterFor, type Replay, replay } from "../engine/replay.ts";
import { type Averages, averagesOf } from "../evaluate/column.ts";
import type { BlendResult } from "../evaluate/result.ts";
import { makeAdder } from "../evaluate/score-table.ts";
import { summarise } from "../evaluate/summarise.ts";
import { addRows, bySeries, scoredRows, seriesTable } from "../evaluate/totals.ts";
import { checkTable } from "../losses/check-table.ts";
import { scoresProbabilities } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import { resolveMethod } from "../recipes/method.ts";
import { delayDiffers } from "../schedule/paces.ts";
import { RowError } from "../table/row-error.ts";
import { allRows } from "../table/series.ts";
import type { ForecastTable } from "../table/table.ts";
import { BLEND_OPTIONS, type BlendOptions } from "./options.ts";
import { makePlan, type Plan, rowResults, scoringOf } from "./plan.ts";

/** The forecasts of a run, without the scores of any rival. */
export interface Played extends Omit<BlendResult, "summary"> {
  /** For each series, or for the pool. */
  endings: Ending[];
}

/** With `scored`, the replay also collects the averages and weight sums that the summary needs. */
function planAndPlay(
  table: ForecastTable,
  options: BlendOptions,
  scored: boolean,
): [Plan, Replay, Averages?] {
  requireKnownOptions(options, BLEND_OPTIONS, "blend");
  try {
    const plan = makePlan(table, options);
    const { schedule, loss } = plan;
    const separate = options.separate || (!options.pool && delayDiffers(table, schedule.timing));
    const averages = scored ? averagesOf(schedule.table, loss) : undefined;
    // The median of class probabilities is scaled to sum to 1 before it is scored, and learners want it as it was.
    const known = scoresProbabilities(loss) ? undefined : averages;
    return [
      plan,
      replay(schedule, plan, { ...options, separate, weightSums: scored, averages: known }),
      averages,
    ];
  } catch (error) {
    // Rows are checked as they are played, but the fault to name is the first in the table.
    if (error instanceof RowError) checkTable(table, resolveLoss(options.loss, table.target));
    throw error;
  }
}

/** Whether the series of a table learn from each other or meet in a stage, so that they cannot be blended apart. */
export function seriesShare(table: ForecastTable, options: BlendOptions): boolean {
  return (
    options.pool === true ||
    options.addUp === true ||
    forecasterFor(table, resolveMethod(options, table.target), options).joinsSeries
  );
}

/** The online part of {@link blend} alone: forecasts, final weights and the running certificate. */
export function play(table: ForecastTable, options: BlendOptions = {}): Played {
  const [plan, played] = planAndPlay(table, options, false);
  return { ...rowResults(plan, played), endings: played.endings };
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
  const [plan, played, averages] = planAndPlay(table, options, true);
  const { schedule, rule, sorted } = plan;
  const scoring = scoringOf(plan, played, averages);
  const rows = allRows(table);
  const sums = seriesTable(scoring, rows);
  addRows(sums, { ...scoring, weights: undefined }, bySeries(scoring, scoredRows(played.status, rows)));
  const [addWeight, experts] = [makeAdder(sums, "weights"), table.experts.names.length];
  for (const [s, own] of schedule.series.entries()) {
    const scored = scoredRows(played.status, own).length;
    for (let k = 0; k < experts; k++)
      addWeight(s, k, scored, (played.weightSums as Float64Array)[s * experts + k], 0);
  }
  const summary = summarise(scoring, schedule, played, sums, {
    rule: rule.name,
    sorted,
    hindsight: options.hindsight !== false,
  });
  return { ...rowResults(plan, played), averages, summary };
}
