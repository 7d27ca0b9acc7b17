import { requirePositive } from "@noregret/core";
import { fading, newArrivals } from "../arrivals.ts";
import type { Discountable, LearnerFactory } from "../learner.ts";

/** Halves the weight of the past every `halfLife` arrivals of outcomes, however many rows each one brings. */
export function forgetting(learner: LearnerFactory<Discountable>, halfLife: number): LearnerFactory {
  const kept = fading(requirePositive(halfLife, "halfLife"));
  return (context) => {
    const inner = learner(context);
    const isNew = newArrivals(context);
    return {
      ...inner,
      guarantee: undefined,
      update(round, outcome, hints) {
        if (isNew(round)) inner.discount(kept);
        inner.update(round, outcome, hints);
      },
    };
  };
}
