import { InputError } from "@noregret/core";
import { wis } from "../../losses/wis.ts";
import type { Target } from "../../table/table.ts";
import { coverages, MEAN, type Mean, type Metric, meanLoss, type Share } from "../metric.ts";
import { groupIntoCells, leftOutBy } from "./averaging.ts";
import type { Field } from "./field.ts";
import type { Scales } from "./scales.ts";
import type { LeftOut } from "./standing.ts";

/** A metric of one series and cutoff, for the rows of a field. */
export type MetricFactory = (field: Field) => Metric<Mean> & { leftOut?(): LeftOut };

/** A metric of point forecasts: the mean of a term, or the root of that. */
interface PointMetric {
  term(error: number, outcome: number): number;
  /** What each term is divided by. A row without a divisor, or with one of 0, is left out. */
  divisor?: "outcomes" | keyof Scales;
  /** The sum of the terms is divided by the sum of the divisors instead. */
  summed?: boolean;
  root?: boolean;
}

const squared = (error: number): number => error * error;

/** As utilsforecast defines them. An error is the forecast minus the outcome, and no share is multiplied by 100. */
const POINT: Record<string, PointMetric> = {
  mae: { term: Math.abs },
  rmse: { term: squared, root: true },
  bias: { term: (error) => error },
  mape: { term: Math.abs, divisor: "outcomes" },
  smape: { term: (error, outcome) => Math.abs(error) / (Math.abs(outcome) + Math.abs(outcome + error)) || 0 },
  wape: { term: Math.abs, divisor: "outcomes", summed: true },
  mase: { term: Math.abs, divisor: "absolute" },
  rmsse: { term: squared, divisor: "square", root: true },
};

/** The metrics that can be asked for. `coverage:80` is that of the 80% interval. */
export const METRIC_NAMES: readonly string[] = [...Object.keys(POINT), "wis", "coverage"];

/** Whether a metric is scaled by the history of the outcomes. */
export function needsHistory(name: string): boolean {
  return (POINT[name]?.divisor ?? "outcomes") !== "outcomes";
}

/** Whether a metric is of quantiles alone. */
export function needsQuantiles(name: string): boolean {
  return /^(?:wis$|coverage)/.test(name);
}

function ofPoint({ term, divisor, summed, root }: PointMetric, place: number): MetricFactory {
  return ({ table, scales }) => {
    const divisors = divisor && { outcomes: table.outcomes, ...scales }[divisor];
    return {
      ...MEAN,
      add(total, values, at, outcome, row) {
        const size = divisors ? Math.abs(divisors[row]) : 1;
        if (!summed && !(size > 0)) return;
        const value = term(values[at + place] - outcome, outcome);
        total.sum += summed ? value : value / size;
        total.count += summed ? size : 1;
      },
      value: (total) => (root && total.count > 0 ? Math.sqrt(total.sum / total.count) : MEAN.value(total)),
      leftOut: divisors && (() => leftOutBy(divisors, summed === true, groupIntoCells(table))),
    };
  };
}

/** The interval that `coverage` alone stands for: that of 95% if there is one, and otherwise the widest. */
export function usualInterval(target: Target): Share | undefined {
  const intervals = coverages(target);
  return intervals.find(({ level }) => level === 0.95) ?? intervals.at(-1);
}

/** The metrics that suit some forecasts. Quantiles are judged as points by their median. */
function suitedTo(target: Target): Map<string, MetricFactory> {
  const suited = new Map<string, MetricFactory>();
  const place = target.kind === "quantiles" ? target.levels.indexOf(0.5) : target.kind === "point" ? 0 : -1;
  if (place >= 0)
    for (const [name, metric] of Object.entries(POINT)) suited.set(name, ofPoint(metric, place));
  if (target.kind === "quantiles") suited.set("wis", () => meanLoss(wis(target.levels)));
  const usual = usualInterval(target);
  if (usual) suited.set("coverage", () => meanLoss(usual));
  for (const each of coverages(target))
    suited.set(`coverage:${Number((100 * each.level).toPrecision(9))}`, () => meanLoss(each));
  return suited;
}

/** The metrics of some names. Left out, they are the usual ones for such forecasts. */
export function resolveMetrics(target: Target, names?: readonly string[]): Map<string, MetricFactory> {
  const suited = suitedTo(target);
  const usual = target.kind === "quantiles" ? ["wis", "coverage"] : ["mae", "rmse", "bias"];
  const entries = (names ?? usual.filter((name) => suited.has(name))).map((name) => {
    const metric = suited.get(name);
    if (metric) return [name, metric] as const;
    const choices = [...suited.keys()];
    const forecasts = {
      point: "point forecasts",
      quantiles: "these quantiles",
      classes: "class probabilities",
    };
    const advice =
      choices.length > 0 ? `Choose from: ${choices.join(", ")}.` : "They are scored by `loss`: brier or log.";
    throw new InputError(`The metric ${name} does not suit ${forecasts[target.kind]}. ${advice}`, {
      code: "unsuitable-metric",
    });
  });
  return new Map(entries);
}
