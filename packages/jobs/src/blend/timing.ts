import type { Timing } from "@noregret/forecasters";
import type { BlendRequest } from "./job.ts";

/** The timing options for the engine. A `block` that names a column is left out, as the reader applies it. */
export function timingOf({ block: given, delay }: Pick<BlendRequest, "block" | "delay">): Timing | undefined {
  const block = typeof given === "number" || given === "day" || given === "week" ? given : undefined;
  return block === undefined && delay === undefined ? undefined : { block, delay };
}
