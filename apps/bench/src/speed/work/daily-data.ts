import { createRandom } from "@noregret/core";
import type { OutputColumn, OutputTable } from "@noregret/tables";
import { dayText, MODELS } from "./retail-data.ts";

export const STEPS = 28;

/** Which rows a file has: the forecasts that were made after some days, and the outcomes of some days. */
export interface Morning {
  series: number;
  cutoffs: readonly number[];
  outcomes: readonly number[];
  /** Outcomes before this day are one higher than they were first given. */
  revisedBefore?: number;
}

/**
 * A daily job's file, with forecasts for the next 28 days to two decimals. An outcome comes in the row that forecast it
 * one day ahead, which has no forecasts unless its cutoff is in the file too.
 */
export function morningTable({ series, cutoffs, outcomes, revisedBefore = 0 }: Morning): OutputTable {
  const alone = outcomes.filter((day) => !cutoffs.includes(day - 1));
  const rows = [
    ...alone.map((day) => ({ day, cutoff: day - 1, isForecast: false })),
    ...cutoffs.flatMap((cutoff) =>
      Array.from({ length: STEPS }, (_, step) => ({ day: cutoff + 1 + step, cutoff, isForecast: true })),
    ),
  ];
  const width = 1 + MODELS.length;
  const values = new Float64Array(series * rows.length * width).fill(Number.NaN);
  const noise = (name: string): Float64Array => {
    const random = createRandom(`daily ${name}`);
    return new Float64Array(series * MODELS.length).map(() => random.normal());
  };
  const [sizes, biases] = [noise("sizes"), noise("biases")];
  for (const [i, { day, cutoff, isForecast }] of rows.entries()) {
    const [sales, errors] = [noise(`sales ${day}`), noise(`errors ${cutoff} ${day}`)];
    for (let s = 0; s < series; s++) {
      const at = (s * rows.length + i) * width;
      const demand = Math.exp(1.5 + sizes[s]) * (1 + 0.3 * Math.sin((2 * Math.PI * day) / 7));
      if (outcomes.includes(day))
        values[at] =
          Math.max(0, Math.round(demand + Math.sqrt(demand) * sales[s])) + Number(day < revisedBefore);
      for (let k = 0, own = s * MODELS.length; isForecast && k < MODELS.length; k++, own++)
        values[at + 1 + k] =
          Math.round(100 * demand * Math.exp((0.05 + 0.04 * k) * (biases[own] + errors[own]))) / 100;
    }
  }
  const ids = Array.from({ length: series }, (_, each) => `item_${Math.floor(each / 10)}_store_${each % 10}`);
  const [days, made] = (["day", "cutoff"] as const).map((field) => rows.map((row) => dayText(row[field])));
  const columns: OutputColumn[] = [
    { name: "unique_id", type: "text", at: (row) => ids[Math.floor(row / rows.length)] },
    { name: "ds", type: "date", at: (row) => days[row % rows.length] },
    { name: "cutoff", type: "date", at: (row) => made[row % rows.length] },
    ...["y", ...MODELS].map(
      (name, at): OutputColumn => ({
        name,
        type: "number",
        at: (row) => (Number.isNaN(values[row * width + at]) ? null : values[row * width + at]),
      }),
    ),
  ];
  return { length: series * rows.length, columns };
}
