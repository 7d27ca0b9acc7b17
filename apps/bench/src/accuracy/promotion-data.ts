import { createRandom, sum } from "@noregret/core";
import { type ForecastTable, forecastTable } from "@noregret/forecasters";

/** A table of sales, and the rows that had a promotion. */
export interface Promotions {
  table: ForecastTable;
  promoted: number[];
}

interface Day {
  series: string;
  time: number;
  outcome: number;
  forecasts: Record<string, number | null>;
  isPromoted: boolean;
}

function promotionsOf(days: readonly Day[]): Promotions {
  const names = Object.keys(days[0].forecasts);
  const table = forecastTable({
    series: days.map(({ series }) => series),
    time: days.map(({ time }) => time),
    outcomes: days.map(({ outcome }) => outcome),
    experts: Object.fromEntries(names.map((name) => [name, days.map(({ forecasts }) => forecasts[name])])),
  });
  return { table, promoted: [...days.keys()].filter((row) => days[row].isPromoted) };
}

const mean = (values: readonly number[]): number => sum(values) / values.length;

const ITEMS = 20;
const DAYS = 40;
/** How many days the models look back. */
const WINDOW = 12;

/** The least-squares line through some sales, one day on. */
function trendOf(sales: readonly number[]): number {
  const middle = (sales.length - 1) / 2;
  const slope =
    mean(sales.map((sold, day) => sold * (day - middle))) / mean(sales.map((_, day) => (day - middle) ** 2));
  return mean(sales) + slope * (middle + 1);
}

function item(series: string, seed: string): Day[] {
  const random = createRandom(`${seed} ${series}`);
  const between = (low: number, high: number): number => low + (high - low) * random.uniform();
  const factor = (spread: number): number => Math.exp(spread * random.normal());
  const [noise, chance, lift] = [between(0.04, 0.16), between(0.03, 0.1), between(2, 4)];
  const [sales, ordinary, days]: [number[], number[], Day[]] = [[], [], []];
  let level = 60 * factor(1);
  let smoothed = level;
  for (let time = -WINDOW; time < DAYS; time++) {
    level *= factor(0.02);
    const isPromoted = time >= 0 && random.uniform() < chance;
    const outcome = level * (isPromoted ? lift : 1) * factor(noise);
    if (time >= 0) {
      const hasPlan = isPromoted || random.uniform() < 0.3;
      const forecasts = {
        naive: sales[sales.length - 1],
        average: mean(sales.slice(-8)),
        smoothed,
        trend: trendOf(sales.slice(-WINDOW)),
        regression: mean(ordinary.slice(-WINDOW)) * (isPromoted ? lift * factor(0.2) : 1),
        planner: hasPlan ? level * (isPromoted ? lift : 1.2) * factor(0.15) : null,
      };
      days.push({ series, time, outcome, forecasts, isPromoted });
    }
    sales.push(outcome);
    if (!isPromoted) ordinary.push(outcome);
    smoothed += 0.2 * (outcome - smoothed);
  }
  return days;
}

/** Twenty items whose promotions sell two to four times as much. Of six experts, a regression and a planner foresee them. */
export function foreseenByTwo(seed: string): Promotions {
  return promotionsOf(Array.from({ length: ITEMS }, (_, i) => item(`item ${i}`, seed)).flat());
}

/** One short series with two to six experts. The one who is best on ordinary days is the only one to miss the promotions. */
export function missedByTheBest(seed: string): Promotions {
  const random = createRandom(seed);
  const [length, experts] = [5 + random.integer(56), 2 + random.integer(5)];
  return promotionsOf(
    Array.from({ length }, (_, time): Day => {
      const ordinary = 100 + 20 * Math.sin(time);
      const isPromoted = random.uniform() < 0.08;
      const expected = isPromoted ? 5 * ordinary : ordinary;
      const forecasts: Day["forecasts"] = { best: ordinary + 3 * random.normal() };
      for (let k = 1; k < experts; k++) forecasts[`expert ${k}`] = expected * (1 + 0.1 * random.normal());
      return {
        series: "item",
        time,
        outcome: expected * (1 + 0.03 * random.normal()),
        forecasts,
        isPromoted,
      };
    }),
  );
}
