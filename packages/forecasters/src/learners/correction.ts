import { residual } from "../losses/residual.ts";
import { perExpert } from "../rules/rule.ts";
import { rescale } from "../rules/vectors.ts";
import type { Discountable, LearnerFactory } from "./learner.ts";
import { addObservation, rowStart, solveRidge } from "./normal-equations.ts";
import type { Round } from "./round.ts";

/** Past this many experts there is too little data for a regression, and its cost grows with their cube. */
const MOST_REGRESSORS = 20;

/**
 * The mean of point forecasts, corrected by a ridge regression of `y - mean` on `x_k - mean` and clipped to
 * the row's range. The penalty is worth `penalty` average rounds, so it follows the unit of the data.
 * If it is `robust`, an error beyond the believable counts only as much as one at that limit.
 * It abstains for good once it has met more than 20 experts.
 */
export function correction(
  penalty: number,
  intercept: boolean,
  robust = false,
): LearnerFactory<Discountable> {
  return (context) => {
    const { loss, prior } = context;
    const variables = Math.min(prior.length, MOST_REGRESSORS) + 2;
    const [x, coefficients, work, sums] = [
      variables,
      variables,
      rowStart(variables),
      rowStart(variables),
    ].map((length) => new Float64Array(length));
    // An expert gets a regressor, numbered from 1, at its first outcome, so that one yet to appear changes nothing.
    const slot = perExpert(prior);
    let solved = false;
    const onLoad = (): void => {
      solved = false;
    };
    const memory = context.remember({ slot, sums, used: 0, rows: 0, rowWeight: 0, error: 0 }, { onLoad });
    const forecast = context.ticket("forecast");
    const [probe, slope] = [new Float64Array(1), new Float64Array(1)];
    let clipped = false;
    x[1] = intercept ? 1 : 0;

    function readRegressors(round: Round): void {
      const mean = round.mean()[0];
      for (let k = 0; k < slot.length; k++)
        if (slot[k] > 0) x[slot[k] + 1] = round.activity[k] * (round.columns[k] - mean);
    }

    function solve(): void {
      const { used, rows, rowWeight } = memory;
      let trace = 0;
      for (let i = 2; i < used + 2; i++) trace += sums[rowStart(i) + i];
      if (trace <= 1e-250) coefficients.fill(0);
      else
        solveRidge(
          sums,
          used + 2,
          (penalty * rowWeight) / rows,
          (penalty * trace) / (used * rows),
          work,
          coefficients,
        );
      solved = true;
    }

    /** The weight under which least squares has the loss's own slope at this error. */
    function weigh(outcome: number, cap: number): number {
      const error = Math.abs(forecast[0] - outcome);
      const believed = error > cap ? cap / error : 1;
      memory.error += believed * error;
      if (loss.form?.kind === "square") return believed;
      if (loss.form?.kind === "expectile")
        return believed * (forecast[0] > outcome ? 1 - loss.form.tau : loss.form.tau);
      // Without the floor, one lucky hit would outweigh every other row.
      const distance = Math.max(error, memory.error / memory.rows / 2, 1e-100);
      if (robust && memory.error === 0) return 0;
      // An exact hit has no slope, but it is evidence too.
      probe[0] = robust && residual(forecast[0], outcome) === 0 ? outcome + distance : forecast[0];
      loss.slope(probe, 0, outcome, slope);
      return Math.abs(slope[0]) / distance;
    }

    return {
      forecast,
      traits: { rowDependent: true },
      predict(round) {
        forecast[0] = Number.NaN;
        if (memory.used > MOST_REGRESSORS) return;
        if (!solved) solve();
        readRegressors(round);
        let fitted = round.mean()[0];
        for (let i = 1; i < memory.used + 2; i++) fitted += coefficients[i] * x[i];
        forecast[0] = round.clamp(fitted);
        clipped = forecast[0] !== fitted;
      },
      weights({ activity, columns, experts }, into, share) {
        const own = (k: number): number =>
          clipped || slot[k] === 0 ? 0 : activity[k] * coefficients[slot[k] + 1];
        // What the coefficients leave goes to the mean or, after clipping, to the experts at that end of the range.
        const base = (k: number): number => (clipped && columns[k] !== forecast[0] ? 0 : activity[k]);
        let rest = 1;
        let mass = 0;
        for (let k = 0; k < experts; k++) {
          rest -= own(k);
          mass += base(k);
        }
        for (let k = 0; k < experts; k++) into[k] += share * (own(k) + (rest * base(k)) / mass);
      },
      update(round, outcome, hints) {
        for (let k = 0; k < slot.length; k++)
          if (slot[k] === 0 && round.activity[k] > 0) slot[k] = ++memory.used;
        if (memory.used > MOST_REGRESSORS) return;
        readRegressors(round);
        x[0] = outcome - round.mean()[0];
        memory.rows++;
        const weight = weigh(outcome, (robust ? hints?.cap : undefined) ?? Infinity);
        memory.rowWeight += weight;
        addObservation(sums, x, memory.used + 2, weight);
        solved = false;
      },
      discount(factor) {
        rescale(sums, factor);
        memory.rows *= factor;
        memory.rowWeight *= factor;
        memory.error *= factor;
        solved = false;
      },
    };
  };
}
