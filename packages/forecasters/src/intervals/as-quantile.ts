import type { Context, Learner, LearnerFactory } from "../learners/learner.ts";
import { AroundPoint } from "./around-point.ts";
import { Support } from "./support.ts";
import { Tracker } from "./tracker.ts";

/** An expectile is taken from so many quantiles, each standing for an equal share of the distribution. */
const SLICES = 200;

/** The expectile of equally likely values that are in rising order. */
export function expectileOf(values: Float64Array, tau: number): number {
  let [sum, weight] = [0, tau * values.length];
  for (const value of values) sum += tau * value;
  // It is their mean, with the weight `1 - tau` for those below it and `tau` for the rest.
  for (let i = 0; i < values.length - 1 && values[i] < sum / weight; i++) {
    sum += (1 - 2 * tau) * values[i];
    weight += 1 - 2 * tau;
  }
  return sum / weight;
}

/** Builds `read`, which takes one number from the distribution around a blend, and an optional `update`. */
type Reader = (
  distribution: AroundPoint,
  support: Support,
  own: Context,
) => { read(): number; update?(outcome: number): void };

/** Replaces a blend by one number of the distribution around it. The weights stay the blend's; the rest is an offset. */
function readingFrom(learner: LearnerFactory, levels: readonly number[], reader: Reader): LearnerFactory {
  return (context): Learner => {
    const inner = learner(context);
    const own = context.member("level");
    const distribution = new AroundPoint(
      own,
      { forecast: inner.forecast, setAside: inner.traits?.setAside },
      levels,
    );
    const support = new Support(own.member("support"));
    const { read, update } = reader(distribution, support, own);
    const forecast = own.ticket("forecast");
    return {
      forecast,
      traits: inner.traits,
      weights: (round, into, share) => inner.weights(round, into, share),
      predict(round) {
        inner.predict(round);
        distribution.predict(round);
        support.predict(distribution.point);
        forecast[0] = read();
      },
      update(round, outcome, hints) {
        update?.(outcome);
        distribution.update(round, outcome);
        support.update(outcome);
        inner.update(round, outcome, hints);
      },
    };
  };
}

/** Forecasts the calibrated quantile at `tau` of the outcome, whatever the learner's own blend stands for. */
export function asQuantile(learner: LearnerFactory, tau: number): LearnerFactory {
  const levels = tau === 0.5 ? [tau] : [tau, 0.5, 1 - tau].sort((a, b) => a - b);
  const position = levels.indexOf(tau);
  return readingFrom(learner, levels, (distribution, support, own) => {
    const tracker = new Tracker(own.member("tracker"), levels);
    return {
      read() {
        tracker.predict(distribution);
        return support.restrict(tracker.quantile(position));
      },
      update: (outcome) => tracker.update(distribution, outcome),
    };
  });
}

/** Forecasts the expectile at `tau` of the same distribution. */
export function asExpectile(learner: LearnerFactory, tau: number): LearnerFactory {
  const levels = Array.from({ length: SLICES }, (_, i) => (i + 0.5) / SLICES);
  return readingFrom(learner, levels, (distribution, support) => {
    const values = new Float64Array(SLICES);
    return {
      read() {
        const { centre, errors } = distribution;
        for (let i = 0; i < SLICES; i++) values[i] = support.restrict(centre + errors[i]);
        return expectileOf(values, tau);
      },
    };
  });
}
