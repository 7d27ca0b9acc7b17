import { uniform } from "@noregret/core";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import { solveConvex } from "../oracles/best-convex.ts";
import { hindsightIsAffordable } from "../oracles/budget.ts";
import { argmax, blendLoss, blendRow, checkedHindsight, type Hindsight } from "../oracles/hindsight.ts";
import { RowError } from "../table/row-error.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable } from "../table/table.ts";
import { gradientBound, type ValueRange } from "./gradient-bound.ts";
import { type BatchMethod, type BatchProblem, onlineToBatch } from "./online-to-batch.ts";
import { tame } from "./tame.ts";

export interface FitOptions {
  /** Default `iid`. */
  method?: BatchMethod;
  loss?: string | Loss;
  /** Fixed before the data were seen. It sets the rate, and with it comes the bound. */
  range?: ValueRange;
  onProgress?(done: number, total: number): void;
}

/** One fixed set of weights, as plain data. */
export interface FitResult {
  method: BatchMethod;
  loss: string;
  /** By expert name. */
  weights: Record<string, number>;
  /** As from `onlineToBatch`. Null without a range. */
  excessRiskBound: number | null;
  range: ValueRange | null;
  eta: number | null;
  /** All rows, and those with an outcome. */
  rounds: number;
  scored: number;
  /** T: rows that share a time make one observation, whose loss is their mean. */
  observations: number;
  /** Mean losses on the rows that were fitted, and so no estimate of later ones. */
  meanLoss: number;
  baselines: { mean: number; bestConvex: number | null };
}

/** Throws at a value outside the range. Rows without an outcome count too, as the bound covers future data. */
function requireWithin({ experts, outcomes }: ForecastTable, loss: Loss, [low, high]: ValueRange): void {
  const outside = (value: number): boolean => value < low || value > high;
  const problem = (value: number): string =>
    `${value} is outside the range ${low},${high}. The bound needs a range that no value can leave: widen it, or give none.`;
  const row = scoresProbabilities(loss) ? -1 : outcomes.findIndex(outside);
  if (row >= 0) throw new RowError(problem(outcomes[row]), row);
  const at = experts.values.findIndex(outside);
  if (at < 0) return;
  const [cell, count] = [Math.floor(at / loss.width), experts.names.length];
  throw new RowError(problem(experts.values[at]), Math.floor(cell / count), experts.names[cell % count]);
}

/** Puts `rows` in time order, and returns where each time starts among them, with their count at the end. */
function groupByTime(rows: Int32Array, times: Float64Array | undefined): number[] {
  if (times) rows.sort((a, b) => times[a] - times[b] || a - b);
  const starts = [0];
  for (let i = 1; i < rows.length; i++) if (!times || times[rows[i]] !== times[rows[i - 1]]) starts.push(i);
  starts.push(rows.length);
  return starts;
}

/** Makes the subgradient function. `caution` is the share of equal weights mixed in, to keep probabilities off 0. */
function subgradients(hindsight: Hindsight, starts: number[], caution: number): BatchProblem["subgradient"] {
  const { values, outcomes, rows, experts, loss } = hindsight;
  const { width } = loss;
  const [blend, slope, mixed] = [new Float64Array(width), new Float64Array(width), new Float64Array(experts)];
  return (round, weights, gradient) => {
    for (let k = 0; k < experts; k++) {
      mixed[k] = (1 - caution) * weights[k] + caution / experts;
      gradient[k] = 0;
    }
    const anchor = argmax(mixed);
    for (let i = starts[round]; i < starts[round + 1]; i++) {
      blendRow(hindsight, rows[i], mixed, anchor, blend);
      loss.slope(blend, 0, outcomes[rows[i]], slope);
      for (let d = 0; d < width; d++) {
        const share = slope[d] / (starts[round + 1] - starts[round]);
        // An outcome that every expert ruled out says nothing about which of them to prefer.
        if (!Number.isFinite(share)) continue;
        const at = rows[i] * experts * width + d;
        for (let k = 0; k < experts; k++) gradient[k] += share * (values[at + k * width] - blend[d]);
      }
    }
  };
}

/**
 * One fixed set of convex weights for a table, by {@link onlineToBatch} on its rows in time order. Rows without
 * an outcome are left out, and a missing forecast is an error. Without a range the weights do not depend on the
 * unit or the level of the data.
 *
 * @example
 * fit(table, { method: "stationary", range: [-20, 45] }).excessRiskBound;
 */
export function fit(given: ForecastTable, options: FitOptions = {}): FitResult {
  const { method = "iid", range, onProgress } = options;
  const loss = resolveLoss(options.loss, given.target);
  const bound = range && gradientBound(loss, range);
  const hindsight = checkedHindsight(sortQuantiles(given).table, loss);
  if (range) requireWithin(given, loss, range);
  const { rows, experts } = hindsight;
  const starts = groupByTime(rows, given.time?.values);
  const observations = starts.length - 1;
  const caution = loss.form?.kind === "log" && !range ? 1 / observations : 0;
  const subgradient = subgradients(hindsight, starts, caution);
  // `tame` looks at the whole sample, which the theorem forbids, so it is used only where no bound is claimed.
  const tamed = range ? undefined : tame(hindsight, subgradient);
  const batch = onlineToBatch({
    method,
    rounds: observations,
    experts,
    subgradient: tamed?.subgradient ?? subgradient,
    gradientBound: bound,
    cost: (rows.length * experts * loss.width) / observations,
    onProgress,
  });
  const weights = tamed?.restore(batch.weights) ?? Float64Array.from(batch.weights);
  const best = hindsightIsAffordable(rows.length, experts, loss) ? solveConvex(hindsight) : null;
  return {
    method,
    loss: loss.name,
    weights: Object.fromEntries(given.experts.names.map((name, k) => [name, weights[k]])),
    excessRiskBound: batch.excessRiskBound,
    range: range ?? null,
    eta: batch.eta,
    rounds: given.outcomes.length,
    scored: rows.length,
    observations,
    meanLoss: blendLoss(hindsight, weights) / rows.length,
    baselines: {
      mean: blendLoss(hindsight, uniform(experts)) / rows.length,
      bestConvex: best?.meanLoss ?? null,
    },
  };
}
