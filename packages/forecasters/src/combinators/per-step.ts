import type { Stretch } from "@noregret/core/kernels";
import { type Learner, type LearnerFactory, NO_THEOREM, type Setting } from "../learners/learner.ts";
import type { Round } from "../learners/round.ts";
import type { Guarantee } from "../rules/rule.ts";
import { listPart, numberFrom, part } from "../state/plain.ts";

// Room for every quarter-hour of a week. Irregular times would otherwise make a learner for each row.
const MOST_STEPS = 672;

interface Member {
  learner: Learner;
  /** The last arrival that this learner was told of. */
  arrival: number;
}

class PerStep implements Learner {
  readonly ticketSize: number;
  private readonly members = new Map<number, Member>();
  /** Forecasts for the steps that nothing has been learned about. */
  private readonly blank: Learner;
  private arrival = 0;

  constructor(
    private setting: Setting,
    private readonly create: LearnerFactory,
  ) {
    this.blank = create(setting);
    this.ticketSize = this.blank.ticketSize;
  }

  private at(step: number): Learner {
    return this.members.get(step)?.learner ?? this.blank;
  }

  predict(round: Round, tickets: Float64Array, at: number): void {
    this.at(round.step).predict(round, tickets, at);
  }

  explain(round: Round, weights: Float64Array, share: number): void {
    this.at(round.step).explain(round, weights, share);
  }

  arrive(): void {
    this.arrival++;
  }

  learn(round: Round, tickets: Float64Array, at: number): void {
    let member = this.members.get(round.step);
    if (member === undefined) {
      if (this.members.size === MOST_STEPS) return;
      member = { learner: this.create(this.setting), arrival: -1 };
      this.members.set(round.step, member);
    }
    if (member.arrival !== this.arrival) member.learner.arrive();
    member.arrival = this.arrival;
    member.learner.learn(round, tickets, at);
  }

  // Without delay every row is step 0.
  reach(stretch: Stretch): number {
    return this.members.get(0)?.learner.reach?.(stretch) ?? 0;
  }

  playStretch(stretch: Stretch): void {
    const member = this.members.get(0) as Member;
    member.learner.playStretch?.(stretch);
    this.arrival += stretch.rows;
    member.arrival = this.arrival;
  }

  join(prior: Float64Array): void {
    this.setting = { ...this.setting, prior };
    this.blank.join(prior);
    for (const { learner } of this.members.values()) learner.join(prior);
  }

  guarantee(): Guarantee {
    return NO_THEOREM;
  }

  save(): unknown {
    const steps = [...this.members].map(([step, { learner, arrival }]) => ({
      step,
      current: arrival === this.arrival,
      learner: learner.save(),
    }));
    return { steps };
  }

  load(saved: unknown): void {
    this.members.clear();
    for (const entry of listPart(saved, "steps")) {
      const learner = this.create(this.setting);
      learner.load(part(entry, "learner"));
      const arrival = part(entry, "current") === true ? this.arrival : -1;
      this.members.set(numberFrom(part(entry, "step"), "step"), { learner, arrival });
    }
  }
}

/** A separate learner for each step: each hour of the day, say, or each horizon. */
export function perStep(learner: LearnerFactory): LearnerFactory {
  return (setting) => new PerStep(setting, learner);
}
