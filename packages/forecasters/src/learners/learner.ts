import type { Allocator, Stretch } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import type { Guarantee } from "../rules/rule.ts";
import type { Round } from "./round.ts";

/** What a learner is started with. */
export interface Setting {
  loss: Loss;
  /** A positive mass for each expert, on any scale. */
  prior: Float64Array;
  /** Makes the vectors that kernels are fastest on. */
  vector: Allocator;
}

/**
 * A learner predicts, and later learns from its ticket and the outcome. Other rounds may come in between,
 * so late outcomes and saved state need no special case. A ticket is `ticketSize` numbers in the caller's
 * buffer, and begins with the forecast.
 */
export interface Learner {
  readonly ticketSize: number;
  /** Writes the ticket at `tickets[at]`. The round has at least one forecast. A member of a stack may abstain with NaN. */
  predict(round: Round, tickets: Float64Array, at: number): void;
  /** Adds `share` times the weights behind the forecast just made to `weights`. */
  explain(round: Round, weights: Float64Array, share: number): void;
  /** Called once before each batch of outcomes that became known together. */
  arrive(): void;
  /** Learns `round.outcome`. */
  learn(round: Round, tickets: Float64Array, at: number): void;
  /** How many rows of a stretch, from the first, `playStretch` can take just now. Without this, none. */
  reach?(stretch: Stretch): number;
  /** Predicts, arrives and learns for each row, to the same bits as those calls. A discount comes with each arrival. */
  playStretch?(stretch: Stretch, discount?: number): void;
  /** Whether a stretch may hold blocks of rows that are forecast together. */
  readonly playsBlocks?: boolean;
  /** Takes on the experts at the end of a longer prior. */
  join(prior: Float64Array): void;
  /** A bound on the regret to each expert, such that the largest also bounds the regret to the rule's comparator. */
  guarantee(): Guarantee;
  /** Everything learned so far, as JSON. */
  save(): unknown;
  load(saved: unknown): void;
}

export type LearnerFactory<L extends Learner = Learner> = (setting: Setting) => L;

/** A learner that can weigh down all that it has seen. */
export interface Discountable extends Learner {
  discount(factor: number): void;
}

/** The guarantee of a learner that has none of its own. */
export const NO_THEOREM: Guarantee = { reason: "this rule has no regret theorem" };
