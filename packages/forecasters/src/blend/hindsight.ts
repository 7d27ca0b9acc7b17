import { Sum } from "@noregret/core";
import { type PlainTotals, solveConvex } from "../oracles/best-convex.ts";
import { hindsightIsAffordable } from "../oracles/budget.ts";
import type { Hindsight as Rounds } from "../oracles/hindsight.ts";
import { gatherRows } from "../table/select-rows.ts";
import type { Run } from "./run.ts";
import type { Scorecard } from "./summary.ts";

/** What can be said once all the scored rows of a series, or a pool, are in. */
export interface Hindsight {
  /** No forecast was missing. */
  complete: boolean;
  /** A mean loss, on the values that were scored. */
  bestConvex: number | null;
  /** On the values that were learned from. */
  regret: number | null;
}

/** The given rows in place. The run has checked them. */
function asScored({ table, loss }: Run, rows: Int32Array): Rounds {
  const { experts, outcomes } = table;
  return { values: experts.values, outcomes, rows, experts: experts.names.length, loss };
}

/** A copy of the rows, with the values that were learned from. */
function copyAsLearned(run: Run, { rows, experts, loss, ...scored }: Rounds): Rounds {
  const stride = experts * loss.width;
  const values = gatherRows(scored.values, rows, stride);
  const outcomes = gatherRows(scored.outcomes, rows);
  for (let i = 0; i < rows.length; i++) {
    const forecasts = run.learnedForecasts.get(rows[i]);
    if (forecasts) values.set(forecasts, i * stride);
    outcomes[i] = run.learnedOutcomes.get(rows[i]) ?? outcomes[i];
  }
  return { values, outcomes, rows: rows.map((_, i) => i), experts, loss };
}

/** `a - b`, where two infinite losses are a draw. */
const lead = (a: number, b: number): number => (a === b ? 0 : a - b);

function blendLoss({ loss, forecasts }: Run, rows: Int32Array, { outcomes, rows: places }: Rounds): number {
  const total = new Sum();
  for (let i = 0; i < rows.length; i++)
    total.add(loss.value(forecasts.buffer, rows[i] * loss.width, outcomes[places[i]]));
  return total.value;
}

/** The blend's largest regret to an expert, each over its own rounds. */
function worstRegret(
  run: Run,
  rows: Int32Array,
  { values, outcomes, rows: places, experts: count }: Rounds,
): number {
  const { loss, forecasts } = run;
  const [ours, theirs] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < rows.length; i++) {
    const { activity } = run.read(rows[i]);
    const outcome = outcomes[places[i]];
    const own = loss.value(forecasts.buffer, rows[i] * loss.width, outcome);
    for (let k = 0; k < count; k++) {
      if (activity[k] === 0) continue;
      ours[k] += activity[k] * own;
      theirs[k] += activity[k] * loss.value(values, (places[i] * count + k) * loss.width, outcome);
    }
  }
  return ours.reduce((most, total, k) => Math.max(most, lead(total, theirs[k])), -Infinity);
}

function totalsOf({ scored, experts, baselines }: Omit<Scorecard, "certificate">): PlainTotals {
  const total = (mean: number | null): number => scored * (mean ?? Number.NaN);
  return {
    experts: Float64Array.from(experts, ({ meanLoss }) => total(meanLoss)),
    mean: total(baselines.mean),
  };
}

/** Compares the blend with what could have been chosen in hindsight, over the rows behind `scores`, in the table's order. */
export function hindsight(
  run: Run,
  rows: Int32Array,
  asLearned: boolean,
  scores: Omit<Scorecard, "certificate">,
): Hindsight {
  if (rows.length === 0) return { complete: true, bestConvex: null, regret: 0 };
  const { loss, recipe, learnedForecasts, learnedOutcomes } = run;
  const complete = run.complete || rows.every((row) => run.read(row).complete);
  const changed =
    asLearned &&
    learnedForecasts.size + learnedOutcomes.size > 0 &&
    rows.some((row) => learnedForecasts.has(row) || learnedOutcomes.has(row));
  const scored = asScored(run, rows);
  const learned = changed ? copyAsLearned(run, scored) : scored;
  const affordable = complete && hindsightIsAffordable(rows.length, scored.experts, loss);
  const best = affordable ? solveConvex(scored, totalsOf(scores)) : undefined;
  let regret: number | null = null;
  if (!complete || recipe.plain) regret = worstRegret(run, rows, learned);
  else if (best)
    regret = lead(blendLoss(run, rows, learned), (changed ? solveConvex(learned) : best).totalLoss);
  return { complete, bestConvex: best?.meanLoss ?? null, regret };
}
