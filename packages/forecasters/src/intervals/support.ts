import type { Context } from "../learners/learner.ts";

/**
 * Part 6: a series that has never been negative gets no negative quantile, and one of counts gets whole numbers.
 * Neither takes such an outcome out of an interval that held it, so the tracker counts on the quantiles as they were.
 */
export class Support {
  private readonly seen;
  /** The ticket: 1 if the row's quantiles stop at 0, and 1 if they are rounded. */
  private readonly noted: Float64Array;

  constructor(context: Context) {
    this.seen = context.per("series").remember({ any: 0, negative: 0, fraction: 0 });
    this.noted = context.ticket("kind", 2);
  }

  /** Before the first outcome, a blend that is not negative is taken for a sign that the series is not. */
  predict(blend: number): void {
    const { any, negative, fraction } = this.seen;
    this.noted[0] = Number(any ? !negative : blend >= 0);
    this.noted[1] = Number(any && !negative && !fraction);
  }

  /** A quantile of the row, as it is issued. */
  restrict(quantile: number): number {
    const value = this.noted[1] ? Math.round(quantile) : quantile;
    return this.noted[0] ? Math.max(0, value) : value;
  }

  update(outcome: number): void {
    this.seen.any = 1;
    if (outcome < 0) this.seen.negative = 1;
    if (!Number.isInteger(outcome)) this.seen.fraction = 1;
  }
}
