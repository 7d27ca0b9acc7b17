import { planQuantiles, type QuantilePlan, type QuantileRequest } from "../intervals/request.ts";
import type { Recipe } from "../learners/recipe.ts";
import type { Loss } from "../losses/loss.ts";
import { resolveLoss } from "../losses/named.ts";
import type { Hierarchy } from "../stages/add-up/find-sums.ts";
import type { Target } from "../table/table.ts";
import { type ResolvedRule, type RuleChoice, resolveRule } from "./resolve-rule.ts";

/** The loss, the learner and the stages that the options ask for, with the quantiles that are to be given. */
export interface ResolvedMethod {
  target: Target;
  loss: Loss;
  rule: ResolvedRule;
  intervals?: QuantilePlan;
  /** The totals that are to be made the sums of their parts. They depend on the table. */
  hierarchy?: Hierarchy;
}

/** Calibration changes no blend and is no part of a recipe, so a saved state can take it up or leave it at any time. */
export function resolveMethod(
  options: RuleChoice & QuantileRequest & { loss?: string | Loss },
  target: Target,
  recipe?: Recipe | null,
  /** The timing was not merely assumed, so the corrector may rely on the latest outcomes. */
  isStated = false,
): ResolvedMethod {
  const loss = resolveLoss(options.loss, target);
  return {
    target,
    loss,
    rule: resolveRule(options, loss, isStated, recipe),
    intervals: planQuantiles(options, target, loss),
  };
}
