import type { Stretch } from "@noregret/core/kernels";
import type { Learner, LearnerFactory } from "../learners/learner.ts";
import { Round } from "../learners/round.ts";
import { loadMemory, part, saveMemory } from "../state/plain.ts";
import { Wrapper } from "./wrapper.ts";

const GROSS = 30;
const WARM_UP = 10;
const NOISE = 1e-12;
/** With fewer forecasts, the median cannot tell which one is wrong. */
const QUORUM = 3;

/** The furthest that expert k is from the row's median, over the coordinates. */
function distance(round: Round, median: Float64Array, k: number): number {
  let furthest = 0;
  for (let d = 0; d < round.width; d++) {
    const gap = Math.abs(round.values[round.at + k * round.width + d] - median[d]);
    if (gap > furthest) furthest = gap;
  }
  return furthest;
}

/** The furthest that a forecast in row i of a stretch is from the median. */
function furthestIn({ lows, highs }: Stretch, medians: Float64Array, i: number): number {
  return Math.max(medians[i] - lows[i], highs[i] - medians[i]);
}

/** The distance from the median that more than half of the row's experts reach. */
function commonDistance(round: Round): number {
  const distances = Float64Array.from(round.activity, (level, k) =>
    level > 0 ? distance(round, round.median(), k) : Infinity,
  );
  return distances.sort()[(round.present - 1) >> 1];
}

/** The largest distance seen, and how many rounds had one worth the name. */
class Yardstick {
  readonly memory = { largest: 0, rounds: 0 };

  /**
   * Judges a round's furthest distance. Returns 0 if it is believable, and otherwise the largest that is.
   * If most experts have spread out too, the scale has really changed, and it is taken from them at once.
   */
  judge(furthest: number, centre: number, round: Round): number {
    const { memory } = this;
    if (memory.rounds >= WARM_UP && this.doubts(furthest)) {
      const believable = Math.max(memory.largest, commonDistance(round));
      if (furthest > GROSS * believable) {
        // Doubling lets a lasting change through in the end.
        memory.largest = 2 * believable;
        return believable;
      }
    }
    this.believe(furthest, centre);
    return 0;
  }

  doubts(furthest: number): boolean {
    return furthest > GROSS * this.memory.largest;
  }

  believe(furthest: number, centre: number): void {
    const { memory } = this;
    if (furthest > NOISE * Math.abs(centre)) memory.rounds++;
    if (furthest > memory.largest) memory.largest = furthest;
  }
}

// After the inner ticket: the distance that some forecast was gross against (or 0), and the row's centre.
class Guard extends Wrapper {
  private readonly forecasts = new Yardstick();
  private readonly outcomes = new Yardstick();

  constructor(inner: Learner) {
    super(inner, 2);
  }

  /** A copy of the round with its gross forecasts, if `usual` is above 0, replaced by the median. Rare, so it may allocate. */
  private pull(round: Round, usual: number): Round {
    const { experts, width, activity } = round;
    const median = round.median();
    const values = round.values.slice(round.at, round.at + experts * width);
    for (let k = 0; k < experts; k++) {
      if (usual > 0 && activity[k] > 0 && distance(round, median, k) > GROSS * usual)
        values.set(median, k * width);
    }
    return Object.assign(new Round(experts, width).read(values, 0, activity), { step: round.step });
  }

  override predict(round: Round, tickets: Float64Array, at: number): void {
    const own = at + this.inner.ticketSize;
    tickets[own] = 0;
    tickets[own + 1] = 0;
    if (round.present >= QUORUM) {
      tickets[own + 1] = round.median()[round.width >> 1];
      tickets[own] = this.forecasts.judge(round.furthest, tickets[own + 1], round);
    }
    if (tickets[own] > 0) round.pulled = this.pull(round, tickets[own]);
    this.inner.predict(round.pulled ?? round, tickets, at);
  }

  override explain(round: Round, weights: Float64Array, share: number): void {
    this.inner.explain(round.pulled ?? round, weights, share);
  }

  override learn(round: Round, tickets: Float64Array, at: number): void {
    const own = at + this.inner.ticketSize;
    const { outcome } = round;
    const centre = tickets[own + 1];
    const to = round.present >= QUORUM ? this.outcomes.judge(Math.abs(outcome - centre), centre, round) : 0;
    if (to > 0 || tickets[own] > 0) {
      round.pulled = this.pull(round, tickets[own]);
      // Percentage loss is not defined at 0, so an outcome is never pulled exactly there.
      round.pulled.outcome = (to > 0 && centre + Math.sign(outcome - centre) * to) || outcome;
    }
    this.inner.learn(round.pulled ?? round, tickets, at);
  }

  // The yardsticks only grow, so a row that they do not doubt now will not be doubted in its turn.
  reach(stretch: Stretch): number {
    const rows = this.inner.reach?.(stretch) ?? 0;
    if (rows === 0 || stretch.experts < QUORUM) return rows;
    const { outcomes } = stretch;
    const medians = stretch.medians();
    for (let i = 0; i < rows; i++) {
      if (this.forecasts.doubts(furthestIn(stretch, medians, i))) return i;
      if (this.outcomes.doubts(Math.abs(outcomes[i] - medians[i]))) return i;
    }
    return rows;
  }

  playStretch(stretch: Stretch): void {
    this.inner.playStretch?.(stretch);
    if (stretch.experts < QUORUM) return;
    const { rows, outcomes } = stretch;
    const medians = stretch.medians();
    for (let i = 0; i < rows; i++) {
      this.forecasts.believe(furthestIn(stretch, medians, i), medians[i]);
      this.outcomes.believe(Math.abs(outcomes[i] - medians[i]), medians[i]);
    }
  }

  override save(): unknown {
    const [forecasts, outcomes] = [saveMemory(this.forecasts.memory), saveMemory(this.outcomes.memory)];
    return { forecasts, outcomes, learner: this.inner.save() };
  }

  override load(saved: unknown): void {
    loadMemory(this.forecasts.memory, part(saved, "forecasts"));
    loadMemory(this.outcomes.memory, part(saved, "outcomes"));
    this.inner.load(part(saved, "learner"));
  }
}

/**
 * Protects a learner from gross errors, in rows with at least 3 forecasts. A forecast more than 30 times as far
 * from the row's median as any before is replaced by that median. Such an outcome is pulled back to the largest
 * distance so far, for learning only. The guard starts after 10 rounds with a distance above rounding noise.
 */
export function guard(learner: LearnerFactory): LearnerFactory {
  return (setting) => new Guard(learner(setting));
}
