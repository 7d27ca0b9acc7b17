import { InputError, Sum } from "@noregret/core";
import type { Loss } from "../losses/loss.ts";
import { solveConvex } from "./best-convex.ts";
import { requireSolvable } from "./budget.ts";
import { checkedHindsight, type Hindsight, type OracleLoss, type OracleTable, scored } from "./hindsight.ts";
import { bfgs } from "./solvers/bfgs.ts";
import { addScaled, dot } from "./solvers/matrix.ts";

/** An expert within this relative distance of the span of the others is taken to be a combination of them. */
const COLLINEAR = 1e-14;

/** The fixed weights, of any sign and sum, with the least loss. */
export interface BestLinear extends OracleLoss {
  weights: number[];
}

/** A blend: its weights, and its forecasts for the rows with an outcome. */
interface Blend {
  weights: Float64Array;
  forecasts: Float64Array;
}

function blendOf({ values, rows, experts, loss: { width } }: Hindsight, weights: Float64Array): Blend {
  const forecasts = new Float64Array(rows.length * width);
  for (let i = 0; i < forecasts.length; i++) {
    const at = rows[Math.floor(i / width)] * experts * width + (i % width);
    for (let k = 0; k < experts; k++) forecasts[i] += weights[k] * values[at + k * width];
  }
  return { weights, forecasts };
}

function lossOf({ outcomes, rows, loss }: Hindsight, forecasts: Float64Array): number {
  const total = new Sum();
  for (let i = 0; i < rows.length; i++) total.add(loss.value(forecasts, i * loss.width, outcomes[rows[i]]));
  return total.value;
}

/** `from` plus the sum of `amounts[j] axes[j]`. */
function moved(from: Blend, axes: Blend[], amounts: ArrayLike<number>): Blend {
  const blend = { weights: from.weights.slice(), forecasts: from.forecasts.slice() };
  axes.forEach((axis, j) => {
    addScaled(blend.weights, amounts[j], axis.weights);
    addScaled(blend.forecasts, amounts[j], axis.forecasts);
  });
  return blend;
}

/** Blends whose forecasts are orthonormal and span the experts': Gram-Schmidt, done twice for accuracy. */
function orthonormalAxes(hindsight: Hindsight): Blend[] {
  const axes: Blend[] = [];
  for (let k = 0; k < hindsight.experts; k++) {
    let blend = blendOf(hindsight, new Float64Array(hindsight.experts).fill(1, k, k + 1));
    const before = Math.sqrt(dot(blend.forecasts, blend.forecasts));
    for (let pass = 0; pass < 2; pass++) {
      const shadows = axes.map((axis) => -dot(axis.forecasts, blend.forecasts));
      blend = moved(blend, axes, shadows);
    }
    const length = Math.sqrt(dot(blend.forecasts, blend.forecasts));
    if (!(length > COLLINEAR * before)) continue;
    axes.push({
      weights: blend.weights.map((weight) => weight / length),
      forecasts: blend.forecasts.map((forecast) => forecast / length),
    });
  }
  return axes;
}

/**
 * Searches under a built-in loss by finding the best convex blend of the points `radius` away along each axis, in
 * both directions. The radius grows until that blend lies well inside them, where convexity makes it the optimum.
 */
function searchAround(hindsight: Hindsight, start: Blend, axes: Blend[], firstRadius: number): Blend {
  const { loss } = hindsight;
  const { width } = loss;
  const experts = 2 * axes.length;
  const outcomes = Float64Array.from(hindsight.rows, (row) => hindsight.outcomes[row]);
  const rows = hindsight.rows.map((_, i) => i);
  const values = new Float64Array(start.forecasts.length * experts);
  let blend = start;
  for (let round = 0, radius = firstRadius; round < 30; round++, radius *= 8) {
    blend.forecasts.forEach((forecast, i) => {
      const at = Math.floor(i / width) * experts * width + (i % width);
      for (let k = 0; k < experts; k++) {
        values[at + k * width] = forecast + (k % 2 ? -radius : radius) * axes[k >> 1].forecasts[i];
      }
    });
    const { weights } = solveConvex({ values, outcomes, rows, experts, loss });
    const shares = axes.map((_, j) => weights[2 * j] - weights[2 * j + 1]);
    const amounts = shares.map((share) => share * radius);
    const next = moved(blend, axes, amounts);
    if (!(lossOf(hindsight, next.forecasts) < lossOf(hindsight, blend.forecasts))) break;
    blend = next;
    if (shares.reduce((total, share) => total + Math.abs(share), 0) < 0.9) break;
  }
  return blend;
}

/** For a loss of the user's own, which may be undefined in places: BFGS along the axes. */
function searchAlong(hindsight: Hindsight, start: Blend, axes: Blend[], radius: number): Blend {
  const { outcomes, rows, loss } = hindsight;
  const slope = new Float64Array(loss.width);
  const slopes = new Float64Array(start.forecasts.length);
  const objective = (amounts: Float64Array, gradient: Float64Array): number => {
    const { forecasts } = moved(start, axes, amounts);
    try {
      rows.forEach((row, i) => {
        loss.slope(forecasts, i * loss.width, outcomes[row], slope);
        slopes.set(slope, i * loss.width);
      });
      gradient.set(axes.map((axis) => dot(axis.forecasts, slopes)));
      return lossOf(hindsight, forecasts);
    } catch (error) {
      if (error instanceof InputError) return Infinity;
      throw error;
    }
  };
  return moved(start, axes, bfgs(objective, new Float64Array(axes.length), radius));
}

/**
 * The best fixed linear blend in hindsight: weights of any sign and sum, without an intercept. It is never
 * worse than `bestConvex`, takes several times as long, and holds three copies of the forecasts. Log loss is
 * refused, since such a blend need not be a probability.
 */
export function bestLinear(table: OracleTable, loss: Loss): BestLinear {
  if (loss.form?.kind === "log") {
    throw new InputError("A linear blend need not be a probability, so it has no log loss. Use bestConvex.");
  }
  const hindsight = checkedHindsight(table, loss);
  requireSolvable(hindsight);
  const convex = solveConvex(hindsight);
  const start = blendOf(hindsight, Float64Array.from(convex.weights));
  const axes = orthonormalAxes(hindsight);
  const { width } = loss;
  const errors = start.forecasts.map((forecast, i) => {
    const outcome = hindsight.outcomes[hindsight.rows[Math.floor(i / width)]];
    return forecast - (loss.form?.kind === "brier" && width > 1 ? Number(outcome === i % width) : outcome);
  });
  const radius = Math.sqrt(dot(errors, errors) * axes.length);
  let found = start;
  if (!loss.form) found = searchAlong(hindsight, start, axes, radius || 1);
  else if (radius > 0) found = searchAround(hindsight, start, axes, 2 * radius);
  const totalLoss = lossOf(hindsight, blendOf(hindsight, found.weights).forecasts);
  if (totalLoss < convex.totalLoss)
    return { ...scored(hindsight, totalLoss), weights: Array.from(found.weights) };
  return { ...scored(hindsight, convex.totalLoss), weights: convex.weights };
}
