import { InputError, requireInteger } from "@noregret/core";
import { groupedBy } from "../table/grouped-by.ts";
import { selectRows } from "../table/select-rows.ts";
import type { ForecastTable, NamedColumns, Times, Vintage } from "../table/table.ts";
import { inOrder } from "./order.ts";
import { inferPeriod } from "./period.ts";
import { Schedule } from "./schedule.ts";
import { settleTiming } from "./settle.ts";
import { loadSteps, type RecentSteps, type Step, Steps } from "./steps.ts";

/** How many extra steps are saved, so that an outcome which comes that late can still complete its sums. */
const LATE_STEPS = 31;

/** A table of sums over a lead time. */
export interface LeadTimeSums {
  table: ForecastTable;
  /** For each sum that is forecast, the given table's row of its last step. Later rows of `table` only bring outcomes. */
  rows: Int32Array;
  /** How many issues of a series lacked one of the steps, and so have no row. */
  incomplete: number;
  /** How many outcomes were dropped for being older than the saved steps, with no complete sum to go into. */
  tooOld: number;
  /** What to pass as `earlier` to the next run. Only where this one had `earlier`. */
  recent?: RecentSteps;
}

/** The rows that are added up, and their times. `rows` is empty for a sum that an earlier run forecast. */
interface Sum {
  last: number;
  rows: number[];
  steps: Step[];
}

function requireIssues(
  table: ForecastTable,
): asserts table is ForecastTable & Record<"time" | "origin", Times> {
  if (table.target.kind !== "point") {
    throw new InputError(
      `\`leadTime\` needs point forecasts: the ${table.target.kind === "classes" ? "probabilities" : "quantiles"} of single steps do not add up to those of their sum.`,
      { code: "cannot-add-up" },
    );
  }
  if (table.time && table.origin) return;
  throw new InputError(
    `\`leadTime\` adds up the steps that were forecast together, and the table lacks ${table.time ? "" : "a time column and "}a column that says when each forecast was made.`,
    {
      code: "needs-issues",
      remedies: [
        { setting: "cutoff", when: "if a column has the last time whose outcome was known" },
        { setting: "issued", when: "if a column has the day of the forecast" },
      ],
    },
  );
}

/** The sum of each issue of one series, or undefined for an issue that lacks a step. */
function sumsOfSeries(schedule: Schedule, own: Int32Array, steps: Steps, count: number): (Sum | undefined)[] {
  const { time, table } = schedule;
  const made = (table.origin as Times).values;
  const issued = inOrder(own, time).filter((row) => Number.isFinite(made[row]) && !schedule.isLate(row));
  const issues = groupedBy(made, issued);
  const nearest = issues.reduce((least, [first]) => Math.min(least, time[first] - made[first]), Infinity);
  return issues.flatMap((all) => {
    const rows = all.slice(0, count);
    const last = rows[rows.length - 1];
    const covered = steps.endingAt(time[last], count);
    const lacksFirst = steps.skips(made[last] + nearest - steps.length, time[rows[0]]);
    if (!lacksFirst && covered?.every((step, i) => step.time === time[rows[i]]))
      return [{ last, rows, steps: covered }];
    // A later run may give some rows of an old issue again, only to bring their outcomes.
    return steps.hasEarlier && all.every((row) => !Number.isNaN(table.outcomes[row])) ? [] : [undefined];
  });
}

/** The sums that earlier runs may have forecast, and whose outcome the table completes or corrects. */
function settledSums(
  { outcomes }: ForecastTable,
  steps: Steps,
  earlier: readonly Step[],
  count: number,
): Omit<Sum, "last">[] {
  const isGiven = ({ row }: Step): boolean => row >= 0 && !Number.isNaN(outcomes[row]);
  return steps.all
    .filter(({ time, isEnd }) => isEnd || time < earlier[0]?.time)
    .map(({ time }) => ({ rows: [], steps: steps.endingAt(time, count) ?? [] }))
    .filter((sum) => sum.steps.some(isGiven) && sum.steps.every(({ outcome }) => !Number.isNaN(outcome)));
}

/** A sum has a version once each of its steps has one, and another whenever one of those is revised. */
function vintagesOf(all: NonNullable<ForecastTable["vintages"]>, steps: readonly Step[]): Vintage[] {
  const dates = new Set(steps.flatMap(({ row }) => all[row] ?? []).map(({ asOf }) => asOf));
  const reportedOn = ({ row, outcome }: Step, date: number): number =>
    all[row]?.length ? (all[row].findLast(({ asOf }) => asOf <= date)?.value ?? Number.NaN) : outcome;
  return [...dates]
    .sort((a, b) => a - b)
    .map((asOf) => ({ asOf, value: steps.reduce((total, step) => total + reportedOn(step, asOf), 0) }))
    .filter(({ value }) => !Number.isNaN(value));
}

/**
 * The period of one step, if all series have steps of about one length. Sums are spaced as their issues are, so a weekly
 * issue of daily steps would otherwise seem to be made a week after its cutoff, and learn from that week in other series.
 */
