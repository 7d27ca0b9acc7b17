import type { Remedy } from "@noregret/core";
import type { Frame } from "../cells/frame.ts";
import type { ReadOptions } from "../options.ts";
import type { Roles } from "./roles.ts";

/** These remedies suggest no values, because a wrong guess could let a forecast see the future. */
export const TIMING_REMEDIES: readonly Remedy[] = [
  { setting: "issued", when: "with the column of issue times" },
  { setting: "cutoff", when: "with the column of last known times" },
  { setting: "delay", when: "with the number of times that outcomes are late" },
  { setting: "block", when: "with what is forecast at once" },
];

/** Whether a column or an option says which outcomes each forecast could use. */
export function statesTiming(roles: Roles, options: ReadOptions): boolean {
  return roles.all("cutoff", "issued", "block").length > 0 || (options.block ?? options.delay) !== undefined;
}

/** The error for a table which hints that its forecasts look more than one step ahead. */
export function unstatedTiming(
  frame: Frame,
  hint: string,
  column?: { name: string },
  remedies = TIMING_REMEDIES,
): Error {
  return frame.problem(`${hint}, so some outcomes may have been unknown when a forecast was made.`, {
    code: "timing-unstated",
    place: { file: frame.parts[0].file, column: column?.name },
    remedies,
  });
}
