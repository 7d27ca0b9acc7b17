import { add, both, div, get, mul, put, result, sub, sumOf } from "./lanes";
import { softmax } from "./softmax";
import { blendInTurn, FORECASTS, regretsOf } from "./stretch";
import { rescale } from "./sums";

/** Takes in the regrets of the experts from byte `i` on, and returns the prior of those who have had one. */
function absorb(
  factor: usize,
  exponent: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  x: usize,
  i: usize,
  odd: bool,
): v128 {
  const r = get(x + i, odd);
  const variance = add(get(squares + i, odd), mul(r, r));
  const tried = f64x2.gt(variance, both(0));
  const rate = v128.and(div(both(1), f64x2.sqrt(mul(both(2.2), variance))), tried);
  const corrected = add(get(totals + i, odd), sub(r, mul(mul(r, r), rate)));
  put(squares + i, variance, odd);
  put(totals + i, corrected, odd);
  put(factor + i, mul(get(prior + i, odd), rate), odd);
  put(exponent + i, v128.bitselect(mul(corrected, rate), both(-Infinity), tried), odd);
  return v128.and(get(prior + i, odd), tried);
}

export function bernsteinStep(
  scores: usize,
  factor: usize,
  exponent: usize,
  totals: usize,
  squares: usize,
  prior: usize,
  x: usize,
  size: usize,
): void {
  let mass = both(0);
  let i: usize = 0;
  for (; i + 8 < size; i += 16)
    mass = add(mass, inline.always(absorb(factor, exponent, totals, squares, prior, x, i, false)));
  if (i < size) mass = add(mass, inline.always(absorb(factor, exponent, totals, squares, prior, x, i, true)));
  if (sumOf(mass) === 0) return;
  softmax(scores, factor, exponent, size, 1);
  rescale(scores, size, sumOf(mass) / result(1));
}

export function bernsteinStretch(
  first: usize,
  end: usize,
  size: usize,
  regrets: usize,
  scores: usize,
  factor: usize,
  exponent: usize,
  totals: usize,
  squares: usize,
  prior: usize,
): void {
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    inline.always(blendInTurn(row, scores, prior, x, size));
    inline.always(regretsOf(regrets, row, x, size));
    bernsteinStep(scores, factor, exponent, totals, squares, prior, regrets, size);
  }
}
