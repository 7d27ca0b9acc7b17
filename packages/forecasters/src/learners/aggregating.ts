import { InputError } from "@noregret/core";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import { bayes } from "../rules/bayes.ts";
import { perExpert } from "../rules/rule.ts";
import { guaranteeOf, type LearnerFactory } from "./learner.ts";
import { mixture } from "./mixture.ts";
import type { Round } from "./round.ts";

/** With `G(c) = -ln sum w_k exp(-L(x_k, c))`, forecasts `max(s - G(c), 0)/2`, where s makes that sum to 1. */
function substitute(loss: Loss, round: Round, weights: Float64Array, forecast: Float64Array): void {
  const mixed = Array.from({ length: Math.max(2, round.width) }, (_, outcome) =>
    round.losses(loss, outcome).reduce((total, own, k) => total + weights[k] * Math.exp(-own), 0),
  );
  // A constant in G only moves s, and measuring from the first class keeps equal forecasts exact.
  const mixLoss = mixed.map((mass) => Math.log(mixed[0] / mass));
  let level = Infinity;
  for (let kept = mixLoss.length + 1; ; ) {
    const below = mixLoss.filter((each) => each < level);
    if (below.length >= kept) break;
    kept = below.length;
    level = below.reduce((total, each) => total + each, 2) / kept;
  }
  for (let d = 0; d < round.width; d++)
    forecast[d] = Math.min(1, Math.max(0, level - mixLoss[round.width === 1 ? 1 : d]) / 2);
}

/**
 * Vovk's aggregating algorithm: Bayes' rule under log loss, and under Brier loss the same weights followed by
 * the substitution step of Vovk and Zhdanov (2009). Without delay its total loss is within `ln(1/pi_k)` of
 * expert k's, however long it runs.
 */
export const aggregating: LearnerFactory = (context) => {
  const { loss, prior } = context;
  if (!scoresProbabilities(loss)) {
    throw new InputError(
      `The aggregating rule is for probabilities under brier or log loss, not ${loss.name}. Choose one of those, or another rule.`,
      { code: "unsuited-rule" },
    );
  }
  const inner = mixture(bayes, "losses")(context);
  const counts = context.remember({ learned: 0, stale: 0 });
  const learnedAtIssue = context.ticket("learned");
  const weights = perExpert(prior);
  return {
    ...inner,
    traits: { ...inner.traits, proved: true },
    predict(round) {
      inner.predict(round);
      learnedAtIssue[0] = counts.learned;
      if (loss.form?.kind !== "brier" || round.present === 1) return;
      inner.weights(round, weights.fill(0), 1);
      substitute(loss, round, weights, inner.forecast);
    },
    update(round, outcome) {
      if (learnedAtIssue[0] < counts.learned++) counts.stale++;
      inner.update(round, outcome);
    },
    guarantee: () =>
      counts.stale === 0
        ? guaranteeOf(inner)
        : {
            reason: "the aggregating algorithm's theorem needs each outcome before the next forecast is made",
          },
  };
};
