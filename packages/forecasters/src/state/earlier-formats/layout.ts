import { coverages, shareBelow } from "../../evaluate/metric.ts";
import type { ScoreLayout } from "../../evaluate/score-table.ts";
import { BASELINES } from "../../evaluate/totals.ts";
import { OWN } from "../../learners/recipe.ts";
import { resolveLoss } from "../../losses/named.ts";
import type { EarlierState } from "./earlier-state.ts";

/** The names of the cells in an earlier state's totals. Its loss may be the user's own, and is known only by name. */
export function totalsLayout({
  settings,
  recipe,
  experts,
  compared,
}: Pick<EarlierState, "settings" | "recipe" | "experts" | "compared">): ScoreLayout {
  const { target, loss, pool, series } = settings;
  const below = /^(pinball|expectile):/.test(loss) ? shareBelow(resolveLoss(loss, target)) : undefined;
  return {
    rows: ["rows"],
    baselines: BASELINES,
    experts,
    compared,
    weights: experts,
    ...(pool && series && ["pooled", OWN].includes(recipe?.use ?? OWN) && { regrets: experts }),
    ...(target.kind === "quantiles" && { blendCoverage: coverages(target).map(({ level }) => level) }),
    ...(below && { belowBlend: [below.level] }),
  };
}
