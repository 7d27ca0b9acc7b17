import type { Stretch } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import type { Guarantee, Rule, RuleFactory } from "../rules/rule.ts";
import { loadMemory, part, saveMemory } from "../state/plain.ts";
import type { Learner, LearnerFactory, Setting } from "./learner.ts";
import { addWeights, mix } from "./mix.ts";
import { linearisedRegrets, plainRegrets } from "./regrets.ts";
import type { Round } from "./round.ts";

/** `linearised` regrets compete with every fixed convex blend, and `plain` ones with the best single expert. */
export type RegretKind = "linearised" | "plain";

// Below this, products of scores and forecasts begin to underflow.
const VANISHED = 1e-150;

/** A rule and a loss: the forecast is the mean weighted by the rule's scores. */
export class Mixture implements Learner {
  readonly ticketSize: number;
  readonly playsBlocks = true;
  /** The scores behind the latest forecast. */
  scores: Float64Array;
  private readonly loss: Loss;
  private readonly rule: Rule;
  private prior: Float64Array;
  private regrets: Float64Array;
  private unbounded = false;

  constructor(
    { loss, prior, vector }: Setting,
    rule: RuleFactory,
    private readonly kind: RegretKind,
  ) {
    this.ticketSize = loss.width;
    this.loss = loss;
    this.prior = prior;
    this.scores = prior;
    this.rule = rule(prior, vector);
    this.regrets = vector(prior.length);
  }

  predict(round: Round, tickets: Float64Array, at: number): void {
    this.scores = this.rule.scores;
    if (mix(round, this.scores, tickets, at, VANISHED)) return;
    this.scores = this.rule.rescore?.(round.activity) ?? this.scores;
    if (mix(round, this.scores, tickets, at)) return;
    this.scores = this.prior;
    mix(round, this.scores, tickets, at);
  }

  explain(round: Round, weights: Float64Array, share: number): void {
    addWeights(round, this.scores, weights, share);
  }

  arrive(): void {}

  private measure(round: Round, forecast: Float64Array, at: number): boolean {
    if (this.kind === "plain") return plainRegrets(this.loss, round, forecast, at, this.regrets);
    return linearisedRegrets(this.loss, round, forecast, at, this.regrets, false);
  }

  learn(round: Round, tickets: Float64Array, at: number): void {
    if (!this.measure(round, tickets, at)) {
      // The blend ruled out what happened. No bound survives that, but the plain mean still shows who did not.
      this.unbounded = true;
      if (!this.measure(round, round.mean(), 0)) return;
    }
    this.rule.update(this.regrets, round.activity);
  }

  reach(stretch: Stretch): number {
    return this.kind === "linearised" ? (this.rule.reach?.(stretch) ?? 0) : 0;
  }

  playStretch(stretch: Stretch): void {
    this.rule.playStretch?.(stretch);
  }

  join(prior: Float64Array): void {
    this.prior = prior;
    this.regrets = new Float64Array(prior.length);
    this.rule.join(prior);
  }

  guarantee(): Guarantee {
    if (this.unbounded)
      return { reason: "the blend gave next to no probability to an outcome that happened" };
    return this.rule.guarantee();
  }

  save(): unknown {
    return { rule: saveMemory(this.rule.memory), unbounded: this.unbounded };
  }

  load(saved: unknown): void {
    loadMemory(this.rule.memory, part(saved, "rule"));
    this.unbounded = part(saved, "unbounded") === true;
  }
}

/** The learner that feeds a rule with regrets of the given kind. */
export function mixture(rule: RuleFactory, kind: RegretKind = "linearised"): LearnerFactory {
  return (setting) => new Mixture(setting, rule, kind);
}
