import { InputError, LimitError, normalise, requirePositive } from "@noregret/core";
import { scoresProbabilities } from "../losses/loss.ts";
import { perExpert } from "../rules/rule.ts";
import type { Context, LearnerFactory } from "./learner.ts";
import { rowStart } from "./normal-equations.ts";
import type { Round } from "./round.ts";

/** A penalty: fixed, or `scale` times the largest mean squared forecast of a row, which follows the unit of the data. */
export type Penalty = { lambda: number } | { scale: number };

const MOST_EXPERTS = 1000;

function requireSuited({ loss, prior }: Context): void {
  if (loss.width > 1 || scoresProbabilities(loss)) {
    throw new InputError(
      "Ridge is for point forecasts, not quantiles or probabilities. Choose another rule.",
      {
        code: "unsuited-rule",
      },
    );
  }
  if (prior.length > MOST_EXPERTS)
    throw new LimitError(
      `Ridge takes at most ${MOST_EXPERTS} experts, not ${prior.length}. Choose another rule.`,
    );
}

/** Rotates an observation into an upper triangle, which is packed column after column, and its right-hand side. */
function absorb(triangle: Float64Array, right: Float64Array, x: Float64Array, y: number): void {
  let rest = y;
  for (let i = 0; i < x.length; i++) {
    const pivot = triangle[rowStart(i) + i];
    const length = Math.sqrt(pivot * pivot + x[i] * x[i]);
    if (x[i] === 0 || length === 0) continue;
    const cosine = pivot / length;
    const sine = x[i] / length;
    for (let j = i; j < x.length; j++) {
      const upper = triangle[rowStart(j) + i];
      triangle[rowStart(j) + i] = cosine * upper + sine * x[j];
      x[j] = cosine * x[j] - sine * upper;
    }
    const upper = right[i];
    right[i] = cosine * upper + sine * rest;
    rest = cosine * rest - sine * upper;
  }
}

/**
 * Online ridge regression of the outcome on the forecasts, `w = (lambda I + sum x x')^-1 (lambda pi + sum y x)`.
 * The weights are unconstrained, so the blend can leave the range of the forecasts. It fits squared error
 * whatever loss it is scored by.
 */
export function ridge(penalty: Penalty): LearnerFactory {
  requirePositive("lambda" in penalty ? penalty.lambda : penalty.scale, "lambda");
  return (context) => {
    requireSuited(context);
    const count = context.prior.length;
    // The weights are the prior plus the ridge fit of what the prior misses. That fit is kept as a triangular
    // system and updated by Givens rotations: forming x x' would square the condition number of alike forecasts.
    const [right, weights, x] = [0, 0, 0].map((start) => perExpert(context.prior, start));
    const triangle = new Float64Array(rowStart(count));
    const prior = normalise(context.prior);
    const memory = { triangle, right, prior, lambda: 0 };
    let solved = false;

    function penalise(lambda: number): void {
      for (let k = 0; k < count; k++) {
        x.fill(0)[k] = Math.sqrt(lambda - memory.lambda);
        absorb(triangle, right, x, 0);
      }
      memory.lambda = lambda;
    }

    function solve(): void {
      for (let i = count - 1; i >= 0; i--) {
        let rest = right[i];
        for (let j = i + 1; j < count; j++) rest -= triangle[rowStart(j) + i] * weights[j];
        weights[i] = memory.lambda > 0 ? rest / triangle[rowStart(i) + i] : 0;
      }
      for (let k = 0; k < count; k++) weights[k] += prior[k];
      solved = true;
    }

    /** Fills `x` with the forecasts, the row's mean standing in as far as one is absent, and weighs them. */
    function combine(round: Round, by: Float64Array): number {
      let total = 0;
      for (let k = 0; k < count; k++) {
        x[k] = round.activity[k] * round.columns[k] + (1 - round.activity[k]) * round.mean()[0];
        total += by[k] * x[k];
      }
      return total;
    }

    if ("lambda" in penalty) penalise(penalty.lambda);
    context.remember(memory, {
      onLoad() {
        solved = false;
      },
      // The fit so far is relative to the first prior, so a newcomer starts from weight 0.
      onJoin(known) {
        prior.fill(0, known);
        for (let k = known; k < count; k++) triangle[rowStart(k) + k] = Math.sqrt(memory.lambda);
      },
    });
    const forecast = context.ticket("forecast");
    return {
      forecast,
      predict(round) {
        if (!solved) solve();
        forecast[0] = combine(round, weights);
      },
      weights({ activity }, into, share) {
        let lent = 0;
        let active = 0;
        for (let k = 0; k < count; k++) {
          lent += (1 - activity[k]) * weights[k];
          active += activity[k];
        }
        for (let k = 0; k < count; k++) into[k] += share * activity[k] * (weights[k] + lent / active);
      },
      update(round, outcome) {
        const missed = outcome - combine(round, prior);
        const squares = x.reduce((total, value) => total + value * value, 0);
        absorb(triangle, right, x, missed);
        // Raising the penalty costs a row for each expert, so it waits until the data have clearly outgrown it.
        const wanted = "scale" in penalty ? (penalty.scale * squares) / count : 0;
        if (wanted > Math.E * memory.lambda) penalise(wanted);
        solved = false;
      },
      guarantee: () => ({ reason: "ridge's theorem needs limits on the data that are known in advance" }),
    };
  };
}
