import { scoresProbabilities } from "../losses/loss.ts";
import { total } from "../rules/vectors.ts";
import type { LearnerFactory } from "./learner.ts";
import type { Round } from "./round.ts";

/** The mean of the forecasts present, weighted by prior and activity. */
export const mean: LearnerFactory = (context) => {
  const forecast = context.ticket("forecast", context.loss.width);
  return {
    forecast,
    predict: (round) => round.mix(context.prior, forecast),
    weights: (round, into, share) => round.addWeights(context.prior, into, share),
    update() {},
  };
};

/** Writes a round's median, scaling class probabilities to sum to 1. False if that leaves the forecasts' range. */
export function writeMedian(round: Round, classes: boolean, forecast: Float64Array): boolean {
  const median = round.median();
  const mass = classes && round.width > 1 ? total(median) : 1;
  for (let d = 0; d < round.width; d++) {
    forecast[d] = round.clamp(median[d] / mass, d);
    if (!(Math.abs(forecast[d] - median[d] / mass) <= 1e-15)) return false;
  }
  return true;
}

/** Experts tied at a middle value share its weight, so that the order of the columns does not matter. */
function addMiddleWeights(
  { activity, columns, experts, width }: Round,
  into: Float64Array,
  share: number,
): void {
  for (let d = 0; d < width; d++) {
    const column = columns.subarray(d * experts, (d + 1) * experts);
    const sorted = column.filter((_, k) => activity[k] > 0).sort();
    for (const middle of [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]]) {
      const tied = sorted.lastIndexOf(middle) - sorted.indexOf(middle) + 1;
      for (let k = 0; k < experts; k++)
        if (activity[k] > 0 && column[k] === middle) into[k] += share / (2 * width * tied);
    }
  }
}

/**
 * The median of the forecasts present, coordinate by coordinate; priors and fractions of activity play no part.
 * Class probabilities are scaled to sum to 1, and give way to the mean where that would leave the row's range.
 */
export const median: LearnerFactory = (context) => {
  const { loss, prior } = context;
  const forecast = context.ticket("forecast", loss.width);
  let found = true;
  return {
    forecast,
    traits: { rowDependent: true },
    predict(round) {
      found = writeMedian(round, scoresProbabilities(loss), forecast);
      if (!found) round.mix(prior, forecast);
    },
    weights: (round, into, share) =>
      found ? addMiddleWeights(round, into, share) : round.addWeights(prior, into, share),
    update() {},
  };
};
