import { closeSync, openSync, writeSync } from "node:fs";
import { createRandom } from "@noregret/core";
import type { ForecastTable } from "@noregret/forecasters";

/** A seeded table of point forecasts, each expert with its own bias and noise. */
export function panel(rows: number, experts: number): ForecastTable {
  const random = createRandom(`${rows} by ${experts}`);
  const names = Array.from({ length: experts }, (_, k) => `model${k + 1}`);
  const bias = names.map(() => random.normal());
  const noise = names.map(() => 4 + 8 * random.uniform());
  const values = new Float64Array(rows * experts);
  const outcomes = new Float64Array(rows);
  for (let t = 0; t < rows; t++) {
    const signal = 100 + 20 * Math.sin(t / 50);
    outcomes[t] = signal + random.normal();
    for (let k = 0; k < experts; k++)
      values[t * experts + k] = signal + bias[k] + noise[k] * (random.uniform() - 0.5);
  }
  return { target: { kind: "point" }, experts: { names, values }, outcomes };
}

export interface Shape {
  /** In each series. */
  rows: number;
  experts: number;
  series?: number;
  /** Between rows. The default is 1. */
  hours?: number;
}

/** Writes a panel as a CSV file with six decimals. */
export function writePanel(path: string, { rows, experts: count, series = 1, hours = 1 }: Shape): string {
  const { experts, outcomes } = panel(rows * series, count);
  const id = (name: string): string[] => (series > 1 ? [name] : []);
  const file = openSync(path, "w");
  let text = `${[...id("unique_id"), "time", "y", ...experts.names].join()}\n`;
  for (let row = 0; row < outcomes.length; row++) {
    const time = new Date(Date.UTC(1950, 0, 1, hours * (row % rows)))
      .toISOString()
      .slice(0, 16)
      .replace("T", " ");
    const numbers = [outcomes[row], ...experts.values.subarray(row * count, (row + 1) * count)];
    text += `${[...id(`s${Math.floor(row / rows)}`), time, ...numbers.map((x) => x.toFixed(6))].join()}\n`;
    if (text.length < 1e6 && row < outcomes.length - 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
  return path;
}
