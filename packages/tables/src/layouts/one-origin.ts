import type { ForecastTable } from "@noregret/forecasters";
import { rowsBySeries } from "@noregret/forecasters/internal";
import { DAY } from "../cells/calendar.ts";
import type { Column } from "../cells/column.ts";
import type { ReadOptions } from "../options.ts";
import { leadInName } from "../roles/lead-in-name.ts";
import type { Roles } from "../roles/roles.ts";
import { mean, median, pointForecast, spreadSample } from "../roles/sample.ts";
import { TIMING_REMEDIES, unstatedTiming } from "../roles/timing-advice.ts";
import { detectTool, NIXTLA_MODEL } from "../roles/tools.ts";
import { isNamed, VALUE } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";

const FEWEST_ISSUES = 12;
/**
 * A one-step forecast should do about as well as repeating the last outcome, or better. If repeating it has less
 * than this share of the best expert's RMSE, the experts probably did not know that outcome.
 */
const BY_FAR = 0.5;
const [SERIES, ROWS, EXPERTS] = [101, 2000, 50];

/** A row that has an outcome, with the issue that it belongs to and the last outcome that was known by then. */
interface Step {
  row: number;
  issue: number;
  last: number;
}

/** One series' rows, grouped into issues as the default timing does: one per time, or per day if times are finer. */
function defaultSteps(table: ForecastTable, rows: Int32Array): Step[] {
  const { time, outcomes } = table;
  const issueOf = (row: number): number =>
    time?.scale === "calendar"
      ? Math.floor((time.local ?? time.values)[row] / DAY)
      : (time?.values[row] ?? row);
  const known = rows.filter((row) => !Number.isNaN(outcomes[row]));
  if (time && known.some((row, at) => time.values[row] < time.values[known[at - 1]]))
    known.sort((a, b) => time.values[a] - time.values[b]);
  const recent = known.subarray(-10 * ROWS);
  let last = Number.NaN;
  return Array.from(recent, (row, at) => {
    if (at > 0 && issueOf(recent[at - 1]) !== issueOf(row)) last = outcomes[recent[at - 1]];
    return { row, issue: issueOf(row), last };
  });
}

/** The RMSE of repeating the last outcome, as a share of the best expert's. NaN for a series whose outcome never moves. */
function shareOfBest(table: ForecastTable, steps: readonly Step[], experts: readonly number[]): number {
  const squared = (value: number, row: number): number => (value - table.outcomes[row]) ** 2;
  const shares = experts.map((expert) => {
    const own = steps.filter(({ row, last }) => !Number.isNaN(last + pointForecast(table, row, expert)));
    const error = mean(own.map(({ row }) => squared(pointForecast(table, row, expert), row)));
    return Math.sqrt(mean(own.map(({ row, last }) => squared(last, row))) / error);
  });
  return Math.max(0, ...shares.filter((share) => !Number.isNaN(share))) || Number.NaN;
}

/** A warning sign if repeating the last outcome beats every expert by far, which suggests they did not know it. */
function hintOfValues(
  table: ForecastTable,
  series: readonly Step[][],
  { loss = "" }: ReadOptions,
): string | undefined {
  const { target, experts } = table;
  const isCentral =
    target.kind === "quantiles"
      ? target.levels[target.levels.length >> 1] === 0.5
      : target.kind === "point" && !loss.includes(":");
  if (!isCentral || new Set(series.flat().map(({ issue }) => issue)).size < FEWEST_ISSUES) return undefined;
  const samples = series.map((steps) => spreadSample(steps, Math.ceil(ROWS / series.length)));
  const share = (among: readonly number[]): number =>
    median(samples.map((steps) => shareOfBest(table, steps, among)));
  const all = [...experts.names.keys()];
  // A sample of the experts nearly always rules the hint out, which spares a pass over thousands of them.
  if (!(share(spreadSample(all, EXPERTS)) < BY_FAR && share(all) < BY_FAR)) return undefined;
  return "repeating the last outcome would beat every forecast by far";
}

/** A warning sign if the table looks like a library's `predict()` output, whose rows were all forecast at once. */
function hintOfTool(roles: Roles, table: ForecastTable, outcome: string): string | undefined {
  const hasTruth = !roles.one("outcome");
  // A series without a name is called 0 by pandas.
  const isNamedAlike = ({ name }: Column): boolean => [outcome, "0"].includes(name.replace(/_q[\d.]+$/, ""));
  const isLong = roles.one("model") && !roles.hasFileModels;
  if (
    hasTruth &&
    !isLong &&
    roles.all("value", "expert").some((column) => isNamedAlike(column) && !isNamed(column, VALUE))
  )
    return "the forecasts are named like the outcome and have no cutoff, as those of sktime and darts are";
  const isJoined = hasTruth || table.experts.names.some((name) => NIXTLA_MODEL.test(name));
  return detectTool(roles.frame)?.name === "Nixtla" && !roles.one("model") && isJoined
    ? "the table has outcomes and no cutoff, like a hold-out set from Nixtla's forecast()"
    : undefined;
}

/** Throws if a table that states no timing seems not to have been forecast one step at a time. */
export function requireOneStepAhead(
  roles: Roles,
  table: ForecastTable,
  outcome: string,
  options: ReadOptions,
): void {
  const { names } = table.experts;
  const steps = names.reduce((least, name) => Math.min(least, leadInName(name)?.steps ?? 0), Infinity);
  if (steps > 1) {
    throw unstatedTiming(roles.frame, `${quote(names[0])} is named for several steps ahead`, undefined, [
      { setting: "delay", value: steps - 1, when: `if each forecast was made ${steps} steps ahead` },
      ...TIMING_REMEDIES.filter(({ setting }) => setting !== "delay"),
    ]);
  }
  const isForecast = (row: number): boolean =>
    names.some((_, expert) => !Number.isNaN(pointForecast(table, row, expert)));
  const series = spreadSample(rowsBySeries(table), SERIES).map((rows) =>
    defaultSteps(table, rows).filter(({ row }) => isForecast(row)),
  );
  // With one outcome to a series, no score depends on the timing.
  if (series.every(({ length }) => length < 2)) return;
  const hint = hintOfTool(roles, table, outcome) ?? hintOfValues(table, series, options);
  if (!hint) return;
  throw unstatedTiming(roles.frame, hint, undefined, [
    { setting: "block", value: "all", when: "if all were forecast at once" },
    { setting: "delay", value: 0, when: "if each was made one step ahead" },
    ...TIMING_REMEDIES.slice(0, 2),
  ]);
}
