import type { BlendSummary, Coverage } from "@noregret/forecasters";
import { seriesCount } from "@noregret/forecasters/internal";
import type { BlendReport } from "../blend-report.ts";
import { formatCount, formatList, formatNumber, formatPercent, safeName } from "../format/index.ts";
import { hierarchySentence } from "./hierarchy.ts";
import { metricOf } from "./metric.ts";

/** The first `limit` of a list that has `total` items, of which only `names` may be at hand. */
export function listNames(names: readonly string[], limit: number, total = names.length): string {
  const shown = names.slice(0, limit).map((name) => safeName(name));
  const items = total > shown.length ? [...shown, `${formatNumber(total - shown.length)} more`] : shown;
  return shown.some((name) => name.includes(",")) ? items.join("; ") : formatList(items);
}

function infiniteLoss(summary: BlendSummary, limit: number): string {
  const names = [
    { name: "the blend", meanLoss: summary.meanLoss },
    { name: "the plain mean", meanLoss: summary.baselines.mean },
    { name: "the median", meanLoss: summary.baselines.median },
    ...summary.experts,
    ...summary.compared,
  ].flatMap(({ name, meanLoss }) => (meanLoss === Infinity ? [name] : []));
  if (names.length === 0) return "";
  const opening = `The ${metricOf(summary.loss).name} is infinite for ${listNames(names, limit)}`;
  if (summary.loss !== "log") return `${opening}.`;
  return `${opening}: probability 0 was given to something that happened. Nothing is clipped; the Brier score stays finite.`;
}

function farOff({ experts }: BlendSummary, limit: number): string {
  const off = experts.flatMap(({ name, timesOff }) => {
    if (timesOff === undefined) return [];
    const factor = formatNumber(Number(Math.max(timesOff, 1 / timesOff).toPrecision(2)));
    return `${safeName(name)} is steadily about ${factor} times too ${timesOff > 1 ? "large" : "small"}`;
  });
  if (off.length === 0) return "";
  const more = off.length > limit ? [`${formatNumber(off.length - limit)} more are far off`] : [];
  return `${formatList([...off.slice(0, limit), ...more])}. Check ${off.length === 1 ? "its unit" : "their units"}.`;
}

function setAside({ exceptions: { setAside, guarded } }: BlendSummary): string {
  if (setAside === 0) return "";
  return `Forecasts far out of line are routinely set aside: ${formatNumber(setAside)}, in ${formatCount(guarded.length, "row")}.`;
}

/** Whose forecasts are left out of blends that someone is about to act on. */
export function awaitingSetAsideSentence({ summary, rows }: BlendReport, limit: number): string {
  const all = summary.exceptions.awaitingSetAside;
  if (all.length === 0) return "";
  const shown = all
    .slice(0, limit)
    .map(
      ({ row, experts }, i) =>
        `${listNames(experts, limit)} at ${safeName(rows?.setAside[i] ?? `row ${row + 1}`)}`,
    );
  const more = all.length > shown.length ? `; ${formatCount(all.length - shown.length, "more row")}` : "";
  return `Set aside as far out of line, and so not in these blends: ${shown.join("; ")}${more}.`;
}

/** A sentence for each kind of row that was not scored or not used as given. Lists stop at `limit` names. */
export function exceptionSentences({ summary }: BlendReport, limit: number): string[] {
  const { empty, late, sorted } = summary.exceptions;
  return [
    hierarchySentence(summary, limit),
    infiniteLoss(summary, limit),
    farOff(summary, limit),
    setAside(summary),
    empty > 0 &&
      `${formatCount(empty, "row has", "rows have")} no forecast from any expert, and so no blend.`,
    late > 0 &&
      `${formatCount(late, "forecast")} of a period already over ${late === 1 ? "was" : "were"} blended, but neither scored nor learned from.`,
    sorted > 0 && `Crossed quantiles were sorted in ${formatCount(sorted, "forecast")} of the experts.`,
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** What the run took for granted about time and series. */
export function assumptionSentences(summary: BlendSummary): string[] {
  if (seriesCount(summary) < 2) return [summary.timing];
  if (summary.pooled) return [summary.timing, "All series share what they learn."];
  return [
    summary.timing,
    summary.shared ? "Series learn from each other's known outcomes." : "Each series learns alone.",
  ];
}

/** A level such as 0.975 as `97.5%`. */
export function formatLevel(level: number): string {
  return `${formatNumber(100 * level, 4)}%`;
}

type Held = Pick<Coverage, "nominal" | "observed">;

/** Up to three of the intervals, narrowest first. Of more, those that were `asked` for, in percent, have the first claim. */
export function usualIntervals<Interval extends Held>(
  coverage: readonly Interval[],
  asked: readonly number[] = [],
): Interval[] {
  const rising = coverage.toSorted((a, b) => a.nominal - b.nominal);
  const wanted = rising.filter(({ nominal }) =>
    asked.some((percent) => Math.abs(nominal - percent / 100) < 1e-9),
  );
  if (rising.length > 3 && wanted.length > 0) return usualIntervals(wanted);
  const usual = rising.filter(({ nominal }) =>
    [0.5, 0.8, 0.95].some((level) => Math.abs(nominal - level) < 1e-9),
  );
  return rising.length <= 3 ? rising : usual.length > 1 ? usual : [rising[0], ...rising.slice(-1)];
}

/** How often the usual intervals held the outcome. */
export function coverageSentence(coverage: readonly Held[], decimals = 0): string {
  const shown = usualIntervals(coverage);
  const nominal = formatList(shown.map((interval) => formatLevel(interval.nominal)));
  const observed = formatList(shown.map((interval) => formatPercent(interval.observed, decimals)));
  return `The ${nominal} ${shown.length === 1 ? "interval" : "intervals"} held ${observed} of the outcomes.`;
}
