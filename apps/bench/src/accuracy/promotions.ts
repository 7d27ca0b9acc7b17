import { blend } from "@noregret/forecasters";
import type { Benchmark } from "../section.ts";
import { geometricMean } from "./cases.ts";
import { foreseenByTwo, missedByTheBest, type Promotions } from "./promotion-data.ts";
import { atMost, targets } from "./targets.ts";

/** The blend's MSE over the plain mean's in the typical series, and the share of promotions within the 95% interval. */
function measure(
  scenario: (seed: string) => Promotions,
  seeds: number,
): { typical: number; covered: number } {
  const runs = Array.from({ length: seeds }, (_, seed) => {
    const { table, promoted } = scenario(`promotions ${seed}`);
    const { summary, quantiles } = blend(table, { level: [95], hindsight: false });
    const hits = promoted.map((row) => {
      const [low, , high] = quantiles?.vector(row) ?? [];
      return low <= table.outcomes[row] && table.outcomes[row] <= high;
    });
    return { ratio: summary.relative.mean ?? Number.NaN, hits };
  });
  const hits = runs.flatMap((run) => run.hits);
  return {
    typical: geometricMean(runs.map(({ ratio }) => ratio)),
    covered: hits.filter(Boolean).length / hits.length,
  };
}

/** The default on the days when the experts disagree far more than usual. */
export const promotions: Benchmark = ({ short }) => {
  const [panels, series] = short ? [10, 150] : [30, 750];
  const [foreseen, missed] = [measure(foreseenByTwo, panels), measure(missedByTheBest, series)];
  return [
    targets(
      "The default on promotions",
      `MSE in the typical series, of ${panels} seeded panels and ${series} seeded single series.`,
      [
        atMost("two of six experts foresee them: auto / mean", 0.5, foreseen.typical),
        atMost("the share of those outside the 95% interval", 0.1, 1 - foreseen.covered),
        atMost("only the best expert misses them: auto / mean", 0.5, missed.typical),
      ],
    ),
  ];
};
