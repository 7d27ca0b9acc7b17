import { argmax, argmin } from "../hindsight.ts";
import { minimiseQuadratic } from "./active-set.ts";
import { addScaled, dot, Gram, toSimplex } from "./matrix.ts";
import type { ErrorTerms, Solution, Terms } from "./terms.ts";

const TOLERANCE = 1e-12;
const MAX_STEPS = 100;
const MOST_CANCELLING = 1000;

/** A smooth convex function on `u >= 0` whose minimiser is a multiple of the best weights. */
interface Smooth {
  /** The value at `u`, with the gradient written out. */
  evaluate(u: Float64Array, gradient: Float64Array): number;
  hessian(u: Float64Array): Float64Array;
  /** Whether the point last evaluated is proven good enough. */
  done(): boolean;
}

/** Takes damped Newton steps, each solved exactly under `u >= 0`, until the result is proven or stops improving. */
function descend(smooth: Smooth, start: Float64Array): Float64Array {
  let u = start;
  let gradient = new Float64Array(u.length);
  let value = smooth.evaluate(u, gradient);
  let next = new Float64Array(u.length);
  for (let step = 0, idle = 0; step < MAX_STEPS && idle < 2 && !smooth.done(); step++) {
    const trial = minimiseQuadratic(smooth.hessian(u), gradient, u);
    // Near the minimum the value changes only by rounding, but the gradient still improves the lower bound.
    const noise = 1e-13 * Math.abs(value);
    let reached = smooth.evaluate(trial, next);
    for (let halvings = 0; !(reached <= value + noise); halvings++) {
      if (halvings === 30) return u;
      for (let k = 0; k < u.length; k++) trial[k] = (trial[k] + u[k]) / 2;
      reached = smooth.evaluate(trial, next);
    }
    idle = reached < value - noise ? 0 : idle + 1;
    [u, value, gradient, next] = [trial, reached, next, gradient];
  }
  return u;
}

/** Half of `u'Cu`, with its gradient written out. */
function halfForm(matrix: Float64Array, u: Float64Array, gradient: Float64Array): number {
  for (let k = 0; k < u.length; k++) gradient[k] = dot(matrix.subarray(k * u.length, (k + 1) * u.length), u);
  return dot(gradient, u) / 2;
}

/** Bounds the sum of the absolute terms in any entry of `Cu`. The rounding error of `Cu` is in proportion to it. */
function largestTerm(matrix: Float64Array, u: Float64Array): number {
  const roots = u.map((_, k) => Math.sqrt(matrix[k * u.length + k]));
  return roots[argmax(roots)] * dot(roots, u);
}

/**
 * Minimises a sum of expectile terms over the simplex, from the expert `first` whose loss is `scale`.
 * The loss is homogeneous, so a penalty `scale (sum u - 1)^2` stands in exactly for the constraint.
 */
export function minimiseSquares(
  terms: ErrorTerms,
  first: number,
  scale: number,
  symmetric: boolean,
): Solution {
  const { count, size } = terms;
  const a = new Float64Array(size);
  const gram = new Gram(size);
  const start = new Float64Array(size).fill(1, first, first + 1);
  let hessian: Float64Array | undefined;
  let [lower, upper] = [0, scale];
  const curvature = (u: Float64Array): Float64Array => {
    gram.clear();
    if (symmetric) gram.addTerms(terms);
    for (let i = 0; !symmetric && i < count; i++) {
      const level = terms.load(i, a);
      gram.add(a, Math.sqrt(2 * (dot(a, u) > 0 ? 1 - level : level)));
    }
    return gram.finish();
  };
  const atStart = curvature(start).slice();
  const lossAt = (u: Float64Array, gradient: Float64Array): number => {
    // The loss is half of u'Cu, for the curvature C at u. That saves reading the table, unless digits cancel.
    if (u === start || symmetric) {
      const loss = halfForm(atStart, u, gradient);
      if (u === start || largestTerm(atStart, u) <= MOST_CANCELLING * loss) return loss;
    }
    let loss = 0;
    gradient.fill(0);
    for (let i = 0; i < count; i++) {
      const level = terms.load(i, a);
      const error = dot(a, u);
      const priced = error * (error > 0 ? 1 - level : level);
      loss += priced * error;
      addScaled(gradient, 2 * priced, a);
    }
    return loss;
  };
  const smooth: Smooth = {
    evaluate(u, gradient) {
      const loss = lossAt(u, gradient);
      // The root of the loss is convex and homogeneous, so it lies above its tangent plane through 0.
      const least = gradient[argmin(gradient)];
      if (least > 0 && loss > 0) lower = Math.max(lower, (least / 2) * (least / 2 / loss));
      const mass = u.reduce((total, entry) => total + entry);
      upper = loss / (mass * mass);
      for (let k = 0; k < size; k++) gradient[k] += 2 * scale * (mass - 1);
      return loss + scale * (mass - 1) ** 2;
    },
    hessian(u) {
      if (hessian && symmetric) return hessian;
      if (u !== start) curvature(u);
      gram.add(a.fill(1), Math.sqrt(2 * scale));
      hessian = gram.finish();
      return hessian;
    },
    done: () => upper - lower <= TOLERANCE * upper || upper <= 1e-30 * scale,
  };
  const weights = toSimplex(descend(smooth, start).slice());
  // The gradient for an expert with huge errors is mostly rounding noise, which spoils the lower bound. At a slightly
  // larger weight it is positive, so evaluating there tightens the bound.
  if (!smooth.done()) {
    const past = weights.map((weight) => (weight < 1e-4 ? weight * (1 + 1e-9) : weight));
    smooth.evaluate(past, new Float64Array(size));
  }
  return { weights, lower };
}

/**
 * Minimises `-sum ln(a . w)` over the simplex, where each `a` has largest entry 1. A price of `count` on each
 * unit of weight stands in exactly for the constraint.
 */
export function minimiseLogs(terms: Terms): Solution {
  const { count, size } = terms;
  const a = new Float64Array(size);
  const gram = new Gram(size);
  let [lower, upper] = [0, Infinity];
  const smooth: Smooth = {
    evaluate(u, gradient) {
      let loss = 0;
      gradient.fill(0);
      for (let i = 0; i < count; i++) {
        terms.load(i, a);
        const likelihood = dot(a, u);
        // The optimum gives every row at least 1/count, and Newton's method climbs back slowly from far less.
        if (likelihood * count * size < 1e-6) return Infinity;
        loss -= Math.log(likelihood);
        addScaled(gradient, -1 / likelihood, a);
      }
      // Jensen's inequality, as in Cover's bound for the log-optimal portfolio.
      lower = Math.max(lower, loss - count * Math.log(-gradient[argmin(gradient)] / count));
      const mass = u.reduce((total, entry) => total + entry);
      upper = loss + count * Math.log(mass);
      for (let k = 0; k < size; k++) gradient[k] += count;
      return loss + count * mass;
    },
    hessian(u) {
      gram.clear();
      for (let i = 0; i < count; i++) {
        terms.load(i, a);
        gram.add(a, 1 / dot(a, u));
      }
      const hessian = gram.finish();
      // An expert who is always wrong has no curvature at all.
      for (let k = 0; k < size; k++) hessian[k * size + k] += 1e-12 * count;
      return hessian;
    },
    done: () => upper - lower <= TOLERANCE * upper,
  };
  const weights = toSimplex(descend(smooth, new Float64Array(size).fill(1 / size)));
  return { weights, lower };
}
