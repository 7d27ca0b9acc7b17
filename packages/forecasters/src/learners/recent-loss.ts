import { addRelative, meritScores, rescale, type Stretch } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import type { Guarantee } from "../rules/rule.ts";
import { extend, loadMemory, saveMemory } from "../state/plain.ts";
import { type Discountable, type LearnerFactory, NO_THEOREM, type Setting } from "./learner.ts";
import { addWeights, mix } from "./mix.ts";
import type { Round } from "./round.ts";

class RecentLoss implements Discountable {
  readonly ticketSize: number;
  private readonly memory;
  private readonly loss: Loss;
  private prior: Float64Array;
  private scores: Float64Array;

  constructor(
    { loss, prior, vector }: Setting,
    private readonly power: number,
  ) {
    const zeros = (): Float64Array => vector(prior.length);
    this.loss = loss;
    this.prior = prior;
    this.ticketSize = loss.width;
    this.memory = { relative: zeros(), rounds: zeros() };
    this.scores = zeros();
  }

  predict(round: Round, tickets: Float64Array, at: number): void {
    meritScores(this.scores, this.memory.relative, this.memory.rounds, this.prior, this.power);
    mix(round, this.scores, tickets, at);
  }

  explain(round: Round, weights: Float64Array, share: number): void {
    addWeights(round, this.scores, weights, share);
  }

  arrive(): void {}

  discount(factor: number): void {
    rescale(this.memory.relative, factor);
    rescale(this.memory.rounds, factor);
  }

  learn(round: Round): void {
    const losses = round.losses(this.loss);
    // A loss that can be negative has no ratios to compare.
    if (!this.loss.form) for (let k = 0; k < losses.length; k++) if (losses[k] < 0) return;
    addRelative(this.memory.relative, this.memory.rounds, round.ones, round.activity, losses);
  }

  reach({ rows }: Stretch): number {
    return rows;
  }

  playStretch(stretch: Stretch, discount = 1): void {
    const { relative, rounds } = this.memory;
    stretch.play(
      "meritStretch",
      [this.scores, relative, rounds, this.prior, stretch.ones],
      this.power,
      discount,
    );
  }

  join(prior: Float64Array): void {
    this.prior = prior;
    this.scores = new Float64Array(prior.length);
    this.memory.relative = extend(this.memory.relative, prior.length);
    this.memory.rounds = extend(this.memory.rounds, prior.length);
  }

  guarantee(): Guarantee {
    return NO_THEOREM;
  }

  save(): unknown {
    return saveMemory(this.memory);
  }

  load(saved: unknown): void {
    loadMemory(this.memory, saved);
  }
}

/**
 * Weights by mean relative loss to the power `-power`, a whole number. An expert's relative loss in a round is
 * its loss over the mean loss of those present. So every round counts alike, at the peak of a season or in its
 * trough, and an expert gains nothing by sitting out the hard ones. Each starts as if it had been average for 3 rounds.
 */
export function recentLoss(power: number): LearnerFactory<Discountable> {
  return (setting) => new RecentLoss(setting, power);
}
