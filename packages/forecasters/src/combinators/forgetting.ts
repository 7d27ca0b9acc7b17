import { requirePositive } from "@noregret/core";
import type { Stretch } from "@noregret/core/kernels";
import { type Discountable, type LearnerFactory, NO_THEOREM } from "../learners/learner.ts";
import type { Guarantee } from "../rules/rule.ts";
import { Wrapper } from "./wrapper.ts";

class Forgetting extends Wrapper<Discountable> {
  constructor(
    inner: Discountable,
    private readonly factor: number,
  ) {
    super(inner);
  }

  override arrive(): void {
    this.inner.discount(this.factor);
    this.inner.arrive();
  }

  reach(stretch: Stretch): number {
    return this.inner.reach?.(stretch) ?? 0;
  }

  playStretch(stretch: Stretch): void {
    this.inner.playStretch?.(stretch, this.factor);
  }

  override guarantee(): Guarantee {
    return NO_THEOREM;
  }
}

/** Halves the weight of the past every `halfLife` arrivals of outcomes, however many rows each one brings. */
export function forgetting(learner: LearnerFactory<Discountable>, halfLife: number): LearnerFactory {
  const factor = 0.5 ** (1 / requirePositive(halfLife, "halfLife"));
  return (setting) => new Forgetting(learner(setting), factor);
}
