import { InputError, sum } from "@noregret/core";
import type { Forgotten } from "@noregret/forecasters";
import { forgetIn, loadHead } from "@noregret/forecasters/internal";
import { withinPeriod } from "../blend/period.ts";
import { parseWith } from "../settings/setting.ts";
import { FORGET_JOB_SCHEMA, type ForgetJob } from "./forget-job.ts";
import { withExistingState } from "./state-file.ts";

/** What `runForget` took out of a state or, in a dry run, would have. For a hub, it is the sum over its targets. */
export interface ForgetOutcome extends Forgotten {
  dryRun?: boolean;
  written: string[];
}

const MOST_NAMED = 5;

function requireKnown(wanted: readonly string[], names: readonly string[]): void {
  const known = new Set(names);
  const stranger = wanted.find((name) => !known.has(name));
  if (stranger === undefined) return;
  const some = [...known].slice(0, MOST_NAMED).map((name) => JSON.stringify(name));
  const hint =
    known.size === 0
      ? "Its table has no series."
      : `It has ${some.join(", ")}${known.size > MOST_NAMED ? " and more" : ""}.`;
  throw new InputError(`The state has no series ${JSON.stringify(stranger)}. ${hint}`, {
    code: "unknown-series",
  });
}

/** Takes rows out of a state's log. The next blend goes on as if they had never been given. */
export async function runForget(given: ForgetJob): Promise<ForgetOutcome> {
  const { state: path, series, dryRun, ...period } = parseWith(FORGET_JOB_SCHEMA, given);
  if ((series ?? period.since ?? period.until) === undefined)
    throw new InputError("Say which rows to forget, with `series`, `since` or `until`.", {
      code: "invalid-setting",
    });
  return withExistingState(path, !dryRun, async (state, { storeOf, commit }) => {
    const stores = state.tables.map((_, t) => storeOf(t));
    requireKnown(
      series ?? [],
      stores.flatMap((store) => loadHead(store).shape.series?.names ?? []),
    );
    const each = stores.map((store) =>
      forgetIn(store, { series, within: (table) => withinPeriod(table, period) }),
    );
    const total = (field: "rows" | "scored" | "beforeLog"): number =>
      sum(each.map((forgotten) => forgotten[field]));
    const gone = [...new Set(each.flatMap((forgotten) => forgotten.series))];
    const forgotten = {
      rows: total("rows"),
      scored: total("scored"),
      series: gone,
      beforeLog: total("beforeLog"),
    };
    const written = dryRun || forgotten.rows + gone.length === 0 ? [] : await commit(state);
    return written && { ...forgotten, ...(dryRun && { dryRun }), written };
  });
}
