import { Sum } from "@noregret/core";
import { solveConvex } from "../oracles/best-convex.ts";
import { hindsightIsAffordable } from "../oracles/budget.ts";
import type { RunningCertificate } from "../stages/account.ts";
import { type ForecastColumn, placeIn } from "./column.ts";
import type { Line } from "./score-table.ts";
import { hasGaps } from "./scorecard.ts";
import type { Scoring } from "./totals.ts";

/** What can be said once all the scored rows of a series, or a pool, are in. */
export interface InHindsight {
  /** The total loss of the best fixed weights, or NaN if they could not be found. */
  bestLoss: number;
  regret: number | null;
}

/** The blend's loss minus a total, where two infinite losses are a draw. */
function lead(ours: number, theirs: number): number {
  return ours === theirs ? 0 : ours - theirs;
}

/** A column's total loss on the rows that `expert` forecast, each counted by that expert's activity. */
function lossOn(
  { table, loss }: Scoring,
  rows: Int32Array,
  column: ForecastColumn,
  expert: ForecastColumn,
): number {
  const total = new Sum();
  for (const row of rows) {
    if (placeIn(expert, row) < 0) continue;
    const activity = expert.activity?.[row * expert.count + expert.position] ?? 1;
    total.add(activity * loss.value(column.values, placeIn(column, row), table.outcomes[row]));
  }
  return total.value;
}

/** Compares the blend with what could have been chosen in hindsight, over the rows behind a `line`. */
export function inHindsight(
  scoring: Scoring,
  rows: Int32Array,
  line: Line,
  comparator: RunningCertificate["comparator"],
): InHindsight {
  if (rows.length === 0) return { bestLoss: 0, regret: 0 };
  const { table, loss, rivals } = scoring;
  const { blend, experts } = rivals;
  const best =
    !hasGaps(line) && hindsightIsAffordable(rows.length, experts.length, loss)
      ? solveConvex(
          { values: table.experts.values, outcomes: table.outcomes, rows, experts: experts.length, loss },
          { experts: new Float64Array(line.experts.map(({ sum }) => sum)), mean: line.baselines[1].sum },
        )
      : undefined;
  const toExpert = (expert: ForecastColumn): number =>
    lead(lossOn(scoring, rows, blend, expert), lossOn(scoring, rows, expert, expert));
  const regret =
    comparator === "best-convex"
      ? best && lead(lossOn(scoring, rows, blend, blend), best.totalLoss)
      : experts.reduce((most, expert) => Math.max(most, toExpert(expert)), -Infinity);
  return { bestLoss: best?.totalLoss ?? Number.NaN, regret: regret ?? null };
}
