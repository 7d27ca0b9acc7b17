import type { ForecastTable } from "@noregret/forecasters";
import type { ReadOptions } from "../options.ts";
import { findUnproven, unprovenColumns } from "../roles/evidence.ts";
import { requireNoLeaks } from "../roles/leaks.ts";
import type { Roles } from "../roles/roles.ts";
import { statesTiming } from "../roles/timing-advice.ts";
import { requireNoFolds } from "./folds.ts";
import type { ForecastLayout } from "./layout.ts";
import { requireOneStepAhead } from "./one-origin.ts";
import { stackedSeries } from "./repeats.ts";
import type { Tasks } from "./tasks.ts";
import { requireNoTwins } from "./twins.ts";

/**
 * Throws if the finished table would be blended wrongly without any warning. Timing is checked first, because the
 * remedy for another fault, such as ignoring a column, could hide the sign that forecasts would see the future.
 */
export function screen(
  roles: Roles,
  tasks: Tasks,
  table: ForecastTable,
  { guessed = [], stray = [] }: ForecastLayout,
  outcome: string,
  options: ReadOptions,
): void {
  const unproven = [...findUnproven(roles.frame, table, guessed, outcome), ...stray];
  const left = new Set(unproven.map(({ name }) => name));
  const proven = table.experts.names.filter((name) => !left.has(name));
  const isUnstated = !statesTiming(roles, options) && !options.earlier?.lead;
  if (isUnstated) {
    requireNoTwins(roles, tasks, table);
    requireNoFolds(
      roles,
      tasks,
      table,
      unproven.flatMap(({ columns }) => columns),
    );
  }
  if (tasks.stacked) throw stackedSeries(roles, tasks.stacked);
  requireNoLeaks(roles.frame, table, outcome, options);
  if (unproven.length > 0) throw unprovenColumns(roles.frame, unproven, proven, options);
  // A saved state settled its timing on its first run.
  if (isUnstated && !table.origin && options.time !== "none" && !options.knownExperts?.length)
    requireOneStepAhead(roles, table, outcome, options);
}
