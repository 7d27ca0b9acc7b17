import { sum } from "@noregret/core";
import { medianOf } from "../../learners/median-of.ts";
import { dayOf } from "../../schedule/calendar.ts";
import { type ForecastTable, widthOf } from "../../table/table.ts";
import { columnsOf, placeIn } from "../column.ts";

/** An expert whose latest forecasts have been steadily off to one side, as its earlier ones were not. */
export interface NewBias {
  name: string;
  /** The mean of its forecasts minus the outcomes, in its last `rounds` and before them. */
  bias: number;
  earlierBias: number;
  rounds: number;
}

/** Counts of issue periods (days, or numbered times): the recent ones, the fewest needed, and the most examined. */
const PERIODS = { recent: 7, fewest: 21, all: 60 };
/** A bias matters once it is this share of the expert's earlier RMSE. */
const MATERIAL = 0.9;
/** A finding is kept for this many more periods while half its bias is left, so that the alert does not flicker. */
const HELD = 2;

const mean = (values: readonly number[]): number => sum(values) / values.length;
const centred = (values: readonly number[], centre = mean(values)): number[] => values.map((x) => x - centre);
const dot = (a: readonly number[], b: readonly number[]): number => sum(a.map((x, i) => x * b[i]));

interface Errors {
  count: number;
  sum: number;
  squares: number;
}

/** Each expert's errors in each of the latest periods that have an outcome, oldest first. */
function errorsByPeriod(table: ForecastTable, issued: Float64Array): Errors[][] {
  const { outcomes, target, time } = table;
  const periods = time?.scale === "calendar" ? issued.map(dayOf) : issued;
  const isKnown = (row: number): boolean => !Number.isNaN(outcomes[row]) && Number.isFinite(periods[row]);
  const distinct = new Set<number>();
  for (let row = 0; row < outcomes.length; row++) if (isKnown(row)) distinct.add(periods[row]);
  if (distinct.size < PERIODS.fewest) return [];
  const experts = columnsOf(table.experts, widthOf(target), table.activity);
  const latest = Float64Array.from(distinct).sort().subarray(-PERIODS.all);
  const errors = new Map(
    Array.from(latest, (start) => [start, experts.map(() => ({ count: 0, sum: 0, squares: 0 }))]),
  );
  for (let row = 0; row < outcomes.length; row++) {
    const totals = isKnown(row) && errors.get(periods[row]);
    for (let k = 0; totals && k < experts.length; k++) {
      const at = placeIn(experts[k], row);
      if (at < 0) continue;
      const error = experts[k].values[at + (experts[k].width >> 1)] - outcomes[row];
      totals[k].count++;
      totals[k].sum += error;
      totals[k].squares += error * error;
    }
  }
  return [...errors.values()];
}

/**
 * By how many standard errors the recent mean errors differ from the earlier ones. What the `others` got wrong too is
 * taken out by regression, since a cold week is no one expert's fault.
 */
function shiftOf(own: readonly number[], others: readonly number[]): number {
  const [x, y] = [others, own].map((errors) => centred(errors.slice(0, -PERIODS.recent)));
  const slope = dot(x, y) / dot(x, x) || 0;
  const residuals = own.map((error, t) => error - slope * others[t]);
  const [earlier, recent] = [residuals.slice(0, -PERIODS.recent), residuals.slice(-PERIODS.recent)];
  const [before, now] = [centred(earlier), centred(recent)];
  const variance = Math.max(dot(before, before) / before.length, dot(now, now) / now.length);
  const rho = Math.min(0.9, Math.max(0, dot(before.slice(1), before) / dot(before, before) || 0));
  const spread = ((variance * (1 + rho)) / (1 - rho)) * (1 / earlier.length + 1 / recent.length);
  return (mean(recent) - mean(earlier)) / Math.sqrt(spread);
}

/** Expert `k`'s recent and earlier mean errors. `size` is the recent bias over the least one that matters. */
function biasIn(periods: readonly Errors[][], k: number): Omit<NewBias, "name"> & { size: number } {
  const [earlier, recent] = [periods.slice(0, -PERIODS.recent), periods.slice(-PERIODS.recent)];
  const total = (some: Errors[][], field: keyof Errors): number =>
    sum(some.map((errors) => errors[k][field]));
  const [earlierBias, bias] = [earlier, recent].map((some) => total(some, "sum") / total(some, "count"));
  const usual = Math.sqrt(total(earlier, "squares") / total(earlier, "count"));
  const size = Math.abs(bias) / Math.max(MATERIAL * usual, 2 * Math.abs(earlierBias));
  return { bias, earlierBias, rounds: total(recent, "count"), size };
}

/** The experts with a new, steady bias. Quantiles are judged by the middle one. It is a rule of thumb, and no exact test. */
export function newBiases(table: ForecastTable, issued: Float64Array): NewBias[] {
  const { names } = table.experts;
  const all = errorsByPeriod(table, issued);
  // The more experts there are, the further one of them strays by chance: 2.4 for 3 experts, and 3.5 for 80.
  const standardErrors = Math.sqrt(2 * Math.log(6 * names.length));
  return names.flatMap((name, k) => {
    const periods = all.filter((errors) => errors[k].count > 0);
    const { size, ...now } = biasIn(periods, k);
    if (periods.at(-1) !== all.at(-1) || !(size > 0.5)) return [];
    const own = periods.map((errors) => errors[k].sum / errors[k].count);
    const others = periods.map((errors) => {
      const means = errors.flatMap(({ count, sum }, j) => (j === k || count === 0 ? [] : sum / count));
      return means.length > 0 ? medianOf(Float64Array.from(means), means.length) : 0;
    });
    for (let end = periods.length; end >= Math.max(periods.length - HELD, PERIODS.fewest); end--) {
      const shift = Math.sign(now.bias) * shiftOf(own.slice(0, end), others.slice(0, end));
      if (shift >= standardErrors && biasIn(periods.slice(0, end), k).size > 1) return { name, ...now };
    }
    return [];
  });
}
