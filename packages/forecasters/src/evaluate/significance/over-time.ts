import { freedomOf, jackknife, type LossSums, type RatioTest, testRatio } from "./jackknife.ts";
import type { Law } from "./student.ts";

const FEWEST_ISSUES = 8;
/** The issue times must hold at least this many stretches that share no outcome. */
const FEWEST_SPANS = 4;
/** The slow cosines hardly change between neighbours of a longer record, which are therefore taken together. */
const MOST_POINTS = 8192;

/**
 * The standard error of the mean of centred values under serial dependence, from their slowest cosine components. Each
 * is scaled up by what a first-order autoregression loses between frequency 0 and its own.
 */
function cosineError(z: readonly number[], cosines: number): number {
  const { length } = z;
  const squares = z.reduce((total, value) => total + value * value, 0);
  if (squares === 0) return 0;
  const seen = z.reduce((total, value, t) => (t > 0 ? total + value * z[t - 1] : 0), 0) / squares;
  // A short sample understates its autocorrelation.
  const rho = Math.min(0.9, Math.max(0, seen + (4 * (1 + 4 * seen)) / length));
  const components = new Float64Array(cosines);
  const stride = Math.ceil(length / MOST_POINTS);
  for (let start = 0; start < length; start += stride) {
    const end = Math.min(length, start + stride);
    let deviation = 0;
    for (let t = start; t < end; t++) deviation += z[t];
    const slowest = Math.cos((Math.PI * (start + end)) / (2 * length));
    for (let j = 0, cosine = slowest, previous = 1; j < cosines; j++) {
      components[j] += deviation * cosine;
      const next = 2 * slowest * cosine - previous;
      previous = cosine;
      cosine = next;
    }
  }
  let total = 0;
  for (let j = 0; j < cosines; j++) {
    const sine = Math.sin((Math.PI * (j + 1)) / (2 * length));
    total += components[j] ** 2 * (1 + (4 * rho * sine * sine) / (1 - rho) ** 2);
  }
  return Math.sqrt((2 * total) / cosines) / length;
}

/** The test from the losses of so many `issues`, oldest first, if they are enough. Its error rates are measured, not proved. */
export function ratioOverTime(
  sums: LossSums,
  { issues, overlap, level }: { issues: number; overlap: number; level: number },
  lawOf: (freedom: number) => Law,
): RatioTest | undefined {
  if (issues < Math.max(FEWEST_ISSUES, FEWEST_SPANS * (overlap + 1))) return undefined;
  const most = Math.min(0.4 * issues ** (2 / 3), issues / (2 * (overlap + 1)), sums.blend.length / 3, 64);
  const cosines = Math.max(3, Math.floor(most));
  const fit = jackknife(sums);
  return testRatio(fit, cosineError(fit.pseudoValues, cosines), lawOf(freedomOf(fit, cosines + 1)), level);
}
