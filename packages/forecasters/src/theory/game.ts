import { InputError, requireInteger } from "@noregret/core";

/** The size of a game of prediction with expert advice. */
export interface GameSize {
  rounds: number;
  experts: number;
}

/** Throws unless there is at least one round and one expert. */
export function requireSize({ rounds, experts }: GameSize): void {
  requireInteger(rounds, "rounds", 1);
  requireInteger(experts, "experts", 1);
}

/** A strategy that picks weights from the past alone. */
export interface Player {
  /** The weights for the coming round. An update may overwrite them. */
  readonly weights: Float64Array;
  /** Takes each expert's loss, or a subgradient of the round's loss at `weights`. */
  update(losses: ArrayLike<number>): void;
}

/** Throws unless `losses` has a finite number for each of `experts`, and returns the largest minus the least. */
export function checkedSpread(losses: ArrayLike<number>, experts: number): number {
  let [least, most] = [Infinity, -Infinity];
  let total = 0;
  for (let k = 0; k < experts; k++) {
    const loss = losses[k];
    if (loss < least) least = loss;
    if (loss > most) most = loss;
    total += loss;
  }
  if (losses.length === experts && Number.isFinite(total)) return most - least;
  throw new InputError(`A round needs ${experts} finite losses or subgradient entries, one for each expert.`);
}
