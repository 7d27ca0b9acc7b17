/**
 * The sum of `a_k b_k` over the length of `a`, with `b` read from `at` on. Even and odd terms are summed apart, as
 * the kernels do, so that a fused loop gives the same bits.
 */
export function dot(a: Float64Array, b: Float64Array, at = 0): number {
  let even = 0;
  let odd = 0;
  let k = 0;
  for (; k + 1 < a.length; k += 2) {
    even += a[k] * b[at + k];
    odd += a[k + 1] * b[at + k + 1];
  }
  return (k < a.length ? even + a[k] * b[at + k] : even) + odd;
}

/** The sum of a vector, in the order of {@link dot}. */
export function total(values: Float64Array): number {
  let even = 0;
  let odd = 0;
  let k = 0;
  for (; k + 1 < values.length; k += 2) {
    even += values[k];
    odd += values[k + 1];
  }
  return (k < values.length ? even + values[k] : even) + odd;
}

export function largest(values: Float64Array): number {
  let most = -Infinity;
  for (let k = 0; k < values.length; k++) most = Math.max(most, values[k]);
  return most;
}

/** The largest entry minus the smallest. */
export function spreadOf(values: Float64Array): number {
  let least = Infinity;
  for (let k = 0; k < values.length; k++) least = Math.min(least, values[k]);
  return largest(values) - least;
}

/** The drift of a round: its mean regret under the current scores. It can exceed 0 only under delay. */
export function driftOf(scores: Float64Array, regrets: Float64Array): number {
  return dot(scores, regrets) / total(scores);
}

export function rescale(values: Float64Array, factor: number): void {
  for (let k = 0; k < values.length; k++) values[k] *= factor;
}

export function addTo(totals: Float64Array, values: Float64Array): void {
  for (let k = 0; k < totals.length; k++) totals[k] += values[k];
}
