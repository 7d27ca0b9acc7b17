import type { LearnerFactory, MemoryKey } from "../learner.ts";

/** Keeps a separate memory for each value of a key. The learner's guarantee does not carry over. */
export function perKey(key: MemoryKey, learner: LearnerFactory): LearnerFactory {
  return (context) => ({ ...learner(context.per(key)), guarantee: undefined });
}

/** A separate memory for each step: each hour of the day, say, or each horizon. */
export function perStep(learner: LearnerFactory): LearnerFactory {
  return perKey("step", learner);
}

/** One memory for all the series of a panel, and one guarantee. */
export function pooled(learner: LearnerFactory): LearnerFactory {
  return (context) => learner(context.per("panel"));
}
