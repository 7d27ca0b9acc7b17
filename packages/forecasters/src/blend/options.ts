import type { ReplayOptions } from "../engine/options.ts";
import { QUANTILE_OPTIONS, type QuantileRequest } from "../intervals/request.ts";
import { PARAMETER_NAMES } from "../learners/recipe.ts";
import type { Loss } from "../losses/loss.ts";
import type { RuleChoice } from "../recipes/resolve-rule.ts";
import type { SettledTiming, Timing } from "../schedule/timing.ts";

/** How to blend. */
export interface Method
  extends Omit<RuleChoice, "pool" | "separate">,
    Pick<ReplayOptions, "prior">,
    QuantileRequest {
  /** A name such as `absolute` or `pinball:0.9`, or a loss of your own. The default suits the target. */
  loss?: string | Loss;
}

export interface BlendOptions
  extends Method,
    RuleChoice,
    Omit<ReplayOptions, "resuming" | "weightSums" | "averages" | keyof RuleChoice> {
  timing?: Timing | SettledTiming;
  /** Make each series that is named as a total the sum of its parts. */
  addUp?: boolean;
  /** Find the best expert and the best blend in hindsight. On by default. */
  hindsight?: boolean;
}

export const METHOD_OPTIONS: (keyof Method)[] = [
  "rule",
  ...PARAMETER_NAMES,
  "loss",
  "prior",
  "guard",
  "correct",
  "given",
  "min",
  "max",
  "stages",
  ...QUANTILE_OPTIONS,
];

export const BLEND_OPTIONS: (keyof BlendOptions)[] = [
  ...METHOD_OPTIONS,
  "timing",
  "pool",
  "separate",
  "addUp",
  "hindsight",
  "weights",
  "trace",
  "onProgress",
];