function stepPeriod(time: Times, series: readonly Steps[]): Times["period"] {
  const paced = series.filter(({ length }) => length < Infinity);
  const isAlike = ({ length }: Steps): boolean => Math.abs(Math.log2(length / paced[0].length)) < 0.9;
  if (time.scale !== "calendar" || paced.length === 0 || !paced.every(isAlike)) return undefined;
  return inferPeriod(
    time,
    paced[0].all.map((step) => step.time),
  );
}

function buildTable(given: ForecastTable, sums: readonly Sum[]): ForecastTable {
  /** NaN stays NaN, so whoever lacks one of the steps is absent from the sum. */
  function folded(
    values: Float64Array,
    width: number,
    fold = (a: number, b: number): number => a + b,
  ): Float64Array {
    const result = new Float64Array(sums.length * width).fill(Number.NaN);
    for (const [i, { rows }] of sums.entries())
      for (const [n, row] of rows.entries())
        for (let k = 0, at = i * width; k < width; k++, at++)
          result[at] = n === 0 ? values[row * width + k] : fold(result[at], values[row * width + k]);
    return result;
  }
  const added = ({ names, values }: NamedColumns): NamedColumns => ({
    names,
    values: folded(values, names.length),
  });
  const { experts, compared, extra, activity, vintages } = given;
  const { labels: _labels, ...table } = selectRows(
    given,
    Int32Array.from(sums, ({ last }) => last),
  );
  const { time, origin } = table as Record<"time" | "origin", Times>;
  for (const [i, { rows, steps }] of sums.entries()) {
    if (rows.length > 0) continue;
    const end = steps[steps.length - 1].time;
    if (time.local) time.local[i] += end - time.values[i];
    time.values[i] = end;
    for (const values of [origin.values, origin.local]) values?.fill(Number.NaN, i, i + 1);
  }
  return {
    ...table,
    experts: added(experts),
    compared: compared && added(compared),
    extra: extra && added(extra),
    activity: activity && folded(activity, experts.names.length, Math.min).map((least) => least || 0),
    outcomes: Float64Array.from(sums, ({ steps }) =>
      steps.reduce((total, { outcome }) => total + outcome, 0),
    ),
    vintages: vintages && sums.map(({ steps }) => vintagesOf(vintages, steps)),
  };
}

/**
 * Turns forecasts of single steps into forecasts of the sum of each issue's first `count` steps, dated at the last of
 * them. Blended as a series of its own, such a sum gets intervals that allow for how the steps' errors go together.
 * With a saved state, pass as `earlier` the `recent` steps of the run before, or empty lists for the first run.
 *
 * @example
 * const table = forecastTable({ time: [1, 2, 3], cutoff: [0, 0, 0], outcomes: [5, 6, 7], experts: { a: [4, 4, 4] } });
 * sumOverLeadTime(table, 2).table.outcomes; // [11]
 */
export function sumOverLeadTime(table: ForecastTable, count: number, earlier?: RecentSteps): LeadTimeSums {
  requireInteger(count, "`leadTime`", 1);
  requireIssues(table);
  const schedule = new Schedule(table, settleTiming(table), false);
  const calendar = [...new Set([...new Set(table.time.values), ...(earlier?.calendar ?? [])])].sort(
    (a, b) => a - b,
  );
  const loaded = earlier && loadSteps(earlier);
  const recent = new Map(
    earlier?.series.map(({ name }) => [
      name,
      new Steps(table, new Int32Array(0), calendar, loaded?.get(name)),
    ]),
  );
  const [forecast, settled]: Sum[][] = [[], []];
  const allSteps: Steps[] = [];
  let [incomplete, tooOld] = [0, 0];
  for (const [s, rows] of schedule.series.entries()) {
    const name = table.series?.names[s] ?? "";
    const before = loaded?.get(name) ?? [];
    const steps = new Steps(table, rows, calendar, before);
    const sums = sumsOfSeries(schedule, rows, steps, count);
    const ends = new Set(sums.map((sum) => sum?.steps[count - 1]));
    const completed = settledSums(table, steps, before, count);
    const used = new Set(completed.flatMap((sum) => sum.steps));
    const isLost = (step: Step): boolean =>
      step.time < before[0]?.time && !Number.isNaN(step.outcome) && !used.has(step);
    tooOld += steps.all.filter(isLost).length;
    allSteps.push(steps);
    for (const sum of completed) if (!ends.has(sum.steps[count - 1])) settled.push({ ...sum, last: rows[0] });
    for (const sum of sums) {
      if (sum) forecast.push(sum);
      else incomplete++;
    }
    for (const end of ends) if (end) end.isEnd = true;
    if (earlier) recent.set(name, steps);
  }
  if (forecast.length === 0 && !earlier?.series.length) {
    throw new InputError(
      `\`leadTime\` is ${count}, but no issue has forecasts of ${count} steps in a row. Choose a shorter one.`,
      {
        code: "too-few-steps",
      },
    );
  }
  forecast.sort((a, b) => a.last - b.last);
  const period = stepPeriod(table.time, allSteps);
  return {
    table: buildTable(
      { ...table, time: { ...table.time, ...(period && { period }) } },
      forecast.concat(settled),
    ),
    rows: Int32Array.from(forecast, ({ last }) => last),
    incomplete,
    tooOld,
    recent: earlier && {
      calendar,
      series: Array.from(recent, ([name, steps]) => steps.save(name, count + LATE_STEPS)),
    },
  };
}
