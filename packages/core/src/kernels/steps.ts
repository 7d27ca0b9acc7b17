import { enter, leave, slotFor, type Vector, wasm } from "./heap.ts";

// The arithmetic of one round of a learner. Vectors that go together must be equally long: that is not checked.

const {
  addOuter: addOuterKernel,
  addRelative: relativeKernel,
  bernsteinStep: bernsteinKernel,
  correct: correctKernel,
  exponentialStep: exponentialKernel,
  fitCorrection: fitKernel,
  meritScores: meritKernel,
  polynomialStep: polynomialKernel,
} = wasm;

/**
 * With B the larger of `largest` and every x^2: `totals += x`, `squares += x^2`, and `scores = rate * max(totals, 0)`
 * at `rate = prior/(B + squares)`. Results: B, and `sum rate * (x^2 + 2 x max(totals before, 0))`.
 */
export function polynomialStep(
  scores: Vector,
  totals: Vector,
  squares: Vector,
  prior: Vector,
  x: Vector,
  largest: number,
): void {
  const n = x.length;
  const a = scores.address ?? slotFor(0, n);
  const b = enter(totals, 1, n);
  const c = enter(squares, 2, n);
  polynomialKernel(a, b, c, enter(prior, 3, n), enter(x, 4, n), 8 * n, largest);
  leave(scores, a, n);
  leave(totals, b, n);
  leave(squares, c, n);
}

/**
 * `squares += x^2` and, at `rate = 1/sqrt(2.2 squares)`, `totals += x - rate x^2`, `factor = prior * rate` and
 * `exponent = totals * rate`; where `squares` is 0 the last two are 0 and -Infinity. Unless it is 0 everywhere,
 * `scores` becomes `factor * exp(exponent)`, scaled to the prior mass of the entries where it is not.
 */
export function bernsteinStep(
  scores: Vector,
  factor: Vector,
  exponent: Vector,
  totals: Vector,
  squares: Vector,
  prior: Vector,
  x: Vector,
): void {
  const n = x.length;
  const a = enter(scores, 0, n);
  const b = factor.address ?? slotFor(1, n);
  const c = exponent.address ?? slotFor(2, n);
  const d = enter(totals, 3, n);
  const e = enter(squares, 4, n);
  bernsteinKernel(a, b, c, d, e, enter(prior, 5, n), enter(x, 6, n), 8 * n);
  leave(scores, a, n);
  leave(factor, b, n);
  leave(exponent, c, n);
  leave(totals, d, n);
  leave(squares, e, n);
}

/**
 * With s the spread of x: `potential` gains the mean of x under the scores, if that is above 0, and `eta s^2/8`;
 * `tuning += s^2`; `totals += x`; and `scores` becomes the softmax of the totals, if the rate is finite.
 * A `scale` above 0 tunes the rate: s replaces `eta s^2/8` where it is less, and eta becomes `scale/sqrt(tuning)`.
 * Results: eta, tuning and potential.
 */
export function exponentialStep(
  scores: Vector,
  totals: Vector,
  prior: Vector,
  x: Vector,
  scale: number,
  { eta, tuning, potential }: Record<"eta" | "tuning" | "potential", number>,
): void {
  const n = x.length;
  const a = enter(scores, 0, n);
  const b = enter(totals, 1, n);
  exponentialKernel(a, b, enter(prior, 2, n), enter(x, 3, n), 8 * n, scale, eta, tuning, potential);
  leave(scores, a, n);
  leave(totals, b, n);
}

/** `scores = prior * ((rounds + 3)/(relative + 3))^power`, for a whole power. */
export function meritScores(
  scores: Vector,
  relative: Vector,
  rounds: Vector,
  prior: Vector,
  power: number,
): void {
  const n = scores.length;
  const target = scores.address ?? slotFor(0, n);
  meritKernel(target, enter(relative, 1, n), enter(rounds, 2, n), enter(prior, 3, n), 8 * n, power);
  leave(scores, target, n);
}

/** Unless the mean loss under `activity` is 0: `relative += activity * losses/mean` and `rounds += activity`. */
export function addRelative(
  relative: Vector,
  rounds: Vector,
  ones: Vector,
  activity: Vector,
  losses: Vector,
): void {
  const n = losses.length;
  const a = enter(relative, 0, n);
  const b = enter(rounds, 1, n);
  relativeKernel(a, b, enter(ones, 2, n), enter(activity, 3, n), enter(losses, 4, n), 8 * n);
  leave(relative, a, n);
  leave(rounds, b, n);
}

/**
 * Adds one weighted observation to the normal equations of a regression. `x` holds `rows` regressors and then
 * the target; `matrix` has rows as long as `x`, an even number, and only its upper triangle has a meaning.
 */
export function addOuter(matrix: Vector, x: Vector, rows: number, weight: number): void {
  const size = rows * x.length;
  const target = enter(matrix, 0, size);
  addOuterKernel(target, enter(x, 1, x.length), rows, 8 * x.length, weight, 1);
  leave(matrix, target, size);
}

/**
 * Solves such equations for an intercept and `used` other regressors, at most 21, with a ridge worth `penalty` of
 * the `rows` observations: `rowWeight/rows` for the intercept, and the mean square of the regressors for the others.
 */
export function fitCorrection(
  coefficients: Vector,
  matrix: Vector,
  penalty: number,
  { used, rows, rowWeight }: Record<"used" | "rows" | "rowWeight", number>,
): void {
  const n = coefficients.length;
  const target = enter(coefficients, 0, n);
  fitKernel(target, slotFor(1, n), enter(matrix, 2, (used + 1) * n), used, 8 * n, penalty, rows, rowWeight);
  leave(coefficients, target, n);
}

/**
 * `regressors[slot] = activity * (x - mean)`, with `x` from `at` on, wherever the slot is above 0.
 * Result: `mean` plus the first `used + 1` regressors times their coefficients.
 */
export function correct(
  regressors: Vector,
  coefficients: Vector,
  slots: Vector,
  activity: Vector,
  x: Vector,
  at: number,
  used: number,
  mean: number,
): void {
  const n = slots.length;
  const a = enter(regressors, 0, used + 1);
  const b = enter(coefficients, 1, used + 1);
  correctKernel(a, b, enter(slots, 2, n), enter(activity, 3, n), enter(x, 4, n, at), 8 * n, used, mean);
  leave(regressors, a, used + 1);
}
