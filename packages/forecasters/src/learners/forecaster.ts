import { InputError, requirePositive } from "@noregret/core";
import type { Allocator, Stretch } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import { copyOf } from "../rules/rule.ts";
import { extend, loadMemory, part, saveMemory } from "../state/plain.ts";
import type { Learner, LearnerFactory } from "./learner.ts";
import { linearisedRegrets } from "./regrets.ts";
import type { Round } from "./round.ts";

/** Prior masses by expert's name, on any scale. An expert who is left out has their mean. */
export type Prior = Readonly<Record<string, number>>;

/** The prior of the named experts, scaled so that its given masses average 1. */
export function priorOf(names: readonly string[], prior: Prior = {}): Float64Array {
  const given = new Map(Object.entries(prior));
  let total = 0;
  for (const [name, mass] of given) total += requirePositive(mass, `The prior of ${JSON.stringify(name)}`);
  return Float64Array.from(names, (name) => {
    const mass = given.get(name);
    const scaled = mass === undefined ? 1 : (mass / total) * given.size;
    if (scaled >= 1e-30) return scaled;
    throw new InputError(
      `The prior of ${JSON.stringify(name)} is under 1e-30 of the mean. Raise it, or leave the expert out.`,
    );
  });
}

/** A prior for a name that is no expert's is most likely a typo. */
export function requireKnownPrior(names: readonly string[], prior: Prior = {}): void {
  const stranger = Object.keys(prior).find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new InputError(`The prior names ${JSON.stringify(stranger)}, who is not an expert.`);
}

/** The part of the certificate that needs no hindsight. */
export interface RunningCertificate {
  linearised: number;
  bound: number | null;
  reason?: string;
  /** Some expert was missing from, or only partly active in, a round that was learned. */
  gaps: boolean;
  /** The guard changed a value that was learned. */
  guarded: boolean;
}

/** A learner, with the account of its regret to the original experts at the blend that it issued. */
export class Forecaster {
  readonly learner: Learner;
  private readonly memory;

  constructor(
    learner: LearnerFactory,
    private readonly loss: Loss,
    prior: Float64Array,
    vector: Allocator,
  ) {
    this.learner = learner({ loss, prior: copyOf(prior, vector), vector });
    const regret: Float64Array = vector(prior.length);
    this.memory = { regret, rounds: 0, gaps: 0, guarded: 0, unbounded: 0 };
  }

  /** How many outcomes have been learned. */
  get rounds(): number {
    return this.memory.rounds;
  }

  learn(round: Round, tickets: Float64Array, at: number): void {
    const { memory } = this;
    this.learner.learn(round, tickets, at);
    const { pulled } = round;
    memory.rounds++;
    if (pulled) memory.guarded++;
    if (!round.complete) memory.gaps++;
    if (!linearisedRegrets(this.loss, pulled ?? round, tickets, at, memory.regret, true)) memory.unbounded++;
  }

  /** Forecasts and learns a stretch that is within the learner's reach. */
  playStretch(stretch: Stretch): void {
    this.learner.playStretch?.(stretch);
    stretch.play("accountStretch", [this.memory.regret]);
    this.memory.rounds += stretch.rows;
  }

  join(prior: Float64Array): void {
    const { memory } = this;
    if (prior.length === memory.regret.length) return;
    this.learner.join(prior);
    memory.regret = extend(memory.regret, prior.length);
    memory.gaps = memory.rounds;
  }

  certificate(): RunningCertificate {
    const { regret, rounds, gaps, guarded, unbounded } = this.memory;
    const largest = (values: Float64Array): number => values.reduce((a, b) => Math.max(a, b));
    const guarantee = this.learner.guarantee();
    return {
      linearised: unbounded > 0 ? Infinity : largest(regret),
      ...(guarantee instanceof Float64Array
        ? { bound: rounds === 0 ? 0 : largest(guarantee) }
        : { bound: null, reason: guarantee.reason }),
      gaps: gaps > 0,
      guarded: guarded > 0,
    };
  }

  save(): unknown {
    return { account: saveMemory(this.memory), learner: this.learner.save() };
  }

  load(saved: unknown): void {
    loadMemory(this.memory, part(saved, "account"));
    this.learner.load(part(saved, "learner"));
  }
}
