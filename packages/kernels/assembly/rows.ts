import { add, both, div, get, getTwice, larger, maxOf, minOf, mul, put, smaller, sub, sumOf } from "./lanes";

// A chunk of rows is laid out by src/square-loss.ts: a column for each number about a row, then the forecasts.
// A row is named by the address of its outcome, so that the rest are at fixed distances from it.
// `size` is the length in bytes of a vector with an entry for each expert.
const COLUMN: usize = 8 * 256;
export const BLEND: usize = COLUMN;
/** In the first row of a block, the number of its rows. In the others, 0. */
const BLOCK_SIZE: usize = 2 * COLUMN;
export const LOW: usize = 3 * COLUMN;
export const HIGH: usize = 4 * COLUMN;
export const SLOPE: usize = 5 * COLUMN;
export const FORECASTS: usize = 6 * COLUMN;

/** The address of the sums to which each blend adds its weights, or 0 if they are not wanted. */
let weightSums: usize = 0;

export function sumWeightsAt(address: usize): void {
  weightSums = address;
}

function addWeights(scores: usize, mass: v128, size: usize): void {
  for (let i: usize = 0; i < size; i += 16) {
    const odd = i + 8 === size;
    put(weightSums + i, add(get(weightSums + i, odd), div(get(scores + i, odd), mass)), odd);
  }
}

/** Issues `value`, clamped to the range of the row, as its blend. */
function issue(row: usize, value: f64): f64 {
  const clamped = smaller(v128.load64_splat(row + HIGH), larger(v128.load64_splat(row + LOW), both(value)));
  v128.store64_lane(row + BLEND, clamped, 0);
  return f64x2.extract_lane(clamped, 0);
}

/** Issues the row's mean weighted by the scores, or by the prior if every score is 0. */
function blend(row: usize, scores: usize, prior: usize, x: usize, size: usize): f64 {
  let total = both(0);
  let mass = both(0);
  let i: usize = 0;
  for (; i + 32 <= size; i += 32) {
    const a = v128.load(scores + i);
    const b = v128.load(scores + i, 16);
    total = add(add(total, mul(a, v128.load(x + i))), mul(b, v128.load(x + i, 16)));
    mass = add(add(mass, a), b);
  }
  for (; i < size; i += 16) {
    const score = get(scores + i, i + 8 === size);
    total = add(total, mul(score, get(x + i, i + 8 === size)));
    mass = add(mass, score);
  }
  if (sumOf(mass) === 0) return blend(row, prior, prior, x, size);
  if (weightSums !== 0) addWeights(scores, both(sumOf(mass)), size);
  return inline.always(issue(row, sumOf(total) / sumOf(mass)));
}

/** The row's blend. The first row of a block issues them all, before any of their outcomes is learned. */
export function blendInTurn(row: usize, scores: usize, prior: usize, x: usize, size: usize): f64 {
  const rows = i32(load<f64>(row + BLOCK_SIZE));
  if (rows === 1) return blend(row, scores, prior, x, size);
  for (let k = 0; k < rows; k++) blend(row + 8 * k, scores, prior, x + size * k, size);
  return load<f64>(row + BLEND);
}

/** The slope of square loss at the blend, where an error of a few roundings counts as none. */
export function slopeAt(row: usize, blended: f64): f64 {
  const outcome = load<f64>(row);
  if (abs(blended - outcome) <= 8 * f64.EPSILON * abs(outcome)) return 0;
  return 2 * (blended - outcome);
}

/** Writes the row's linearised regrets to `out`, which has room for a last element's partner. */
export function regretsOf(out: usize, row: usize, x: usize, size: usize): void {
  const centre = v128.load64_splat(row, BLEND);
  const slope = both(inline.always(slopeAt(row, load<f64>(row, BLEND))));
  for (let i: usize = 0; i < size; i += 16) put(out + i, mul(slope, sub(centre, get(x + i, false))), false);
}

/** Notes the range of each row, up to the first that has a NaN or a size past `limit`. Returns how many it noted. */
export function findRanges(first: usize, end: usize, size: usize, limit: f64): usize {
  let row = first;
  for (let x = first + FORECASTS; row < end; row += 8, x += size) {
    let low = getTwice(x, true);
    let high = low;
    let total = both(0);
    let i: usize = 0;
    for (; i + 32 <= size; i += 32) {
      const a = v128.load(x + i);
      const b = v128.load(x + i, 16);
      low = smaller(low, smaller(a, b));
      high = larger(high, larger(a, b));
      total = add(add(total, a), b);
    }
    for (; i < size; i += 16) {
      const pair = getTwice(x + i, i + 8 === size);
      low = smaller(low, pair);
      high = larger(high, pair);
      total = add(total, get(x + i, i + 8 === size));
    }
    if (!(abs(load<f64>(row)) <= limit)) break;
    // The extremes can miss a NaN, but the total cannot.
    if (Number.isNaN(sumOf(total)) || minOf(low) < -limit || maxOf(high) > limit) break;
    store<f64>(row + LOW, minOf(low));
    store<f64>(row + HIGH, maxOf(high));
  }
  return (row - first) >> 3;
}
