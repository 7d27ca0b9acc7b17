import { InputError } from "@noregret/core";
import { offsetsOf } from "../engine/offsets.ts";
import { requireKnownPrior } from "../engine/prior.ts";
import type { Replay } from "../engine/replay.ts";
import { type Averages, rivalsOf } from "../evaluate/column.ts";
import type { BlendResult } from "../evaluate/result.ts";
import type { Scoring } from "../evaluate/totals.ts";
import type { Recipe } from "../learners/recipe.ts";
import { checkAllButForecasts } from "../losses/check-table.ts";
import { withAddingUp } from "../recipes/hierarchy.ts";
import { type ResolvedMethod, resolveMethod } from "../recipes/method.ts";
import { countOverlap } from "../schedule/overlap.ts";
import { Schedule, type ScheduleSoFar } from "../schedule/schedule.ts";
import { settleTiming } from "../schedule/settle.ts";
import { requireFewEnoughSeries } from "../table/series.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable } from "../table/table.ts";
import type { BlendOptions } from "./options.ts";

/** All that is settled before the first row is played. The schedule's table has its quantiles in order. */
export interface Plan extends ResolvedMethod {
  schedule: Schedule;
  /** How many of the experts' forecasts had crossed quantiles. */
  sorted: number;
}

/** Throws if a given column is missing. It is not called for a resumed state, whose later tables may lack one. */
function requireGiven({ extra }: ForecastTable, given: readonly string[] = []): void {
  const missing = given.find((name) => !extra?.names.includes(name));
  if (missing === undefined) return;
  throw new InputError(
    `\`given\` names ${JSON.stringify(missing)}, which is not among the table's extra columns.`,
    {
      code: "unknown-column",
    },
  );
}

export function makePlan(
  given: ForecastTable,
  options: BlendOptions,
  recipe?: Recipe | null,
  soFar?: ScheduleSoFar,
): Plan {
  requireFewEnoughSeries(given);
  const timing = settleTiming(given, options.timing, options.pool);
  const method = resolveMethod(options, given.target, recipe, timing.stated);
  if (recipe === undefined) requireGiven(given, options.given);
  checkAllButForecasts(given, method.loss);
  requireKnownPrior(given.experts.names, options.prior);
  const { table, sorted } = sortQuantiles(given);
  const schedule = new Schedule(table, timing, options.pool === true, soFar);
  return { ...withAddingUp(method, table, options.addUp, recipe), sorted, schedule };
}

/** Gathers what the scorer needs from a plan and its replay. */
export function scoringOf(
  { loss, intervals, schedule: { table } }: Plan,
  { forecasts, weights, pooled }: Replay,
  averages?: Averages,
): Scoring {
  return {
    table,
    loss,
    rivals: rivalsOf(table, loss, forecasts, averages),
    weights,
    intervals,
    pooled: pooled && table.series !== undefined,
  };
}

/** The per-row part of a result. */
export function rowResults(
  { loss, schedule }: Plan,
  { forecasts, status, weights, trace, calibrated, corrected, addedUp }: Replay,
): Omit<BlendResult, "summary"> {
  const offsets = weights && offsetsOf(schedule.table, forecasts, weights);
  return {
    loss,
    forecasts,
    status,
    issued: schedule.issued,
    overlap: countOverlap(schedule, status),
    weights,
    offsets,
    ...(weights && corrected?.rows && { uncorrected: corrected.rows }),
    ...(weights &&
      addedUp?.before && { unreconciled: { blends: addedUp.before, levels: addedUp.hierarchy.levels } }),
    trace,
    ...calibrated?.rows,
  };
}
