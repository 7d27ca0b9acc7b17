import type { ForecastTable } from "../table/table.ts";
import { type Advanced, advance } from "./advance.ts";
import type { ResumeOptions } from "./opening.ts";
import { JsonStore, type SavedState } from "./saved-state.ts";

export interface ResumeResult extends Omit<Advanced, "running"> {
  /** To be passed to the next run. The state that was given is left as it was. */
  state: SavedState;
}

/**
 * Blends a table on from a saved state, or starts one. The table may hold only the new rows or all rows so far:
 * none is learned twice. The state is a log of the rows, and the newest forecasts are those of one `blend` over that
 * log, however old a corrected or late outcome or an inserted row is. A row that awaits its outcome is blended again
 * when it is given again, and the last blend before the outcome is the one that is scored. The same table twice in a
 * row gives the same forecasts and state. Options that are left out come from the state, and those that contradict it
 * are refused. Read a stored state through `parseState` first.
 */
export function resume(
  table: ForecastTable,
  saved: SavedState | undefined,
  options: ResumeOptions = {},
): ResumeResult {
  const store = new JsonStore(saved);
  const { running: _, ...result } = advance(table, store, options);
  return { ...result, state: store.state() };
}
