import { type Random, sum } from "@noregret/core";
import type { Verdict } from "@noregret/forecasters";
import { testGain } from "@noregret/forecasters/internal";
import type { Section } from "../../section.ts";
import { type Limits, Rates } from "./rates.ts";
import { autoregression, normal, times } from "./scenarios.ts";

const SERIES = 300;

/** What the blend's loss is multiplied by in each window, in all series alike. */
type Shocks = (random: Random, n: number) => number[];

const fair = (z: number): number => Math.exp(0.2 * z - 0.02);

const cancelling: Shocks = (random, n) => {
  const shocks = normal(random, n).map(fair);
  return shocks.map((shock) => (shock * (n - 1)) / sum(shocks.slice(1)));
};

const PANELS: Record<string, { shocks: Shocks; limits(n: number): Limits }> = {
  "no shock": { shocks: (_, n) => times(n, () => 1), limits: () => ({ most: 7 }) },
  "shocks that cancel": { shocks: cancelling, limits: () => ({ most: 7 }) },
  "independent shocks": {
    shocks: (random, n) => normal(random, n).map(fair),
    limits: () => ({ most: 7 }),
  },
  "persistent shocks": {
    shocks: (random, n) => autoregression(0.9)(random, n).map(fair),
    limits: () => ({}),
  },
  "a real gain of 25%": {
    shocks: (_, n) => times(n, () => 0.75),
    limits: (n) => ({ least: n === 4 ? 78 : 95 }),
  },
};

function verdictOf(shocks: readonly number[], random: Random): Verdict {
  const [blend, rival] = times(2, () => shocks.map(() => 0));
  const series = { blend: times(SERIES, () => 0), rival: times(SERIES, () => 0) };
  for (let s = 0; s < SERIES; s++) {
    const size = Math.exp(random.normal());
    for (const [t, shock] of shocks.entries()) {
      const shared = random.normal();
      const theirs = size * Math.abs(shared + random.normal());
      // In the first window the blend has learned nothing.
      const ours = t === 0 ? theirs : shock * size * Math.abs(shared + random.normal());
      blend[t] += ours;
      rival[t] += theirs;
      series.blend[s] += ours;
      series.rival[s] += theirs;
    }
  }
  return testGain({ blend, rival, series, rounds: SERIES * shocks.length }, 0).verdict;
}

/** Verdicts on many series with few windows. */
export function panels(share: number): Section {
  const rates = new Rates(
    "Verdicts across series",
    `${SERIES} series of unequal size. Any verdict counts, but for the real gain only better.`,
    2000,
    share,
  );
  for (const [name, { shocks, limits }] of Object.entries(PANELS)) {
    for (const n of [4, 5, 6, 7]) {
      rates.measure(name, `${n} windows`, limits(n), (random) => {
        const verdict = verdictOf(shocks(random, n), random);
        return limits(n).least ? verdict === "better-in-these-windows" : verdict !== "undecided";
      });
    }
  }
  return rates.section;
}
