import type { Stretch } from "@noregret/core/kernels";
import { type Loss, scoresProbabilities } from "../losses/loss.ts";
import type { Guarantee } from "../rules/rule.ts";
import { type Learner, type LearnerFactory, NO_THEOREM } from "./learner.ts";
import { addWeights, clampToRow, mix } from "./mix.ts";
import type { Round } from "./round.ts";

/** A learner that has nothing to learn. */
abstract class Memoryless implements Learner {
  readonly ticketSize: number;
  readonly playsBlocks = true;

  constructor(
    protected readonly loss: Loss,
    protected prior: Float64Array,
  ) {
    this.ticketSize = loss.width;
  }

  abstract predict(round: Round, tickets: Float64Array, at: number): void;
  abstract explain(round: Round, weights: Float64Array, share: number): void;
  abstract playStretch(stretch: Stretch): void;
  arrive(): void {}
  learn(): void {}
  load(): void {}

  reach({ rows }: Stretch): number {
    return rows;
  }

  join(prior: Float64Array): void {
    this.prior = prior;
  }

  guarantee(): Guarantee {
    return NO_THEOREM;
  }

  save(): unknown {
    return null;
  }
}

class Mean extends Memoryless {
  predict(round: Round, tickets: Float64Array, at: number): void {
    mix(round, this.prior, tickets, at);
  }

  explain(round: Round, weights: Float64Array, share: number): void {
    addWeights(round, this.prior, weights, share);
  }

  playStretch(stretch: Stretch): void {
    stretch.play("meanStretch", [this.prior]);
  }
}

class Median extends Memoryless {
  private averaged = false;

  predict(round: Round, tickets: Float64Array, at: number): void {
    const { width } = round;
    const median = round.median();
    let total = 1;
    if (width > 1 && scoresProbabilities(this.loss)) {
      total = 0;
      for (let d = 0; d < width; d++) total += median[d];
    }
    this.averaged = false;
    for (let d = 0; d < width; d++) {
      tickets[at + d] = median[d] / total;
      if (total !== 1) clampToRow(round, d, tickets, at + d);
      if (!(Math.abs(tickets[at + d] - median[d] / total) <= 1e-15)) this.averaged = true;
    }
    if (this.averaged) mix(round, this.prior, tickets, at);
  }

  // Experts tied at a middle value share its weight, so that the order of the columns does not matter.
  explain(round: Round, weights: Float64Array, share: number): void {
    if (this.averaged) {
      addWeights(round, this.prior, weights, share);
      return;
    }
    const { values, activity, experts, width, middles } = round;
    for (let m = 0; m < middles.length; m++) {
      const first = round.at + (m >> 1);
      let tied = 0;
      for (let k = 0; k < experts; k++)
        if (activity[k] > 0 && values[first + k * width] === middles[m]) tied++;
      for (let k = 0; k < experts; k++) {
        if (activity[k] > 0 && values[first + k * width] === middles[m])
          weights[k] += share / (2 * width * tied);
      }
    }
  }

  playStretch(stretch: Stretch): void {
    stretch.blends.set(stretch.medians());
  }
}

/** The mean of the forecasts present, weighted by prior and activity. */
export const mean: LearnerFactory = ({ loss, prior }) => new Mean(loss, prior);

/**
 * The median of the forecasts present, coordinate by coordinate; priors and fractions of activity play no part.
 * Class probabilities are scaled to sum to 1, and give way to the mean where that would leave the row's range.
 */
export const median: LearnerFactory = ({ loss, prior }) => new Median(loss, prior);
