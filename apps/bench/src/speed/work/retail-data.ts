import { createRandom } from "@noregret/core";
import type { OutputColumn, OutputTable } from "@noregret/tables";

/** The size of a backtest. */
export interface Shape {
  series: number;
  cutoffs: number;
  /** Days that are forecast from each cutoff. */
  steps: number;
  experts: number;
}

export const MODELS = ["AutoETS", "AutoARIMA", "Theta", "SeasonalNaive", "LGBMRegressor"];

/** The date that many days after the start of 2015. */
export const dayText = (day: number): string =>
  new Date(Date.UTC(2015, 0, 1 + day)).toISOString().slice(0, 10);

/** One series' sales and then its forecasts, for each day. A later cutoff leaves the earlier ones as they were. */
function fillSeries(values: Float64Array, series: number, { cutoffs, steps, experts }: Shape): void {
  const random = createRandom(`retail ${series}`);
  const level = Math.exp(1.5 + random.normal());
  const spread = Array.from(
    { length: experts },
    (_, k) => (0.05 + 0.04 * (k % 5)) * (0.5 + random.uniform()),
  );
  let at = 0;
  for (let cutoff = 0; cutoff < cutoffs; cutoff++) {
    const bias = spread.map((size) => size * random.normal());
    for (let step = 0; step < steps; step++) {
      const demand = level * (1 + 0.3 * Math.sin((2 * Math.PI * (cutoff * steps + step)) / 7));
      values[at++] = Math.max(0, Math.round(demand + Math.sqrt(demand) * random.normal()));
      for (let k = 0; k < experts; k++)
        values[at++] =
          Math.round(1e6 * demand * (1 + bias[k] + 2 * spread[k] * (random.uniform() - 0.5))) / 1e6;
    }
  }
}

/** Daily sales and their forecasts, as the cross-validation of Nixtla's libraries lays them out. */
export function retailTable(shape: Shape): OutputTable {
  const { series, cutoffs, steps, experts } = shape;
  const [days, width] = [cutoffs * steps, experts + 1];
  const values = new Float64Array(series * days * width);
  for (let each = 0; each < series; each++) fillSeries(values.subarray(each * days * width), each, shape);
  const dates = Array.from({ length: days + 1 }, (_, day) => dayText(day));
  const ids = Array.from({ length: series }, (_, each) => `item_${Math.floor(each / 10)}_store_${each % 10}`);
  const names = ["y", ...Array.from({ length: experts }, (_, k) => MODELS[k] ?? `model${k + 1}`)];
  const columns: OutputColumn[] = [
    { name: "unique_id", type: "text", at: (row) => ids[Math.floor(row / days)] },
    { name: "ds", type: "date", at: (row) => dates[(row % days) + 1] },
    { name: "cutoff", type: "date", at: (row) => dates[(row % days) - (row % steps)] },
    ...names.map(
      (name, at): OutputColumn => ({ name, type: "number", at: (row) => values[row * width + at] }),
    ),
  ];
  return { length: series * days, columns };
}
