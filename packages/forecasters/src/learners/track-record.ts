import { perExpert } from "../rules/rule.ts";
import { dot, rescale, total } from "../rules/vectors.ts";
import { fading, newArrivals } from "./arrivals.ts";
import type { Context, LearnerFactory } from "./learner.ts";
import type { Round } from "./round.ts";

/** A record starts as if it had seen this many rows. */
export const PRIOR_ROWS = 3;

/** Each expert's scaled loss, beside the mean scaled loss of the experts on the same rows. */
export class TrackRecord {
  private readonly memory;
  private readonly kept: number;
  private readonly isNew: (round: Round) => boolean;

  constructor(
    private readonly context: Context,
    halfLife: number,
  ) {
    const [own, all] = [perExpert(context.prior), perExpert(context.prior)];
    this.memory = context.remember({ own, all, rows: 0, arrivals: 0 });
    this.kept = fading(halfLife);
    this.isNew = newArrivals(context);
  }

  get rowsPerArrival(): number {
    return this.memory.rows > 0 ? this.memory.rows / this.memory.arrivals : 1;
  }

  /** An expert's loss over the mean loss, shrunk towards `prior` as if that ratio had been seen in `rows` rows. */
  ratio(k: number, prior = 1, rows = PRIOR_ROWS): number {
    return (this.memory.own[k] + rows * prior) / (this.memory.all[k] + rows);
  }

  /** Counts a round's losses, times `unit`. */
  update(round: Round, outcome: number, unit: number): void {
    const { memory, kept } = this;
    const { own, all } = memory;
    if (this.isNew(round)) {
      rescale(own, kept);
      rescale(all, kept);
      memory.rows *= kept;
      memory.arrivals = memory.arrivals * kept + 1;
    }
    const { loss } = this.context;
    const { activity } = round;
    const losses = round.losses(loss, outcome);
    // A loss of the user's own may be negative, and then has no ratios to compare.
    if (unit === 0 || (!loss.form && losses.some((each) => each < 0))) return;
    const mean = dot(activity, losses) / total(activity);
    memory.rows++;
    for (let k = 0; k < losses.length; k++) {
      own[k] += activity[k] * unit * losses[k];
      all[k] += activity[k] * unit * mean;
    }
  }
}

/** A ratio of losses to the power `-power`, a whole number. It stays finite for an expert who is never wrong. */
export function merit(ratio: number, power: number): number {
  let score = 1;
  for (let times = 0; times < power; times++) score *= (1 + 1e-6) / (ratio + 1e-6);
  return score;
}

/** The mean of the forecasts, weighted by the {@link merit} of each expert's record. */
export function byRecord(power: number, halfLife: number): LearnerFactory {
  return (context) => {
    const { prior, loss } = context;
    const record = new TrackRecord(context, halfLife);
    const forecast = context.ticket("forecast", loss.width);
    const scores = perExpert(prior);
    return {
      forecast,
      predict(round) {
        for (let k = 0; k < scores.length; k++) scores[k] = prior[k] * merit(record.ratio(k), power);
        round.mix(scores, forecast);
      },
      weights: (round, into, share) => round.addWeights(scores, into, share),
      update: (round, outcome, hints) => record.update(round, outcome, hints?.unit ?? 1),
    };
  };
}
