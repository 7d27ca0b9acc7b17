import { add, both, div, get, getTwice, larger, maxOf, mul, put, report, sub, sumOf } from "./lanes";
import { blendInTurn, FORECASTS, HIGH, LOW, slopeAt } from "./stretch";

/** Takes in the regrets `r` of the experts from byte `i` on, and returns what they add to the potential. */
function absorb(
  scores: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  i: usize,
  r: v128,
  floor: v128,
  odd: bool,
): v128 {
  const before = get(totals + i, odd);
  const after = add(before, r);
  const variance = add(get(squares + i, odd), mul(r, r));
  const rate = div(get(prior + i, odd), add(floor, variance));
  put(totals + i, after, odd);
  put(squares + i, variance, odd);
  put(scores + i, mul(rate, larger(after, both(0))), odd);
  const ahead = larger(both(0), before);
  return mul(mul(rate, r), add(r, add(ahead, ahead)));
}

/** The step on the regrets `slope (centre - x)`, so that a stretch need not write them down first. */
function step(
  scores: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  x: usize,
  size: usize,
  slope: v128,
  centre: v128,
  floor: v128,
): f64 {
  let growth = both(0);
  let i: usize = 0;
  for (; i < (size & ~15); i += 16) {
    const r = mul(slope, sub(centre, get(x + i, false)));
    growth = add(growth, inline.always(absorb(scores, totals, squares, prior, i, r, floor, false)));
  }
  if (i < size) {
    const r = mul(slope, sub(centre, getTwice(x + i, true)));
    growth = add(growth, inline.always(absorb(scores, totals, squares, prior, i, r, floor, true)));
  }
  return sumOf(growth);
}

export function polynomialStep(
  scores: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  x: usize,
  size: usize,
  largest: f64,
): void {
  let most = f64x2.abs(getTwice(x + size - 8, true));
  for (let i: usize = 0; i + 8 < size; i += 16) most = larger(most, f64x2.abs(get(x + i, false)));
  const floor = maxOf(larger(mul(most, most), both(largest)));
  report(0, floor);
  report(1, inline.always(step(scores, totals, squares, prior, x, size, both(-1), both(0), both(floor))));
}

export function polynomialStretch(
  first: usize,
  end: usize,
  size: usize,
  _work: usize,
  scores: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  largest: f64,
  potential: f64,
): void {
  let floor = both(largest);
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    const blended = inline.always(blendInTurn(row, scores, prior, x, size));
    const centre = both(blended);
    const slope = both(inline.always(slopeAt(row, blended)));
    // The largest regret is at an end of the row's range.
    const most = mul(
      slope,
      larger(sub(centre, v128.load64_splat(row + LOW)), sub(v128.load64_splat(row + HIGH), centre)),
    );
    floor = larger(floor, mul(most, most));
    potential += inline.always(step(scores, totals, squares, prior, x, size, slope, centre, floor));
  }
  report(0, f64x2.extract_lane(floor, 0));
  report(1, potential);
}
