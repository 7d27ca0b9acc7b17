import { named, type Recipe, wrapped } from "../../../learners/recipe.ts";
import { ruleRecipe } from "../../../recipes/resolve-rule.ts";
import type { Version1 } from "./schema.ts";

const forgetting = (inner: Recipe, halfLife: number): Recipe => wrapped("forgetting", inner, { halfLife });
const correction = (penalty: number, intercept: number): Recipe => ({
  use: "correction",
  with: { penalty, intercept },
});

/** What `auto` was in format 1. Such a state keeps these members for good. */
function auto(probabilities: boolean, width: number): Recipe {
  const members = named({
    mean: { use: "mean" },
    median: { use: "median" },
    poly: { use: "ml-poly" },
    slow: forgetting({ use: "recent-loss", with: { power: 5 } }, 20),
    fast: forgetting({ use: "recent-loss", with: { power: 2 } }, 2),
    ...(width === 1 &&
      !probabilities && {
        regression: correction(10, 0),
        "recent regression": forgetting(correction(100, 1), 10),
        "step regression": wrapped("per-step", forgetting(correction(30, 1), 60)),
      }),
  });
  const stack = { use: "stack", with: { firstMass: 4, warmUp: 4 }, of: members };
  return probabilities ? stack : wrapped("guard", stack);
}

/** The recipe of a built-in rule in format 1, which named its rule and did not hold it. */
export function version1Recipe(
  { rule, loss, eta, alpha, lambda, pool }: Version1["settings"],
  width: number,
): Recipe {
  const given = { eta: eta ?? undefined, alpha: alpha ?? undefined, lambda: lambda ?? undefined };
  const alone = rule === "auto" ? auto(loss === "brier" || loss === "log", width) : ruleRecipe(rule, given);
  return pool ? wrapped("pooled", alone) : alone;
}
