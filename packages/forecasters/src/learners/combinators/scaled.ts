import { FadingMean } from "../fading-mean.ts";
import { type LearnerFactory, withHints } from "../learner.ts";

const HALF_LIFE = 4;
/** One row can raise a series' scale as much as this many ordinary ones. */
const MOST_ROWS = 100;

/**
 * Has a learner count each loss in units of its series' recent mean loss, that row's included. Series of any size
 * can then teach one memory alike, and one wild outcome counts for only a few rows. With `wideRows`, a row whose
 * loss is over 100 times the recent ones counts as a single row.
 */
export function scaled(learner: LearnerFactory, { wideRows = false } = {}): LearnerFactory {
  return (context) => {
    const inner = learner(context);
    const scale = new FadingMean(context.per("series").member("scale"), HALF_LIFE);
    return {
      ...inner,
      guarantee: undefined,
      update(round, outcome, hints) {
        const losses = round.losses(context.loss, outcome);
        let sum = 0;
        let mass = 0;
        for (let k = 0; k < losses.length; k++) {
          sum += round.activity[k] * Math.abs(losses[k]);
          mass += round.activity[k];
        }
        const mean = sum / mass;
        scale.fade(round);
        const most = scale.memory.sum > 0 ? MOST_ROWS * scale.value : Infinity;
        const unit =
          wideRows && mean > most ? 1 / mean : (scale.memory.count + 1) / (scale.memory.sum + mean);
        scale.add(Math.min(mean, most));
        inner.update(round, outcome, withHints(hints, { unit: mean > 0 && unit < Infinity ? unit : 0 }));
      },
    };
  };
}
