import { join } from "node:path";
import { blend, type ForecastTable, play, type Series } from "@noregret/forecasters";
import { findSums, type Hierarchy, Projection, rowsBySeries } from "@noregret/forecasters/internal";
import { readForecasts, readTable } from "@noregret/tables";
import type { Benchmark, Section } from "../section.ts";
import { atMost, type Target, targets } from "./targets.ts";

const HIERARCHIES = {
  tourism: ["State", "Region", "Purpose"],
  pbs: ["Concession", "Type", "ATC1", "ATC2"],
  infant: ["State", "Sex"],
};

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

function grouped<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** Each series' past mean squared seasonal difference, by name. */
async function scalesOf(path: string, keys: number): Promise<Map<string, number>> {
  const { columns, length } = await readTable(path);
  const nameOf = (row: number): string =>
    columns
      .slice(0, keys)
      .map(({ values }) => values[row])
      .join(" / ");
  return new Map(Array.from({ length }, (_, row) => [nameOf(row), Number(columns[keys].values[row])]));
}

/** Rewrites the forecasts of each issue and time, which `change` is given with an entry for each series. */
function byTime(
  { series, time, origin }: ForecastTable,
  forecasts: Float64Array,
  change: (values: Float64Array, present: number[]) => Float64Array,
): Float64Array {
  const { names, index } = series as Series;
  const result = forecasts.slice();
  for (const rows of grouped(forecasts.keys(), (row) => `${origin?.values[row]} ${time?.values[row]}`)) {
    const values = new Float64Array(names.length + 1);
    for (const row of rows) values[index[row]] = forecasts[row];
    const changed = change(
      values,
      rows.map((row) => index[row]),
    );
    for (const row of rows) result[row] = changed[index[row]];
  }
  return result;
}

async function measure(
  folder: string,
  name: string,
  series: string[],
): Promise<{ row: Section["rows"][number]; change: number; checks: Target[] }> {
  const path = join(folder, "hierarchies", name);
  const { table } = await readForecasts([`${path}-cv.csv.gz`], { series });
  const scales = await scalesOf(`${path}-scale.csv`, series.length);
  const { names } = table.series as Series;
  const hierarchy = findSums(table, table.series as Series) as Hierarchy;
  const result = blend(table, { addUp: true, weights: true, hindsight: false });
  const [before, after] = [result.unreconciled?.blends as Float64Array, result.forecasts.buffer];
  const projection = new Projection(hierarchy);
  const fromLeaves = (values: Float64Array): Float64Array => {
    projection.addUp(values);
    return values;
  };
  const byLeastSquares = (values: Float64Array, present: number[]): Float64Array => {
    projection.forecast.set(values);
    projection.floor.fill(-Infinity);
    projection.variance.fill(0);
    for (const s of present) projection.variance[s] = 1;
    return projection.solve();
  };
  const rows = rowsBySeries(table);
  const scaled = [...names.keys()].filter((s) => (scales.get(names[s]) ?? 0) > 0);
  function rmsse(forecasts: Float64Array): number {
    const ofSeries = (s: number): number =>
      Math.sqrt(
        mean(Array.from(rows[s], (row) => (forecasts[row] - table.outcomes[row]) ** 2)) /
          (scales.get(names[s]) as number),
      );
    return mean(grouped(scaled, (s) => hierarchy.levels[s]).map((level) => mean(level.map(ofSeries))));
  }
  const changeOf = (forecasts: Float64Array): number => 100 * (rmsse(forecasts) / rmsse(before) - 1);
  const gap = byTime(table, after, fromLeaves).reduce(
    (most, sum, row) => Math.max(most, Math.abs(sum - after[row]) / Math.max(1, sum)),
    0,
  );
  const change = changeOf(after);
  return {
    row: {
      hierarchy: name,
      leaves: hierarchy.leaves.length,
      sums: result.summary.hierarchy?.sums ?? 0,
      "blend's RMSSE": rmsse(before),
      "bottom-up": changeOf(byTime(table, before, fromLeaves)),
      OLS: changeOf(byTime(table, before, byLeastSquares)),
      addUp: change,
    },
    change,
    checks: [
      atMost(`${name}: relative gap between a total and its parts`, 1e-9, gap),
      atMost(`${name}: negative blends`, 0, after.filter((value) => value < 0).length),
      atMost(`${name}: percent above the blend's RMSSE`, 0.3, change),
    ],
  };
}

async function leadTimeCoverage(folder: string): Promise<Target> {
  const { table } = await readForecasts([join(folder, "panels/hospital-cv.csv")], { leadTime: 4 });
  const { quantiles } = play(table, { cost: [9, 1] });
  // The levels come in pairs that mirror each other, so the decision is the last.
  const isCovered = (outcome: number, row: number): boolean =>
    outcome <= (quantiles?.vector(row)?.at(-1) ?? Number.NaN);
  const measured = table.outcomes.filter(isCovered).length / table.outcomes.length;
  return {
    target: "hospital: share covered by a decision at 9:1 for 4 steps, 0.85 to 0.93",
    measured,
    met: measured >= 0.85 && measured <= 0.93,
  };
}

/** Forecasts that add up, beside the two textbook ways, and forecasts of a sum over a lead time. */
export const sums: Benchmark = async ({ data }) => {
  if (data === undefined) return [];
  const results = [];
  for (const [name, series] of Object.entries(HIERARCHIES)) results.push(await measure(data, name, series));
  return [
    {
      title: "Adding up",
      method:
        "RMSSE, averaged within and then over the levels. The last three columns are its change in percent against the blend's.",
      rows: results.map(({ row }) => row),
      failures: [],
    },
    targets("Targets for sums", "The default blend, on all rows.", [
      ...results.flatMap(({ checks }) => checks),
      atMost("mean change of the RMSSE, in percent", 0, mean(results.map(({ change }) => change))),
      await leadTimeCoverage(data),
    ]),
  ];
};
