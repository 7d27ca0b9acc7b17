import { requireInteger, requireNonNegative, requirePositive } from "@noregret/core";
import { type Allocator, Stretch } from "@noregret/core/kernels";
import type { Learner, LearnerFactory, Setting } from "../learners/learner.ts";
import { mix } from "../learners/mix.ts";
import { Mixture } from "../learners/mixture.ts";
import { Round } from "../learners/round.ts";
import type { Loss } from "../losses/loss.ts";
import { mlPoly } from "../rules/ml-poly.ts";
import { copyOf, type Guarantee } from "../rules/rule.ts";
import { extend, listPart, loadMemory, part, saveMemory } from "../state/plain.ts";

const largest = (values: Float64Array): number => values.reduce((a, b) => Math.max(a, b));

class Stack implements Learner {
  readonly ticketSize: number;
  private readonly loss: Loss;
  private readonly top: Mixture;
  /** Where each member's ticket starts within the stack's. */
  private readonly starts: Int32Array;
  private readonly upper: Round;
  private readonly vector: Allocator;
  private upperStretch: Stretch | undefined;
  private readonly forecasts: Float64Array;
  private readonly shares: Float64Array;
  /** The members that have a guarantee for the stack to inherit. */
  private readonly anchors: number[];
  // For each anchor: the stack's loss minus its own, and ([expert][anchor]) the part that an expert sat out.
  private readonly memory;

  constructor(
    { loss, prior, vector }: Setting,
    private readonly members: Learner[],
    masses: Float64Array,
    private readonly warmUp: number,
  ) {
    const count = members.length;
    this.loss = loss;
    this.vector = vector;
    this.top = new Mixture({ loss, prior: copyOf(masses, vector), vector }, mlPoly, "linearised");
    this.starts = new Int32Array(count);
    this.ticketSize = this.top.ticketSize;
    for (let m = 0; m < count; m++) {
      this.starts[m] = this.ticketSize;
      this.ticketSize += members[m].ticketSize;
    }
    this.upper = new Round(count, loss.width, vector);
    this.forecasts = vector(count * loss.width);
    this.shares = new Float64Array(count);
    this.anchors = members.flatMap((member, m) => (member.guarantee() instanceof Float64Array ? [m] : []));
    const missed: Float64Array = new Float64Array(prior.length * this.anchors.length);
    this.memory = { excess: new Float64Array(this.anchors.length), missed, arrivals: 0, rounds: 0, gaps: 0 };
  }

  /** The members' forecasts on a ticket, as a round for the top rule. */
  private gather(tickets: Float64Array, at: number): Round {
    const { forecasts, starts } = this;
    const { width } = this.upper;
    for (let m = 0; m < starts.length; m++) {
      for (let d = 0; d < width; d++) forecasts[m * width + d] = tickets[at + starts[m] + d];
    }
    return this.upper.read(forecasts, 0);
  }

  predict(round: Round, tickets: Float64Array, at: number): void {
    const { members, starts } = this;
    for (let m = 0; m < members.length; m++) members[m].predict(round, tickets, at + starts[m]);
    this.top.predict(this.gather(tickets, at), tickets, at);
    // ML-Poly's guarantee holds whatever blend was issued, so holding back needs no proof of its own.
    if (this.warming) mix(this.upper, this.memberShares(), tickets, at);
  }

  /** After ten half-lives, what is held back is too little to matter. */
  private get warming(): boolean {
    return this.memory.arrivals < 10 * this.warmUp;
  }

  private memberShares(): Float64Array {
    const held = this.warming ? 0.5 ** (this.memory.arrivals / this.warmUp) : 0;
    this.top.explain(this.upper, this.shares.fill(0), 1 - held);
    this.shares[0] += held;
    return this.shares;
  }

  explain(round: Round, weights: Float64Array, share: number): void {
    const { members } = this;
    const shares = this.memberShares();
    for (let m = 0; m < members.length; m++)
      if (shares[m] > 0) members[m].explain(round, weights, share * shares[m]);
  }

  arrive(): void {
    this.memory.arrivals++;
    for (const member of this.members) member.arrive();
  }

