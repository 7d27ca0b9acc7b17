import { CHUNK, copyIn, enter, heap, leave, slotFor, type Vector, wasm } from "./heap.ts";

// Vectors that go together must be as long as the first: that is not checked.

const {
  absoluteSum: absoluteSumKernel,
  addScaled: addScaledKernel,
  clamp: clampKernel,
  middles: middlesKernel,
  moments: momentsKernel,
  rescale: rescaleKernel,
  scaledGaps: gapsKernel,
  softmax: softmaxKernel,
  weightedMean: meanKernel,
} = wasm;

/** The numbers that the last kernel found. Each call overwrites them. */
export const results: Float64Array = heap.subarray(0, 4);

/** `sum |x|`, for a vector of any length. NaN if it holds one. */
export function absoluteSum(x: Float64Array): number {
  let total = 0;
  for (let at = 0; at < x.length; at += CHUNK) {
    const length = Math.min(CHUNK, x.length - at);
    absoluteSumKernel(copyIn(x, 0, at, length), 8 * length);
    total += results[0];
  }
  return total;
}

/** Result: the nearest number to `value` within the range of the entries of `x`, from `at` on, that are active. */
export function clamp(activity: Vector, x: Vector, at: number, value: number): void {
  const n = activity.length;
  clampKernel(enter(activity, 0, n), enter(x, 1, n, at), 8 * n, value);
}

/**
 * Results: the mean of `x` from `at` on, weighted by score times activity and clamped against rounding; and the sum
 * of those weights, without which the mean has no meaning.
 */
export function weightedMean(scores: Vector, activity: Vector, x: Vector, at: number): void {
  const n = activity.length;
  meanKernel(enter(scores, 0, n), enter(activity, 1, n), enter(x, 2, n, at), 8 * n);
}

/** `activity * slope * (centre - x)`, with `x` from `at` on: written to `out`, or added to it with `keep`. */
export function scaledGaps(
  out: Vector,
  activity: Vector,
  x: Vector,
  at: number,
  slope: number,
  centre: number,
  keep: boolean,
): void {
  const n = activity.length;
  const target = enter(out, 0, n);
  gapsKernel(target, enter(activity, 1, n), enter(x, 2, n, at), 8 * n, slope, centre, keep ? 1 : 0);
  leave(out, target, n);
}

/** `y += factor * x`. */
export function addScaled(y: Vector, x: Vector, factor: number): void {
  const n = y.length;
  const target = enter(y, 0, n);
  addScaledKernel(target, enter(x, 1, n), 8 * n, factor);
  leave(y, target, n);
}

/** `x *= factor`. */
export function rescale(x: Vector, factor: number): void {
  const target = enter(x, 0, x.length);
  rescaleKernel(target, 8 * x.length, factor);
  leave(x, target, x.length);
}

/** Results: the mean of `x` under the weights, and its largest entry minus its smallest. */
export function moments(weights: Vector, x: Vector): void {
  const n = x.length;
  momentsKernel(enter(weights, 0, n), enter(x, 1, n), 8 * n);
}

/**
 * `scores = prior * exp(rate * (values - top))` for a finite rate above 0, where top is the largest value and is
 * finite. An exponential below 1e-307 is taken as 0. Results: top, and the sum of the scores.
 */
export function softmax(scores: Vector, prior: Vector, values: Vector, rate: number): void {
  const n = scores.length;
  const target = scores.address ?? slotFor(0, n);
  softmaxKernel(target, enter(prior, 1, n), enter(values, 2, n), 8 * n, rate);
  leave(scores, target, n);
}

/** Results: the lower and the upper middle value of the active entries of `x` from `at` on, the least and the largest. */
export function middles(activity: Vector, x: Vector, at: number): void {
  const n = activity.length;
  middlesKernel(slotFor(0, n), enter(activity, 1, n), enter(x, 2, n, at), 8 * n);
}
