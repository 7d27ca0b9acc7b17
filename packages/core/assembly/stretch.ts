import {
  add,
  both,
  get,
  getTwice,
  larger,
  maxOf,
  minOf,
  mul,
  put,
  result,
  smaller,
  sub,
  sumOf,
} from "./lanes";
import { middles } from "./middles";

// A stretch is laid out by src/kernels/stretch.ts: a column for each number about a row, then the forecasts.
// A row is named by the address of its outcome, so that the rest are at fixed distances from it.
const COLUMN: usize = 8 * 256;
const BLEND: usize = COLUMN;
export const MEAN: usize = 2 * COLUMN;
export const LOW: usize = 3 * COLUMN;
export const HIGH: usize = 4 * COLUMN;
const MEDIAN: usize = 5 * COLUMN;
const COMPANIONS: usize = 6 * COLUMN;
export const FORECASTS: usize = 7 * COLUMN;

/** Issues `value`, clamped to the range of the row, as its blend. */
export function issue(row: usize, value: f64): f64 {
  const clamped = smaller(v128.load64_splat(row + HIGH), larger(v128.load64_splat(row + LOW), both(value)));
  v128.store64_lane(row + BLEND, clamped, 0);
  return f64x2.extract_lane(clamped, 0);
}

/** Issues the row's `weightedMean`, by the prior if every score is 0. */
export function blend(row: usize, scores: usize, prior: usize, x: usize, size: usize): f64 {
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
  return inline.always(issue(row, sumOf(total) / sumOf(mass)));
}

/** The row's blend. The first row of a block issues them all, before any of their outcomes is learned. */
export function blendInTurn(row: usize, scores: usize, prior: usize, x: usize, size: usize): f64 {
  const companions = i32(load<f64>(row + COMPANIONS));
  if (companions === 0) return blend(row, scores, prior, x, size);
  for (let k = 0; k <= companions; k++) blend(row + 8 * k, scores, prior, x + size * k, size);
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

export function describeStretch(first: usize, end: usize, size: usize, limit: f64): usize {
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
    if (Number.isNaN(sumOf(total)) || minOf(low) < -limit || maxOf(high) > limit) break;
    store<f64>(row + LOW, minOf(low));
    store<f64>(row + HIGH, maxOf(high));
    store<f64>(row + MEAN, inline.always(issue(row, sumOf(total) / f64(size >> 3))));
  }
  return (row - first) >> 3;
}

export function medianStretch(first: usize, end: usize, size: usize, work: usize, ones: usize): void {
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    middles(work, ones, x, size);
    store<f64>(row + MEDIAN, (result(0) + result(1)) / 2);
  }
}

export function meanStretch(first: usize, end: usize, size: usize, _work: usize, prior: usize): void {
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size)
    blend(row, prior, prior, x, size);
}

function addRegret(total: v128, slope: v128, centre: v128, x: v128): v128 {
  return add(total, mul(slope, sub(centre, x)));
}

export function accountStretch(first: usize, end: usize, size: usize, slopes: usize, account: usize): void {
  for (let row = first; row < end; row += 8)
    store<f64>(slopes + row - first, inline.always(slopeAt(row, load<f64>(row + BLEND))));
  // Eight experts at a time, so that their totals stay in registers from the first row to the last.
  let i: usize = 0;
  for (; i + 64 <= size; i += 64) {
    let a = v128.load(account + i);
    let b = v128.load(account + i, 16);
    let c = v128.load(account + i, 32);
    let d = v128.load(account + i, 48);
    for (let row = first, x = first + FORECASTS + i; row < end; row += 8, x += size) {
      const slope = v128.load64_splat(slopes - first + row);
      const centre = v128.load64_splat(row, BLEND);
      a = addRegret(a, slope, centre, v128.load(x));
      b = addRegret(b, slope, centre, v128.load(x, 16));
      c = addRegret(c, slope, centre, v128.load(x, 32));
      d = addRegret(d, slope, centre, v128.load(x, 48));
    }
    v128.store(account + i, a);
    v128.store(account + i, b, 16);
    v128.store(account + i, c, 32);
    v128.store(account + i, d, 48);
  }
  for (; i < size; i += 16) {
    let total = get(account + i, i + 8 === size);
    for (let row = first, x = first + FORECASTS + i; row < end; row += 8, x += size)
      total = addRegret(
        total,
        v128.load64_splat(slopes - first + row),
        v128.load64_splat(row, BLEND),
        v128.load(x),
      );
    put(account + i, total, i + 8 === size);
  }
}
