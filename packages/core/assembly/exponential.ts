import { report, result } from "./lanes";
import { softmax } from "./softmax";
import { blendInTurn, FORECASTS, regretsOf } from "./stretch";
import { addScaled, moments } from "./sums";

export function exponentialStep(
  scores: usize,
  totals: usize,
  prior: usize,
  x: usize,
  size: usize,
  scale: f64,
  eta: f64,
  tuning: f64,
  potential: f64,
): void {
  inline.always(moments(scores, x, size));
  const drift = result(0);
  const spread = result(1);
  // Hoeffding's lemma. A tuned rate starts infinite, and there the spread itself is the better bound.
  const hoeffding = spread === 0 ? 0 : (eta * spread * spread) / 8;
  potential += max(0, drift) + (scale > 0 ? min(hoeffding, spread) : hoeffding);
  tuning += spread * spread;
  if (scale > 0) eta = scale / sqrt(tuning);
  inline.always(addScaled(totals, x, size, 1));
  if (eta < Infinity) softmax(scores, prior, totals, size, eta);
  report(0, eta);
  report(1, tuning);
  report(2, potential);
}

export function exponentialStretch(
  first: usize,
  end: usize,
  size: usize,
  regrets: usize,
  scores: usize,
  totals: usize,
  prior: usize,
  scale: f64,
  eta: f64,
  tuning: f64,
  potential: f64,
): void {
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    inline.always(blendInTurn(row, scores, prior, x, size));
    inline.always(regretsOf(regrets, row, x, size));
    exponentialStep(scores, totals, prior, regrets, size, scale, eta, tuning, potential);
    eta = result(0);
    tuning = result(1);
    potential = result(2);
  }
}
