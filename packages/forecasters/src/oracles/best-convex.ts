import { uniform } from "@noregret/core";
import type { Loss } from "../losses/loss.ts";
import { requireSolvable } from "./budget.ts";
import {
  argmin,
  blendLoss,
  checkedHindsight,
  expertLosses,
  type Hindsight,
  type OracleLoss,
  type OracleTable,
} from "./hindsight.ts";
import { minimiseAnyConvex, temperedWeights } from "./solvers/any-convex.ts";
import { minimisePinballs } from "./solvers/interior-point.ts";
import { toSimplex } from "./solvers/matrix.ts";
import { minimiseLogs, minimiseSquares } from "./solvers/newton.ts";
import { ErrorTerms, likelihoodTerms, type Solution } from "./solvers/terms.ts";

/** The fixed weights with the least loss. */
export interface BestConvex extends OracleLoss {
  /** One for each expert: none below 0, and summing to 1. */
  weights: number[];
  /** No convex weights lose less than `totalLoss - gap`. Proven by duality, up to the rounding of the sums. */
  gap: number;
}

function vertex(size: number, expert: number): Float64Array {
  return new Float64Array(size).fill(1, expert, expert + 1);
}

/** Solves for log loss. The solver divides each row by its best probability, whose loss is added back to the bound. */
function solveLog(hindsight: Hindsight): Solution {
  const { values, outcomes, rows, experts, loss } = hindsight;
  const { weights, lower } = minimiseLogs(likelihoodTerms(hindsight));
  let floor = 0;
  for (const row of rows) {
    let least = Infinity;
    for (let k = 0; k < experts; k++) {
      least = Math.min(least, loss.value(values, (row * experts + k) * loss.width, outcomes[row]));
    }
    floor += least;
  }
  return { weights, lower: floor + lower };
}

function solve(hindsight: Hindsight, totals: Float64Array, first: number): Solution {
  const { form } = hindsight.loss;
  const least = totals[first];
  if (totals.length === 1 || (form && least === 0)) {
    return { weights: vertex(totals.length, first), lower: least };
  }
  if (!form) return minimiseAnyConvex(hindsight, temperedWeights(hindsight, first));
  if (form.kind === "log") return solveLog(hindsight);
  const terms = new ErrorTerms(hindsight, form);
  if (form.kind === "square" || form.kind === "brier" || form.kind === "expectile") {
    return minimiseSquares(terms, first, least, form.kind !== "expectile");
  }
  return minimisePinballs(terms, toSimplex(totals.map((total) => least / total)));
}

/** The total losses of each expert and of the plain mean, up to the rounding of a plain sum. */
export interface BaselineLosses {
  experts: Float64Array;
  mean: number;
}

/** {@link bestConvex} on a table that is already checked. Totals that are `known` save passes over it. */
export function solveConvex(hindsight: Hindsight, known?: BaselineLosses): BestConvex {
  const totals = known?.experts ?? expertLosses(hindsight);
  const first = argmin(totals);
  const solution = solve(hindsight, totals, first);
  let weights = solution.weights;
  let totalLoss = blendLoss(hindsight, weights);
  // Interior-point methods leave tiny weights that should be 0, and rounding may leave the mean or the best expert just
  // ahead of the solution. Those candidates are therefore tried too.
  const swept = toSimplex(weights.map((weight) => (weight < 1e-8 ? 0 : weight)));
  const isBehind = (total = Number.NaN): boolean => total > (1 + 1e-6) * Math.abs(totalLoss);
  const rivals = isBehind(known?.mean) ? [] : [uniform(totals.length)];
  if (!isBehind(totals[first])) rivals.push(vertex(totals.length, first));
  if (swept.some((weight, k) => weight === 0 && solution.weights[k] > 0)) rivals.unshift(swept);
  for (const rival of rivals) {
    const total = blendLoss(hindsight, rival);
    if (total <= totalLoss && total < Infinity) [weights, totalLoss] = [rival, total];
  }
  const gap = totalLoss > solution.lower ? totalLoss - solution.lower : 0;
  return { totalLoss, meanLoss: totalLoss / hindsight.rows.length, weights: Array.from(weights), gap };
}

/**
 * The best fixed convex blend in hindsight. It is never worse than the best expert or the plain mean.
 *
 * For n numbers a forecaster and N experts the work is about `n N^2 + N^3`: once for square and Brier loss,
 * some ten times for expectile and log loss, and some thirty times for the losses with a kink. A loss of your
 * own is evaluated on all rows some hundred times for each expert. Memory is a few `N^2`, and for the losses
 * with a kink `6 n`. Accuracy is about 1e-10 relative. It falls, as `gap` then shows, where the best blend rests
 * on errors that cancel to 8 digits or more.
 *
 * @example
 * const table = forecastTable({ experts: { low: [0, 1], high: [4, 5] }, outcomes: [1, 2] });
 * bestConvex(table, square).weights; // [0.75, 0.25]
 */
export function bestConvex(table: OracleTable, loss: Loss): BestConvex {
  const hindsight = checkedHindsight(table, loss);
  requireSolvable(hindsight);
  return solveConvex(hindsight);
}
