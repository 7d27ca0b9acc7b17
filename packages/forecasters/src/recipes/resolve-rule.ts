import { InputError } from "@noregret/core";
import { pooled } from "../learners/combinators/keys.ts";
import type { LearnerFactory } from "../learners/learner.ts";
import { OWN, PARAMETER_NAMES, type Recipe, type RuleParameters, wrapped } from "../learners/recipe.ts";
import type { Loss } from "../losses/loss.ts";
import { autoRecipe } from "./auto.ts";
import { build, PARTS, RULES } from "./registry.ts";
import { listStages, resolveStages, type StageChoice, type Stages } from "./stages.ts";

export type RuleName = "auto" | keyof typeof RULES;

/** The built-in rules, the default first. */
export const RULE_NAMES = ["auto", ...Object.keys(RULES)] as RuleName[];

/** A learner of your own, with the name that a summary gives it. */
export interface OwnRule {
  name: string;
  learner: LearnerFactory;
}

export interface ResolvedRule extends OwnRule {
  recipe: Recipe;
  /** The stages that the recipe lists. */
  stages: Stages;
  /** One learner serves all series, and has one guarantee for them. */
  pooled: boolean;
}

export interface RuleChoice extends RuleParameters, StageChoice {
  /** One of `RULE_NAMES` (`auto` by default), or a learner of your own. */
  rule?: string | OwnRule;
  /** Learn one set of weights from all series together. */
  pool?: boolean;
  /** Let each series learn alone. By default, under `auto`, they learn from each other. */
  separate?: boolean;
  /** False keeps the guard of `auto` from setting any forecast aside. */
  guard?: boolean;
}

/** A rule with the given parameters. Those that are left out are tuned, by stacking a member for each value. */
export function ruleRecipe(use: string, given: RuleParameters): Recipe {
  let settings: Record<string, number>[] = [{}];
  for (const parameter of PARAMETER_NAMES) {
    const value = given[parameter];
    const tried = value === undefined ? (PARTS[use].takes?.[parameter] ?? [{}]) : [{ [parameter]: value }];
    settings = settings.flatMap((earlier) => tried.map((each) => ({ ...earlier, ...each })));
  }
  if (settings.length === 1) return { use, with: settings[0] };
  return {
    use: "stack",
    of: settings.map((each) => ({ name: Object.entries(each).flat().join(" "), use, with: each })),
  };
}

function requireTaken(name: string, builtIn: boolean, given: RuleParameters): void {
  for (const parameter of PARAMETER_NAMES) {
    const takers: string[] = RULE_NAMES.filter((other) => PARTS[other]?.takes?.[parameter]);
    if (given[parameter] === undefined || (builtIn && takers.includes(name))) continue;
    throw new InputError(
      `The rule ${name} has no ${parameter}. Leave it out, or choose ${takers.join(", ")}.`,
      {
        code: "unused-parameter",
      },
    );
  }
}

/** The recipe with its guard on or off. Its memory is the same either way, so a saved state can switch. */
function withGuard(recipe: Recipe, on: boolean): Recipe {
  const of = recipe.of?.map((member) => withGuard(member, on));
  return {
    ...recipe,
    ...(of && { of }),
    ...(recipe.use === "guard" && { with: { ...recipe.with, off: on ? 0 : 1 } }),
  };
}

/** The learner and the stages that the options ask for. Where a saved state has a recipe, that is the one to follow. */
export function resolveRule(
  choice: RuleChoice,
  loss: Loss,
  isStated: boolean,
  saved?: Recipe | null,
): ResolvedRule {
  const { recipe, ...rule } = resolveLearner(choice, loss, saved);
  const stages = resolveStages(choice, { loss, isStated, isAuto: (choice.rule ?? "auto") === "auto" }, saved);
  const listed = listStages(stages);
  return { ...rule, recipe: listed.length > 0 ? { ...recipe, stages: listed } : recipe, stages };
}

function resolveLearner(choice: RuleChoice, loss: Loss, saved?: Recipe | null): Omit<ResolvedRule, "stages"> {
  const { rule = "auto", pool = false, separate, guard } = choice;
  if (pool && separate) {
    throw new InputError(
      "`pool` has the series share all that they learn, and `separate` nothing. Choose one.",
      { code: "conflicting-options" },
    );
  }
  if (typeof rule !== "string") {
    requireTaken(rule.name, false, choice);
    return {
      name: rule.name,
      learner: pool ? pooled(rule.learner) : rule.learner,
      recipe: { use: OWN },
      pooled: pool,
    };
  }
  if (!RULE_NAMES.includes(rule as RuleName)) {
    throw new InputError(`${JSON.stringify(rule)} is not a rule. Choose from: ${RULE_NAMES.join(", ")}.`, {
      code: "unknown-rule",
    });
  }
  requireTaken(rule, true, choice);
  const bare = (): Recipe => (pool ? wrapped("pooled", ruleRecipe(rule, choice)) : ruleRecipe(rule, choice));
  const chosen = saved ?? (rule === "auto" ? autoRecipe(loss, pool) : bare());
  const recipe = guard === undefined ? chosen : withGuard(chosen, guard);
  return { name: rule, learner: build(recipe), recipe, pooled: recipe.use === "pooled" };
}
