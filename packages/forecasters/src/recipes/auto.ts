import { named, type Recipe, wrapped } from "../learners/recipe.ts";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";

const regression: Recipe = { use: "correction", with: { penalty: 10, intercept: 0, robust: 1 } };

/** Blends that learn at different speeds. In a pool, nothing in them belongs to one series. */
function members(loss: Loss, pool: boolean): Recipe[] {
  const regresses = loss.width === 1 && !scoresProbabilities(loss) && !pool;
  return named({
    lead: { use: "trimmed-mean", with: { power: 3, halfLife: 20, ownRecord: pool ? 0 : 1 } },
    mean: { use: "mean" },
    recent: { use: "by-record", with: { power: 5, halfLife: 2 } },
    poly: wrapped("per-panel", { use: "ml-poly" }),
    ...(regresses && { regression: wrapped("per-series", regression) }),
  });
}

/** Experts seldom spread as far as outcomes do, so no average of them need reach the quantile or expectile wanted. */
function atLevel(blend: Recipe, { form }: Loss): Recipe {
  if (form?.kind !== "pinball" && form?.kind !== "expectile") return blend;
  return wrapped(form.kind === "pinball" ? "quantile" : "expectile", blend, { tau: form.tau });
}

/**
 * The default, with one setting for all data. From the inside out: a stack that the series of a panel learn together,
 * on scaled losses; a guard against wild forecasts; and a mixture for each series that carries the guarantee.
 */
export function autoRecipe(loss: Loss, pool: boolean): Recipe {
  const stack = { use: "stack", with: { warmUp: 2, skipUninformed: 1 }, of: members(loss, pool) };
  const scaled = wrapped("scaled", wrapped("per-panel", stack), { wideRows: 1 });
  return wrapped("hedged", atLevel(wrapped("guard", scaled, { wideRows: 1 }), loss));
}
