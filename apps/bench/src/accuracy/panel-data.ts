import { join } from "node:path";
import { createRandom } from "@noregret/core";
import { forecastTable } from "@noregret/forecasters";
import { readForecasts } from "@noregret/tables";
import type { Case } from "./cases.ts";
import { HUB_ENSEMBLE, readCase } from "./public-data.ts";

const SERIES = 200;
const WINDOWS = 5;
const STEPS = 6;
const EXPERTS = 6;

/** The size of an expert's error in a series, in units of that series' own noise. */
type Skill = (expert: number, series: number) => number;

/** Backtest windows of series of very different sizes. An expert's error persists through a window, as real ones do. */
function seededPanel(name: string, skill: Skill, wildShare = 0): Case {
  const random = createRandom(name);
  const experts = Array.from({ length: EXPERTS }, (): number[] => []);
  const [series, time, cutoff, outcomes]: [string[], number[], number[], number[]] = [[], [], [], []];
  for (let s = 0; s < SERIES; s++) {
    const size = Math.exp(2 * random.normal());
    for (let start = 0; start < WINDOWS * STEPS; start += STEPS) {
      const lasting = experts.map(() => random.normal() * (random.uniform() < wildShare ? 30 : 1));
      for (let step = 1; step <= STEPS; step++) {
        series.push(`series ${s}`);
        time.push(start + step);
        cutoff.push(start);
        outcomes.push(size * (20 + random.normal()));
        for (const [k, forecasts] of experts.entries())
          forecasts.push(size * (20 + (skill(k, s) * (lasting[k] + random.normal())) / 2));
      }
    }
  }
  const named = Object.fromEntries(experts.map((forecasts, k) => [`expert ${k + 1}`, forecasts]));
  return { name, loss: "absolute", table: forecastTable({ series, time, cutoff, outcomes, experts: named }) };
}

/** Seeded panels, each with one thing to learn. */
export function seededPanels(): Case[] {
  return [
    seededPanel("one ranking for all series", (k) => 1 + k),
    seededPanel("a best expert for each series", (k, s) => (k === s % EXPERTS ? 0.5 : 4)),
    seededPanel("an occasional wild window", () => 1, 0.05),
  ];
}

async function fluSeason(folder: string, year: number): Promise<Case> {
  const name = `panels/flu-${year}`;
  const compare = [HUB_ENSEMBLE, ...(year === 2024 ? ["FluSight-trained_mean", "FluSight-trained_med"] : [])];
  const { table } = await readForecasts([join(folder, `${name}.csv.gz`)], {
    truth: join(folder, `${name}-truth.csv`),
    compare,
  });
  return { name, loss: "wis", table };
}

/** The eight public panels that docs/methods/benchmarks.md describes. */
export async function publicPanels(folder: string): Promise<Case[]> {
  const points = ["m4-hourly-cv", "carparts-cv", "hospital-cv", "m3-yearly-cv", "m3-monthly-sf"].map(
    (name) => `panels/${name}`,
  );
  return Promise.all([
    ...["statsforecast-cv", ...points].map((name) => readCase(folder, name, "absolute")),
    ...[2023, 2024].map((year) => fluSeason(folder, year)),
  ]);
}
