import type { Loss } from "../losses/loss.ts";
import type { Memory, MemoryHooks } from "../memory/fields.ts";
import type { Guarantee } from "../rules/rule.ts";
import type { Round } from "./round.ts";

/** What a memory is kept for each of. `panel` means one memory for all the series that learn from each other. */
export type MemoryKey = "panel" | "series" | "step";

/** What a learner or stage is built with. It declares its memory here, and the engine stores and restores that. */
export interface Context {
  readonly loss: Loss;
  /** A positive mass for each expert, on any scale. */
  readonly prior: Float64Array;
  /**
   * Declares all that the learner remembers from round to round, and returns it. One instance serves every series,
   * by having these values swapped. When experts join, vectors grow at their ends.
   */
  remember<Declared extends Memory>(memory: Declared, hooks?: MemoryHooks): Declared;
  /** Declares numbers that `predict` writes, and that are put back for `update` when that row's outcome comes. */
  ticket(name: string, size?: number): Float64Array;
  /** The context for a member, whose memory is stored under `name`. It needs a `prior` if it blends other inputs. */
  member(name: string, prior?: Float64Array): Context;
  /** The same context, with a separate memory for each value of a key. */
  per(key: MemoryKey): Context;
  /** Whether any of the memory that has been declared so far is shared between series. */
  shares(): boolean;
}

/** What the combinators around a learner can tell it about an outcome. Each passes them on, with its own added. */
export interface Hints {
  /** The blend that was issued in the end. */
  issued?: Float64Array;
  /** The largest error that is believable. */
  cap?: number;
  /** What to multiply losses and regrets by, for series to count alike. 0 where the row tells nothing. */
  unit?: number;
}

/** Merges a combinator's `own` hints over those that it was given. An object spread would be far slower. */
export function withHints(given: Hints | undefined, own: Hints): Hints {
  return { issued: own.issued ?? given?.issued, cap: own.cap ?? given?.cap, unit: own.unit ?? given?.unit };
}

/** What a learner tells the combinators and the stage around it. Each passes them on, with its own added. */
export interface Traits {
  /** What the guarantee bounds: the regret to the best convex blend (the default) or expert, or the linearised regret. */
  readonly bounds?: "best-convex" | "best-expert" | "linearised";
  /** The guarantee is limited in advance by the rounds, the delay and the size of the regrets. */
  readonly proved?: boolean;
  /** After `update`: the round and forecast that the guarantee covers, if a guard has changed them. */
  covered?(): { round: Round; forecast: Float64Array } | undefined;
  /** The weights depend on the forecasts of the row, and not only on who is present. */
  readonly rowDependent?: boolean;
  /** A ticket with 1 for each expert whose forecast a guard has set aside. */
  readonly setAside?: Float64Array;
}

/**
 * A learner predicts, and later learns from the outcome. Other rounds may come in between, but `update` finds
 * its tickets as `predict` left them, so late outcomes and saved state need no special case.
 */
export interface Learner {
  /** The ticket that `predict` writes the forecast to. A member of a stack may abstain with NaN. */
  readonly forecast: Float64Array;
  /** The round has at least one forecast. Memory must not change here. */
  predict(round: Round): void;
  update(round: Round, outcome: number, hints?: Readonly<Hints>): void;
  /** Adds `share` times the weights behind the forecast just made to `into`. */
  weights(round: Round, into: Float64Array, share: number): void;
  /** A bound on the regret to each expert, such that the largest also bounds the regret to the comparator. */
  guarantee?(): Guarantee;
  readonly traits?: Traits;
}

export type LearnerFactory<Made extends Learner = Learner> = (context: Context) => Made;

/** A learner that can weigh down all that it has seen. */
export interface Discountable extends Learner {
  discount(factor: number): void;
}

export function guaranteeOf(learner: Pick<Learner, "guarantee">): Guarantee {
  return learner.guarantee?.() ?? { reason: "this rule has no regret theorem" };
}
