import { InputError } from "@noregret/core";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import type { Target } from "../table/table.ts";

/** The quantiles that are wanted beside a blend. */
export interface QuantileRequest {
  /** Central intervals, in percent: `[80, 95]`. */
  level?: readonly number[];
  /** Quantile levels between 0 and 1: `[0.05, 0.5]`. */
  quantiles?: readonly number[];
  /** What a unit too few costs, and a unit too many. The decision is the quantile at `short / (short + over)`. */
  cost?: readonly number[];
}

export const QUANTILE_OPTIONS = ["level", "quantiles", "cost"] as const satisfies (keyof QuantileRequest)[];

/** A request that has been checked. Its lists rise, and hold nothing twice. */
export interface QuantilePlan {
  /** Every level that is calibrated: those that were asked for, their mirror images and the median. */
  levels: number[];
  level: number[];
  /** Where the experts forecast quantiles, their levels are among these. */
  quantiles: number[];
  cost?: number[];
}

const MOST_LEVELS = 999;
/** Levels are told apart to so many decimals, so that `1 - 0.9` is `0.1`. */
const DECIMALS = 12;

const tidy = (level: number): number => Number(level.toFixed(DECIMALS));
const rising = (values: readonly number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

/** The levels of the two ends of a central interval that is given in percent. */
export function endsOf(percent: number): [number, number] {
  const low = tidy((100 - percent) / 200);
  return [low, tidy(1 - low)];
}

/** The level of the quantity whose expected cost is least: the newsvendor's critical ratio. */
export function criticalRatio([short, over]: readonly number[]): number {
  return tidy(1 / (1 + over / short));
}

/** Where a level is among the calibrated ones. */
export function positionOf({ levels }: { levels: readonly number[] }, level: number): number {
  return levels.findIndex((each) => Math.abs(each - level) < 0.5 * 10 ** -DECIMALS);
}

function refuse(description: string): never {
  throw new InputError(description, { code: "invalid-level" });
}

function requireValid(request: QuantileRequest): void {
  for (const name of QUANTILE_OPTIONS)
    if (!Array.isArray(request[name] ?? [])) refuse(`\`${name}\` must be a list of numbers.`);
  const { level = [], quantiles = [], cost = [] } = request;
  const within = (value: number, top: number): boolean =>
    typeof value === "number" && tidy(value / top / 2) > 0 && tidy(value / top / 2) < 0.5;
  for (const percent of level)
    if (!within(percent, 100)) refuse(`\`level\` is in percent, above 0 and below 100; got ${percent}.`);
  for (const share of level)
    if (share < 1)
      refuse(`\`level\` is in percent; got ${share}. For ${tidy(100 * share)}%, write ${tidy(100 * share)}.`);
  for (const fraction of quantiles)
    if (!within(fraction, 1)) refuse(`\`quantiles\` are above 0 and below 1, such as 0.05; got ${fraction}.`);
  if (cost.length === 0) return;
  if (cost.length !== 2 || !cost.every((each) => each > 0) || !within(criticalRatio(cost), 1)) {
    throw new InputError(
      `\`cost\` takes two positive numbers of comparable size, the cost of a unit short and of a unit over; got ${cost.join(":")}.`,
      { code: "invalid-cost" },
    );
  }
}

/** Validates a request and lists the levels to calibrate. Undefined if it asks for none. */
export function planQuantiles(
  request: QuantileRequest,
  target: Target,
  loss: Loss,
): QuantilePlan | undefined {
  requireValid(request);
  const { level = [], quantiles = [], cost = [] } = request;
  const asked = [...level.flatMap(endsOf), ...quantiles, ...(cost.length > 0 ? [criticalRatio(cost)] : [])];
  if (asked.length === 0) return undefined;
  if (target.kind === "classes" || scoresProbabilities(loss)) {
    throw new InputError(
      "`level`, `quantiles` and `cost` are for forecasts of an amount, and these are probabilities. `payoff` decides from those.",
      { code: "not-an-amount" },
    );
  }
  const own = target.kind === "quantiles" ? target.levels.map(tidy) : [];
  const [lowest = 0, highest = 1] = [own[0], own.at(-1)];
  for (const each of asked.map(tidy)) {
    if (each < lowest || each > highest)
      refuse(
        `The quantile at ${each} is needed, but the experts' levels only run from ${lowest} to ${highest}.`,
      );
  }
  const tails = rising([...asked, ...own].map((each) => tidy(Math.min(each, 1 - each)))).filter(
    (tail) => tail < 0.5,
  );
  const levels = [...tails, 0.5, ...tails.toReversed().map((tail) => tidy(1 - tail))];
  if (levels.length > MOST_LEVELS) refuse(`At most ${MOST_LEVELS} levels can be calibrated at once.`);
  return {
    levels,
    level: rising(level),
    quantiles: rising([...quantiles.map(tidy), ...own]),
    ...(cost.length > 0 && { cost: [...cost] }),
  };
}

/** The name of each column that was asked for, and its position among the calibrated levels. */
export function quantileColumns(plan: QuantilePlan): [name: string, position: number][] {
  const { level, quantiles, cost } = plan;
  const named: (readonly [string, number])[] = [
    ...quantiles.map((each) => [`blend_q${each}`, each] as const),
    ...level.toReversed().map((percent) => [`blend-lo-${percent}`, endsOf(percent)[0]] as const),
    ...level.map((percent) => [`blend-hi-${percent}`, endsOf(percent)[1]] as const),
    ...(cost ? [["decision", criticalRatio(cost)] as const] : []),
  ];
  return named.map(([name, each]) => [name, positionOf(plan, each)]);
}

/** The lists of a request that are not empty, each taken from an `earlier` request if it was left out. */
export function mergeRequest(
  given: QuantileRequest,
  earlier: QuantileRequest = {},
): Partial<Record<keyof QuantileRequest, number[]>> {
  requireValid(given);
  const lists = QUANTILE_OPTIONS.map((name) => [name, [...(given[name] ?? earlier[name] ?? [])]] as const);
  return Object.fromEntries(lists.filter(([, list]) => list.length > 0));
}
