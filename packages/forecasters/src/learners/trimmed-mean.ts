import { scoresProbabilities } from "../losses/loss.ts";
import { perExpert } from "../rules/rule.ts";
import { dot, total } from "../rules/vectors.ts";
import type { LearnerFactory } from "./learner.ts";
import type { Round } from "./round.ts";
import { merit, PRIOR_ROWS, TrackRecord } from "./track-record.ts";

/** The share of the weight that is cut from each end. */
const TRIM = 0.25;

/** Puts the experts in order of a column. An insertion sort, since the last level or row has left them nearly so. */
function sortBy(order: Int32Array, columns: Float64Array, at: number): void {
  for (let i = 1; i < order.length; i++) {
    const k = order[i];
    let j = i;
    // Ties go by position, so that the result does not depend on the order that was left.
    for (; j > 0 && (columns[at + order[j - 1]] - columns[at + k] || order[j - 1] - k) > 0; j--)
      order[j] = order[j - 1];
    order[j] = k;
  }
}

/** Lays the weights end to end in that order, and writes how much of each lies in the middle. Ties share alike. */
function trim(
  order: Int32Array,
  columns: Float64Array,
  at: number,
  weights: Float64Array,
  kept: Float64Array,
): void {
  const mass = total(weights);
  for (let i = 0, start = 0; i < order.length; ) {
    let next = i;
    let tied = 0;
    while (next < order.length && columns[at + order[next]] === columns[at + order[i]])
      tied += weights[order[next++]];
    const inside = Math.max(0, Math.min(start + tied, (1 - TRIM) * mass) - Math.max(start, TRIM * mass));
    for (; i < next; i++) kept[order[i]] = inside > 0 ? (inside * weights[order[i]]) / tied : 0;
    start += tied;
  }
}

/**
 * The interquartile mean of the forecasts at each level, weighted by each expert's record to the power `-power`.
 * The record is the panel's and, with `ownRecord`, the series' own, shrunk towards the panel's by 3 arrivals.
 * Like the median it shrugs off a wild forecast, and unlike it, it learns who is good.
 */
export function trimmedMean(power: number, halfLife: number, ownRecord: boolean): LearnerFactory {
  return (context) => {
    const { prior, loss } = context;
    const shared = new TrackRecord(context.per("panel").member("panel"), halfLife);
    const own = ownRecord ? new TrackRecord(context.per("series").member("series"), halfLife) : undefined;
    const forecast = context.ticket("forecast", loss.width);
    const [weights, kept, overLevels] = [0, 0, 0].map((start) => perExpert(prior, start));
    const order = Int32Array.from(prior.keys());

    function weigh({ activity }: Round): void {
      const rows = PRIOR_ROWS * (own?.rowsPerArrival ?? 1);
      for (let k = 0; k < weights.length; k++) {
        const ratio = own ? own.ratio(k, shared.ratio(k), rows) : shared.ratio(k);
        weights[k] = prior[k] * activity[k] * merit(ratio, power);
        overLevels[k] = 0;
      }
    }

    /** Trimmed probabilities need not sum to 1. Where scaling them would leave the row's range, nothing is trimmed. */
    function normalise(round: Round): void {
      const mass = total(forecast);
      for (let d = 0; d < forecast.length; d++) forecast[d] /= mass;
      if (forecast.every((value, d) => value === round.clamp(value, d))) return;
      const all = total(weights);
      for (let d = 0; d < forecast.length; d++)
        forecast[d] = round.clamp(dot(weights, round.columns, d * round.experts) / all, d);
      for (let k = 0; k < weights.length; k++) overLevels[k] = weights[k] / all;
    }

    return {
      forecast,
      traits: { rowDependent: true },
      predict(round) {
        const { columns, experts, width } = round;
        weigh(round);
        for (let d = 0; d < width; d++) {
          sortBy(order, columns, d * experts);
          trim(order, columns, d * experts, weights, kept);
          const mass = total(kept);
          forecast[d] = round.clamp(dot(kept, columns, d * experts) / mass, d);
          for (let k = 0; k < experts; k++) overLevels[k] += kept[k] / (mass * width);
        }
        if (width > 1 && scoresProbabilities(loss)) normalise(round);
        // Quantiles are in order but for rounding.
        else if (loss.form?.kind === "wis")
          for (let d = 1; d < width; d++) forecast[d] = Math.max(forecast[d], forecast[d - 1]);
      },
      weights(_, into, share) {
        for (let k = 0; k < into.length; k++) into[k] += share * overLevels[k];
      },
      update(round, outcome, hints) {
        shared.update(round, outcome, hints?.unit ?? 1);
        own?.update(round, outcome, hints?.unit ?? 1);
      },
    };
  };
}
