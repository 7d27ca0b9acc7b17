import { add, both, div, get, mul, put, result, sub } from "./lanes";
import { blend, FORECASTS } from "./stretch";
import { rescale, weightedMean } from "./sums";

// Every expert starts as if it had been average for this many rounds.
const CUSHION: f64 = 3;

export function meritScores(
  scores: usize,
  relative: usize,
  rounds: usize,
  prior: usize,
  size: usize,
  power: i32,
): void {
  for (let i: usize = 0; i < size; i += 16) {
    const odd = i + 8 === size;
    const merit = div(add(get(rounds + i, odd), both(CUSHION)), add(get(relative + i, odd), both(CUSHION)));
    let score = get(prior + i, odd);
    for (let times = 0; times < power; times++) score = mul(score, merit);
    put(scores + i, score, odd);
  }
}

export function addRelative(
  relative: usize,
  rounds: usize,
  ones: usize,
  activity: usize,
  losses: usize,
  size: usize,
): void {
  weightedMean(ones, activity, losses, size);
  const scale = 1 / result(0);
  if (scale === Infinity) return;
  for (let i: usize = 0; i < size; i += 16) {
    const odd = i + 8 === size;
    const level = get(activity + i, odd);
    put(relative + i, add(get(relative + i, odd), mul(mul(level, both(scale)), get(losses + i, odd))), odd);
    put(rounds + i, add(get(rounds + i, odd), level), odd);
  }
}

export function meritStretch(
  first: usize,
  end: usize,
  size: usize,
  losses: usize,
  scores: usize,
  relative: usize,
  rounds: usize,
  prior: usize,
  ones: usize,
  power: i32,
  discount: f64,
): void {
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    meritScores(scores, relative, rounds, prior, size, power);
    blend(row, scores, prior, x, size);
    inline.always(rescale(relative, size, discount));
    inline.always(rescale(rounds, size, discount));
    // Both have room for a last element's partner.
    for (let i: usize = 0; i < size; i += 16) {
      const error = sub(get(x + i, false), v128.load64_splat(row));
      put(losses + i, mul(error, error), false);
    }
    addRelative(relative, rounds, ones, ones, losses, size);
  }
}
