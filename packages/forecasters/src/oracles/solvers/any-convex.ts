import { Sum } from "@noregret/core";
import { argmax, argmin, blendRow, type Hindsight } from "../hindsight.ts";
import { bfgs } from "./bfgs.ts";
import { minimisePinballs } from "./interior-point.ts";
import { toSimplex } from "./matrix.ts";
import type { Solution, Terms } from "./terms.ts";

const TOLERANCE = 1e-8;

/** The loss of `weights`, and the change along its tangent plane from there to each vertex of the simplex. */
function tangent(hindsight: Hindsight, weights: Float64Array): { value: number; plane: Float64Array } {
  const { values, outcomes, rows, experts, loss } = hindsight;
  const { width } = loss;
  const [blend, slope] = [new Float64Array(width), new Float64Array(width)];
  const plane = new Float64Array(experts);
  const anchor = argmax(weights);
  const total = new Sum();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    blendRow(hindsight, row, weights, anchor, blend);
    total.add(loss.value(blend, 0, outcomes[row]));
    loss.slope(blend, 0, outcomes[row], slope);
    for (let d = 0; d < width; d++) {
      const at = row * experts * width + d;
      for (let k = 0; k < experts; k++) plane[k] += slope[d] * (values[at + k * width] - blend[d]);
    }
  }
  return { value: total.value, plane };
}

/** Starting weights that are equal, except that experts unusually far from expert `first` get less in proportion. */
export function temperedWeights({ values, rows, experts, loss }: Hindsight, first: number): Float64Array {
  const { width } = loss;
  const distances = new Float64Array(experts);
  for (let i = 0; i < rows.length; i++) {
    for (let d = 0; d < width; d++) {
      const at = rows[i] * experts * width + d;
      const base = values[at + first * width];
      for (let k = 0; k < experts; k++) distances[k] += Math.abs(values[at + k * width] - base);
    }
  }
  const apart = distances.filter((distance) => distance > 0).sort();
  const usual = apart.length > 0 ? apart[(apart.length - 1) >> 1] : 1;
  return toSimplex(distances.map((distance) => usual / Math.max(distance, usual)));
}

/**
 * Minimises a convex loss known only by its values and subgradients, which are asked for only at convex blends.
 * BFGS finds the minimum. Then cutting planes prove it, or else point to where it may yet be lower.
 */
export function minimiseAnyConvex(hindsight: Hindsight, start: Float64Array): Solution {
  const size = start.length;
  const planes: Float64Array[] = [];
  let [weights, least, lower] = [start, Infinity, -Infinity];
  const probe = (at: Float64Array): ReturnType<typeof tangent> => {
    const { value, plane } = tangent(hindsight, at);
    if (value < least) [weights, least] = [at, value];
    lower = Math.max(lower, value + plane[argmin(plane)]);
    planes.push(plane.map((rise) => value + rise));
    if (planes.length > 10 * size + 100) planes.shift();
    return { value, plane };
  };

  // Writing the weights as normalised squares removes the constraints, and adds no false local minimum.
  const objective = (roots: Float64Array, gradient: Float64Array): number => {
    const masses = roots.map((root, k) => root * root * start[k]);
    const mass = masses.reduce((total, entry) => total + entry);
    if (!(mass > 0 && mass < Infinity)) return Infinity;
    const { value, plane } = probe(toSimplex(masses));
    for (let k = 0; k < size; k++) gradient[k] = (2 * roots[k] * start[k] * plane[k]) / mass;
    return value;
  };
  bfgs(objective, new Float64Array(size).fill(1), 0.5);

  const rounds = Math.min(10 * size + 50, Math.ceil(1e7 / size ** 3));
  for (let round = 0; round < rounds && least - lower > TOLERANCE * Math.abs(least); round++) {
    const level = least - (TOLERANCE / 2) * Math.abs(least);
    const excesses: Terms = {
      count: planes.length,
      size,
      load(term, a) {
        for (let k = 0; k < size; k++) a[k] = planes[term][k] - level;
        return 0;
      },
    };
    const solution = minimisePinballs(excesses, start);
    // If all weights leave some plane above the level, the loss is above it everywhere.
    if (solution.lower > 0) lower = Math.max(lower, level);
    else probe(solution.weights);
  }
  return { weights, lower };
}
