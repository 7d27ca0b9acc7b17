import type { Random } from "@noregret/core";
import { absolute, type ForecastTable, type Standing } from "@noregret/forecasters";
import { scoreboard } from "@noregret/forecasters/internal";
import type { Section } from "../../section.ts";
import { Rates } from "./rates.ts";
import { autoregression, normal, times } from "./scenarios.ts";

/** Each model's loss at each time, with NaN for a gap. None is better than the first. */
type Models = (random: Random, models: number, n: number) => number[][];

function sharing(lossOf: (error: number, place: number) => number): Models {
  return (random, models, n) => {
    const shared = normal(random, n);
    return times(models, (k) => shared.map((error) => lossOf(error + random.normal(), k / (models - 1))));
  };
}

/** Losses grow 25-fold, and each model misses a stretch of three tenths of the times. */
function withGaps(draw: Models): Models {
  return (random, models, n) =>
    draw(random, models, n).map((losses) => {
      const start = Math.floor(0.7 * n * random.uniform());
      return losses.map((loss, t) =>
        t >= start && t < start + 0.3 * n ? Number.NaN : loss * 25 ** ((t + 1) / n),
      );
    });
}

const plain = sharing((error) => error * error);

const SCENARIOS: Record<string, Models> = {
  plain,
  "AR 0.9": (random, models, n) =>
    times(models, () => autoregression(0.9)(random, n).map((x) => Math.exp(0.2 * x))),
  skew: (random, models, n) =>
    times(models, (k) => times(n, () => 1 + Math.exp(k === 0 ? 1.125 : 1.5 * random.normal()))),
  gaps: withGaps(plain),
  spread: withGaps(sharing((error, place) => (1 + 2 * place) * Math.abs(error))),
};

/** Against outcomes of 0 under absolute loss, a forecast is its own loss. */
function bestOf(losses: number[][]): Standing[] {
  const { length } = losses[0];
  const values = new Float64Array(length * losses.length);
  for (const [k, own] of losses.entries())
    for (const [t, loss] of own.entries()) values[t * losses.length + k] = loss;
  const table: ForecastTable = {
    target: { kind: "point" },
    outcomes: new Float64Array(length),
    experts: { names: losses.map((_, k) => String(k)), values },
  };
  const field = { table, loss: absolute, rules: [], issued: Float64Array.from(losses[0].keys()), overlap: 0 };
  return scoreboard(field, new Map()).forecasters.filter(({ amongBest }) => amongBest);
}

/** How often a model that no other beats is kept among the best. */
export function modelSets(share: number): Section {
  const rates = new Rates(
    "Models that cannot be told from the best",
    "How often the first of K models is kept, where none is better.",
    1000,
    share,
  );
  for (const [name, draw] of Object.entries(SCENARIOS)) {
    for (const models of [10, 80]) {
      for (const n of [50, 200]) {
        const column = `K=${models}, n=${n}`;
        const kept: number[] = [];
        rates.measure(name, column, { least: name === "skew" ? 88 : 94 }, (random) => {
          const best = bestOf(draw(random, models, n));
          kept.push(best.length);
          return best.some((each) => each.name === "0");
        });
        const most = models === 10 && n === 200 ? 4.5 : Infinity;
        if (name === "spread") rates.average("spread: models kept", column, kept, most);
      }
    }
  }
  return rates.section;
}
