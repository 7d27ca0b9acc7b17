import type { Context } from "../../learners/learner.ts";

/** The share by which corrections can raise the MAE or the RMSE. */
export const ALLOWANCE = 0.005;

/**
 * Pays for each correction in advance, out of what earlier ones have gained and a small allowance.
 *
 * Theorem. Take any blends, any outcomes and any delays. Over the rows that a budget has been told the outcome of, the
 * MAE or RMSE of the moved blends is at most 1.005 times that of the blends as they were, up to rounding.
 *
 * Proof. Let e be a blend's error and m its move, and let `1 + s` be 1.005 under absolute loss and 1.005^2 under square
 * loss. Call `(1 + s) loss(e) - loss(e - m)` the row's surplus. The theorem says that the surpluses add up to at least 0.
 *
 * 1. The stake of a move is `|m|`, or `(1 + 1/s) m^2`. The stake plus the surplus is never negative, whatever e is: by
 *    the triangle inequality, or because it equals `(m/sqrt(s) + sqrt(s) e)^2`.
 * 2. The balance starts at 0. A move takes its stake out, and is cut to what the balance can pay. An outcome puts back
 *    at most the stake plus the surplus, and by step 1 at least 0. So the balance is never negative.
 * 3. The balance is thus at most the sum of the surpluses of the rows with outcomes, less the stakes of the other rows.
 *
 * A row that is forecast from a blank memory finds a balance of 0, so it is not moved, and its surplus is `s loss(e)`.
 */
export class Budget {
  private readonly memory: { balance: number };
  private readonly slack: number;

  constructor(
    context: Context,
    private readonly isSquare: boolean,
  ) {
    this.memory = context.remember({ balance: 0 });
    this.slack = this.loss(1 + ALLOWANCE) - 1;
  }

  loss(error: number): number {
    return this.isSquare ? error * error : Math.abs(error);
  }

  private stake(move: number): number {
    return (this.isSquare ? 1 + 1 / this.slack : 1) * this.loss(move);
  }

  private refund(move: number, error: number): number {
    return this.stake(move) + (1 + this.slack) * this.loss(error) - this.loss(error - move);
  }

  /** As much of a move as the balance can pay for. */
  affordable(move: number): number {
    const { balance } = this.memory;
    if (!(balance > 0)) return 0;
    const share = Math.min(1, balance / this.stake(move));
    return move * (this.isSquare ? Math.sqrt(share) : share);
  }

  pay(move: number): void {
    this.memory.balance -= this.stake(move);
  }

  /** Settles a move. A wild outcome should not fund risks, so the refund is at most that for the `believed` error. */
  settle(move: number, error: number, believed: number): void {
    this.memory.balance += Math.min(this.refund(move, error), this.refund(move, believed));
  }
}
