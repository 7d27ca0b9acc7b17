import { uniform } from "@noregret/core";
import { checkedSpread, type Player } from "./game.ts";

/**
 * [alternating] Follow the leader: all weight goes to the expert with the least total loss so far, and experts who
 * tie share it. It is the first rule that anyone thinks of, and it has no guarantee.
 *
 * @example
 * regretAgainst(followTheLeader(2), alternating({ rounds: 100, experts: 2, seed: 1 })); // 49.75
 */
export function followTheLeader(experts: number): Player {
  const weights = uniform(experts);
  const totals = new Float64Array(experts);
  return {
    weights,
    update(losses) {
      checkedSpread(losses, experts);
      for (let k = 0; k < experts; k++) totals[k] += losses[k];
      const least = totals.reduce((a, b) => Math.min(a, b));
      const leaders = totals.reduce((count, total) => count + Number(total === least), 0);
      for (let k = 0; k < experts; k++) weights[k] = totals[k] === least ? 1 / leaders : 0;
    },
  };
}
