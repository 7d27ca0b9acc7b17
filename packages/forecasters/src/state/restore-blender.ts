import { InputError, requireKnownOptions } from "@noregret/core";
import type { Method } from "../blend/options.ts";
import { mergeRequest, QUANTILE_OPTIONS, type QuantileRequest } from "../intervals/request.ts";
import { OWN } from "../learners/recipe.ts";
import { Blender } from "./blender.ts";
import { parseBlender } from "./saved-blender.ts";

/**
 * A blender as it was saved. A rule, loss or stage of your own is code, which JSON cannot hold: give it again.
 * It may be asked for other quantiles than before.
 */
export function restoreBlender(
  json: unknown,
  own: Pick<Method, "rule" | "loss" | "stages"> & QuantileRequest = {},
): Blender {
  requireKnownOptions(own, ["rule", "loss", "stages", ...QUANTILE_OPTIONS], "restoreBlender");
  const saved = parseBlender(json);
  const { rule = saved.rule, loss = saved.loss } = own;
  const [ruleName, lossName] = [rule, loss].map((each) => (typeof each === "string" ? each : each.name));
  if (
    ruleName !== saved.rule ||
    lossName !== saved.loss ||
    ((saved.recipe?.use ?? OWN) === OWN) === (typeof rule === "string")
  ) {
    throw new InputError(
      `This blender was saved with the rule ${saved.rule} and the loss ${saved.loss}. Give those, if they are your own.`,
      { code: "state-mismatch" },
    );
  }
  return new Blender(
    {
      ...mergeRequest(own, saved),
      rule,
      loss,
      stages: own.stages,
      target: saved.target,
      experts: saved.experts,
      prior: Object.fromEntries(saved.prior),
    },
    saved,
  );
}
