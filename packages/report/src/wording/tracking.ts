import type { PredictResult } from "@noregret/decisions";
import { formatCount, formatNumber, formatUpperBound } from "../format/index.ts";

/** The guarantee against sequences of models, if the mixture has one. */
export function trackingSentences({ tracking, guarantee }: PredictResult): string | false {
  if (!tracking) return false;
  const { stretches, regret, perStretch, bound } = tracking;
  const last = stretches[stretches.length - 1];
  const best =
    stretches.length === 1
      ? `keeps to ${last.model}`
      : `has ${formatCount(stretches.length, "stretch", "stretches")}, the last with ${last.model} from position ${formatNumber(last.from)}`;
  const entry = guarantee.bound > 0 ? `${formatUpperBound(guarantee.bound, 4)} bits plus ` : "";
  return `Against any sequence of the models that switching chooses from, the mixture takes at most ${entry}${formatUpperBound(perStretch, 4)} bits more for each stretch of one model. At that price the best sequence in hindsight ${best}. The mixture took ${formatNumber(Math.abs(regret), 4)} bits ${regret < 0 ? "fewer" : "more"} than it, where ${formatUpperBound(bound, 4)} more were allowed.`;
}