  learn(round: Round, tickets: Float64Array, at: number): void {
    const { members, starts, anchors, memory, loss } = this;
    const { outcome } = round;
    this.upper.outcome = outcome;
    this.top.learn(this.gather(tickets, at), tickets, at);
    for (let m = 0; m < members.length; m++) members[m].learn(round, tickets, at + starts[m]);
    memory.rounds++;
    if (!round.complete) memory.gaps = 1;
    const own = loss.value(tickets, at, outcome);
    for (let a = 0; a < anchors.length; a++) {
      const excess = own - loss.value(tickets, at + starts[anchors[a]], outcome);
      // After an infinite loss, the top rule or that anchor has no guarantee left to add this to.
      if (!Number.isFinite(excess)) continue;
      memory.excess[a] += excess;
      if (round.complete) continue;
      for (let k = 0; k < round.experts; k++)
        memory.missed[k * anchors.length + a] += (1 - round.activity[k]) * excess;
    }
  }

  reach(stretch: Stretch): number {
    if (this.warming) return 0;
    this.upperStretch ??= new Stretch(this.members.length, this.vector);
    const reaches = this.members.map((member) => member.reach?.(stretch) ?? 0);
    return Math.min(this.upperStretch.capacity, ...reaches);
  }

  // No member depends on the top rule, so each can play all the rows before it does.
  playStretch(stretch: Stretch): void {
    const { members, anchors, memory, loss } = this;
    const { rows, blends, outcomes } = stretch;
    const upper = this.upperStretch as Stretch;
    const { forecasts, experts } = upper;
    for (let m = 0; m < experts; m++) {
      members[m].playStretch?.(stretch);
      for (let i = 0; i < rows; i++) forecasts[i * experts + m] = blends[i];
    }
    upper.outcomes.set(outcomes);
    upper.open(rows);
    this.top.playStretch(upper);
    blends.set(upper.blends);
    memory.arrivals += rows;
    memory.rounds += rows;
    for (let a = 0; a < anchors.length; a++) {
      for (let i = 0; i < rows; i++)
        memory.excess[a] +=
          loss.value(blends, i, outcomes[i]) - loss.value(forecasts, i * experts + anchors[a], outcomes[i]);
    }
  }

  join(prior: Float64Array): void {
    const { memory, anchors } = this;
    for (const member of this.members) member.join(prior);
    const known = memory.missed.length;
    memory.missed = extend(memory.missed, prior.length * anchors.length);
    for (let i = known; i < memory.missed.length; i += anchors.length) memory.missed.set(memory.excess, i);
    if (memory.rounds > 0) memory.gaps = 1;
  }

  // The regret to a comparator is the regret to a member plus that member's own. The top rule bounds the
  // first part over all rounds, but not over one expert's rounds: with gaps, it has to be measured.
  guarantee(): Guarantee {
    const { anchors, members } = this;
    const { excess, missed, gaps } = this.memory;
    const top = this.top.guarantee();
    if (!(top instanceof Float64Array)) return top;
    let best: Float64Array | undefined;
    for (const [a, m] of anchors.entries()) {
      const own = members[m].guarantee();
      if (!(own instanceof Float64Array)) continue;
      const through = own.map(
        (bound, k) => bound + (gaps ? excess[a] - missed[k * anchors.length + a] : top[m]),
      );
      if (best === undefined || largest(through) < largest(best)) best = through;
    }
    return best ?? members[anchors[0] ?? 0].guarantee();
  }

  save(): unknown {
    const members = this.members.map((member) => member.save());
    return { top: this.top.save(), members, totals: saveMemory(this.memory) };
  }

  load(saved: unknown): void {
    this.top.load(part(saved, "top"));
    for (const [m, member] of listPart(saved, "members", this.members.length).entries())
      this.members[m].load(member);
    loadMemory(this.memory, part(saved, "totals"));
  }
}

export interface StackOptions {
  /** The masses of the first members. The others have 1. */
  prior?: readonly number[];
  /**
   * The first member starts with all the weight, and the part held back for it halves every so many arrivals
   * of outcomes. Without it, the very first outcome decides the next blend.
   */
  warmUp?: number;
}

/** Blends the forecasts of several learners by ML-Poly. It inherits the best of their guarantees, plus its own. */
export function stack(
  members: readonly LearnerFactory[],
  { prior = [], warmUp = 0 }: StackOptions = {},
): LearnerFactory {
  requireInteger(members.length, "The number of members", 1);
  requireNonNegative(warmUp, "warmUp");
  const masses = Float64Array.from(members, (_, m) => requirePositive(prior[m] ?? 1, `prior[${m}]`));
  return (setting) =>
    new Stack(
      setting,
      members.map((member) => member(setting)),
      masses,
      warmUp,
    );
}

/** Tunes a parameter online, by stacking a learner for each value. Memory does not grow with time. */
export function grid<T>(values: readonly T[], learner: (value: T) => LearnerFactory): LearnerFactory {
  return values.length === 1 ? learner(values[0]) : stack(values.map(learner));
}
