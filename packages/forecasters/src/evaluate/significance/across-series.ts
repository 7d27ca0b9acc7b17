import { sum } from "@noregret/core";
import { freedomOf, jackknife, type LossSums, type RatioTest, ROUNDING, testRatio } from "./jackknife.ts";
import { student } from "./student.ts";

const FEWEST_SERIES = 10;
const [FEWEST_WINDOWS, MOST_WINDOWS] = [4, 7];
const MOST_FREEDOM = 200;

function ordinaryError(centred: readonly number[]): number {
  return Math.sqrt(sum(centred.map((z) => z * z)) / (centred.length - 1) / centred.length);
}

/** Student's test on the log ratios of some windows of issue times. The first is left out, as a blend knows nothing in it. */
function ratioInWindows({ blend, rival }: LossSums, level: number): RatioTest {
  const windows = Math.min(blend.length, MOST_WINDOWS);
  const floor = ROUNDING * (sum(blend) + sum(rival));
  const total = (losses: readonly number[], window: number): number =>
    floor + sum(losses.filter((_, t) => Math.floor((t * windows) / blend.length) === window));
  const logs = Array.from({ length: windows - 1 }, (_, w) =>
    Math.log(total(blend, w + 1) / total(rival, w + 1)),
  );
  const estimate = sum(logs) / logs.length;
  const error = ordinaryError(logs.map((log) => log - estimate));
  return testRatio({ estimate, skew: 0 }, error, student(logs.length - 1), level);
}

/**
 * The test from each series' totals, which speaks of these windows alone. One shock can move every series at once, so
 * where the windows do not confirm the gap, the interval takes in theirs.
 */
export function ratioAcrossSeries(series: LossSums, issues: LossSums, level: number): RatioTest | undefined {
  if (series.blend.length < FEWEST_SERIES || issues.blend.length < FEWEST_WINDOWS) return undefined;
  const fit = jackknife(series);
  const freedom = Math.min(MOST_FREEDOM, freedomOf(fit, series.blend.length));
  const across = testRatio(fit, ordinaryError(fit.pseudoValues), student(freedom), level);
  const windows = ratioInWindows(issues, level);
  const agree = fit.estimate * Math.log(windows.low * windows.high) > 0;
  const pValue = agree ? Math.max(across.pValue, windows.pValue) : 1;
  if (pValue < 1 - level) return { ...across, pValue };
  return { low: Math.min(across.low, windows.low), high: Math.max(across.high, windows.high), pValue };
}
