import type { Loss } from "../losses/loss.ts";
import type { Round } from "./round.ts";

// With values up to 1e60, regrets from slopes up to this size can still be squared.
const STEEPEST = 1e70;

/** The reason given for having no guarantee once a slope has exceeded `STEEPEST`. */
export const UNBOUNDED = { reason: "the blend gave next to no probability to an outcome that happened" };

/** `linearised` regrets compete with every fixed convex blend, and differences of `losses` with the best expert. */
export type RegretKind = "linearised" | "losses";

/** Adds a forecast's regret to each expert to `totals`. If the regret is unbounded, it only returns false. */
export type AddRegrets = (
  round: Round,
  forecast: Float64Array,
  outcome: number,
  totals: Float64Array,
) => boolean;

/** Whether regrets can be taken from a slope. */
export function isLearnable(slope: Float64Array): boolean {
  for (let d = 0; d < slope.length; d++) if (!(Math.abs(slope[d]) <= STEEPEST)) return false;
  return true;
}

/** The regrets `a_k g . (p - x_k)`, where g is the slope of the loss at the forecast p, and a the activity. */
function linearised(loss: Loss): AddRegrets {
  const slope = new Float64Array(loss.width);
  return ({ activity, columns, experts, width }, forecast, outcome, totals) => {
    loss.slope(forecast, 0, outcome, slope);
    if (!isLearnable(slope)) return false;
    for (let d = 0; d < width; d++) {
      for (let k = 0; k < experts; k++)
        totals[k] += activity[k] * slope[d] * (forecast[d] - columns[d * experts + k]);
    }
    return true;
  };
}

/** The regrets `a_k (L(p) - L(x_k))`. */
function ofLosses(loss: Loss): AddRegrets {
  return (round, forecast, outcome, totals) => {
    const own = loss.value(forecast, 0, outcome);
    if (own === Infinity) return false;
    const losses = round.losses(loss, outcome);
    for (let k = 0; k < round.experts; k++) totals[k] += round.activity[k] * (own - losses[k]);
    return true;
  };
}

export function regretsUnder(loss: Loss, kind: RegretKind = "linearised"): AddRegrets {
  return kind === "linearised" ? linearised(loss) : ofLosses(loss);
}
