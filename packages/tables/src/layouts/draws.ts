import type { Forecasts } from "@noregret/forecasters";
import type { Frame } from "../cells/frame.ts";
import type { Groups } from "../cells/groups.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import { gather } from "./gather.ts";
import type { ForecasterSet } from "./layout.ts";

/** The levels that draws are summarised at. They are evenly spaced, so that their WIS is close to the CRPS. */
export const DRAW_LEVELS: readonly number[] = Array.from({ length: 19 }, (_, at) => (at + 1) / 20);

/** A quantile of sorted draws, interpolated as R and NumPy do by default. */
function quantileOf(sorted: Float64Array, level: number): number {
  const position = level * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

/** Each forecast's quantiles. `positions` numbers each row's draw within its forecast. */
export function gatherDraws(
  frame: Frame,
  tasks: Groups,
  { names, feeds }: ForecasterSet,
  positions: Int32Array,
): Forecasts {
  const most = positions.reduce((largest, position) => Math.max(largest, position), 0) + 1;
  const draws = gather(frame, tasks, names, most, feeds(most, positions)).values;
  const forecasts = draws.length / most;
  requireWithin(
    forecasts * DRAW_LEVELS.length,
    LIMITS.cells,
    "forecasts, counting the missing ones",
    frame.name,
  );
  const values = new Float64Array(forecasts * DRAW_LEVELS.length);
  for (let at = 0; at < forecasts; at++) {
    const own = draws.subarray(at * most, (at + 1) * most).filter((draw) => !Number.isNaN(draw));
    own.sort();
    const quantiles = DRAW_LEVELS.map((level) => quantileOf(own, level));
    values.set(quantiles, at * DRAW_LEVELS.length);
  }
  return { names, values };
}
