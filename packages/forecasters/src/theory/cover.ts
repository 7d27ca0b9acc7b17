import { binomialMass, InputError, requireFinite, requireInteger } from "@noregret/core";
import { forEachMinority } from "./fair-tosses.ts";
import { checkedSpread, type Player } from "./game.ts";

/** [cover] The least regret that can be promised against two experts, about `sqrt(T/(2 pi))`. */
export function coverValue(rounds: number): number {
  requireInteger(rounds, "rounds", 1);
  return (rounds / 2) * binomialMass(Math.floor((rounds - 1) / 2), rounds - 1, 0.5);
}

/**
 * [cover-strategy] The weight on the first of two experts, when the second's total loss exceeds its own by
 * `gap`, and `roundsAfter` rounds follow this one: its chance of ending ahead if those were fair tosses.
 */
export function coverWeight(roundsAfter: number, gap: number): number {
  requireInteger(roundsAfter, "roundsAfter");
  requireFinite(gap, "gap");
  const ahead = (lead: number): number => Math.max(0, Math.min(1, (1 + lead) / 2));
  let weight = roundsAfter % 2 === 0 ? binomialMass(roundsAfter / 2, roundsAfter, 0.5) * ahead(gap) : 0;
  forEachMinority(roundsAfter, (heads, mass) => {
    const swing = roundsAfter - 2 * heads;
    weight += mass * (ahead(gap - swing) + ahead(gap + swing));
  });
  return Math.min(1, weight);
}

/** [cover-strategy] The player whose regret never exceeds {@link coverValue}, for two experts with losses in [0, 1]. */
export function coverStrategy(rounds: number): Player {
  let left = requireInteger(rounds, "rounds", 1);
  let gap = 0;
  const weights = Float64Array.of(0.5, 0.5);
  return {
    weights,
    update(losses) {
      if (checkedSpread(losses, 2) > 1) throw new InputError("Cover's strategy needs losses from 0 to 1.");
      if (left === 0) throw new InputError(`This strategy was made for ${rounds} rounds, and they are over.`);
      gap += losses[1] - losses[0];
      if (--left === 0) return;
      weights[0] = coverWeight(left - 1, gap);
      weights[1] = 1 - weights[0];
    },
  };
}
