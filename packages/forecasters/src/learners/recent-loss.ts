import { perExpert } from "../rules/rule.ts";
import { dot, rescale, total } from "../rules/vectors.ts";
import type { Discountable, LearnerFactory } from "./learner.ts";

/** Every expert starts as if it had been average for this many rounds. */
const CUSHION = 3;

/**
 * Weights by mean relative loss to the power `-power`, a whole number. An expert's relative loss in a round is
 * its loss over the mean loss of those present. So every round counts alike, at the peak of a season or in its
 * trough, and an expert gains nothing by sitting out the hard ones. Each starts as if it had been average for 3 rounds.
 */
export function recentLoss(power: number): LearnerFactory<Discountable> {
  return (context) => {
    const { loss, prior } = context;
    const { relative, rounds } = context.remember({ relative: perExpert(prior), rounds: perExpert(prior) });
    const forecast = context.ticket("forecast", loss.width);
    const scores = perExpert(prior);
    return {
      forecast,
      predict(round) {
        for (let k = 0; k < scores.length; k++) {
          const merit = (rounds[k] + CUSHION) / (relative[k] + CUSHION);
          scores[k] = prior[k];
          for (let times = 0; times < power; times++) scores[k] *= merit;
        }
        round.mix(scores, forecast);
      },
      weights: (round, into, share) => round.addWeights(scores, into, share),
      update(round, outcome) {
        const { activity } = round;
        const losses = round.losses(loss, outcome);
        const scale = 1 / (dot(activity, losses) / total(activity));
        // A loss of the user's own may be negative, and then has no ratios to compare.
        if (scale === Infinity || (!loss.form && losses.some((each) => each < 0))) return;
        for (let k = 0; k < losses.length; k++) {
          relative[k] += activity[k] * scale * losses[k];
          rounds[k] += activity[k];
        }
      },
      discount(factor) {
        rescale(relative, factor);
        rescale(rounds, factor);
      },
    };
  };
}
