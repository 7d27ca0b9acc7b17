import { both, larger, maxOf, minOf, report, smaller } from "./lanes";

/** Up to this many values, counting ranks beats partitioning, because it has no branch to mispredict. */
const FEW: usize = 8 * 16;

/** Moves the values below `pivot`, or with `equal` up to it, to the front, and returns where they end. */
function partition(start: usize, end: usize, pivot: f64, equal: bool): usize {
  let border = start;
  for (let at = start; at < end; at += 8) {
    const value = load<f64>(at);
    store<f64>(at, load<f64>(border));
    store<f64>(border, value);
    border += usize(equal ? value <= pivot : value < pivot) << 3;
  }
  return border;
}

function largest(start: usize, end: usize): f64 {
  let most = both(-Infinity);
  for (let at = start; at < end; at += 8) most = larger(most, v128.load64_splat(at));
  return maxOf(most);
}

/** Reports the values that would be at `lower` and `upper` if those from `start` to `end` were sorted. */
function byRank(start: usize, end: usize, lower: usize, upper: usize): void {
  const none = both(-Infinity);
  const lowerRank = i64x2.splat((lower - start) >> 3);
  const upperRank = i64x2.splat((upper - start) >> 3);
  let low = none;
  let high = none;
  for (let at = start; at < end; at += 16) {
    const pair = at + 8 === end ? v128.load64_splat(at) : v128.load(at);
    let below = i64x2.splat(0);
    for (let other = start; other < end; other += 8)
      below = i64x2.sub(below, f64x2.lt(v128.load64_splat(other), pair));
    low = larger(low, v128.bitselect(none, pair, i64x2.gt_s(below, lowerRank)));
    high = larger(high, v128.bitselect(none, pair, i64x2.gt_s(below, upperRank)));
  }
  report(0, maxOf(low));
  report(1, maxOf(high));
}

/** Quickselect, on pivots from places that follow no pattern a table could have. */
function select(start: usize, end: usize): void {
  const lower = start + (((end - start - 8) >> 4) << 3);
  const upper = start + (((end - start) >> 4) << 3);
  let seed: u32 = 1;
  while (end - start > FEW) {
    seed = seed * 1664525 + 1013904223;
    const pivot = load<f64>(start + (usize((u64(seed) * ((end - start) >> 3)) >> 32) << 3));
    let border = inline.always(partition(start, end, pivot, false));
    if (border === start) {
      border = inline.always(partition(start, end, pivot, true));
      if (border > upper) {
        report(0, pivot);
        report(1, pivot);
        return;
      }
    }
    if (border <= lower) start = border;
    else if (border > upper) end = border;
    else {
      let least = both(Infinity);
      for (let at = border; at < end; at += 8) least = smaller(least, v128.load64_splat(at));
      report(0, largest(start, border));
      report(1, minOf(least));
      return;
    }
  }
  byRank(start, end, lower, upper);
}

export function middles(work: usize, activity: usize, x: usize, size: usize): void {
  let end = work;
  let low = both(Infinity);
  let high = both(-Infinity);
  for (let i: usize = 0; i < size; i += 8) {
    if (!(load<f64>(activity + i) > 0)) continue;
    const value = v128.load64_splat(x + i);
    low = smaller(low, value);
    high = larger(high, value);
    v128.store64_lane(end, value, 0);
    end += 8;
  }
  select(work, end);
  report(2, minOf(low));
  report(3, maxOf(high));
}
