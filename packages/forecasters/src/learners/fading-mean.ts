import { fading, newArrivals } from "./arrivals.ts";
import type { Context } from "./learner.ts";
import type { Round } from "./round.ts";

/** A mean in which the weight of the past halves every `halfLife` arrivals. */
export class FadingMean {
  readonly memory: Record<"sum" | "count", number>;
  private readonly kept: number;
  private readonly isNew: (round: Round) => boolean;

  constructor(context: Context, halfLife: number) {
    this.memory = context.remember({ sum: 0, count: 0 });
    this.kept = fading(halfLife);
    this.isNew = newArrivals(context);
  }

  /** 0 before the first value. */
  get value(): number {
    return this.memory.count > 0 ? this.memory.sum / this.memory.count : 0;
  }

  /** To be called for each round that is learned, before `add`. */
  fade(round: Round): void {
    if (!this.isNew(round)) return;
    this.memory.sum *= this.kept;
    this.memory.count *= this.kept;
  }

  add(value: number): void {
    this.memory.sum += value;
    this.memory.count++;
  }
}
