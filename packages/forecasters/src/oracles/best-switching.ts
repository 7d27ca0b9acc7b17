import { LimitError, requireInteger, Sum } from "@noregret/core";
import type { Loss } from "../losses/loss.ts";
import {
  argmin,
  checkedHindsight,
  type Hindsight,
  type OracleLoss,
  type OracleTable,
  scored,
} from "./hindsight.ts";

/** The limit on rows times switches. The search takes 8 bytes for each such pair. */
const MAX_STATES = 5e7;

/** The sequence of experts with the least loss. */
export interface BestSwitching extends OracleLoss {
  /** For each row of the table, the position of the expert followed; null where there is no outcome. */
  path: (number | null)[];
  /** How many switches the path makes. */
  switches: number;
}

function rowLosses({ values, outcomes, experts, loss }: Hindsight, row: number, losses: Float64Array): void {
  for (let k = 0; k < experts; k++) {
    losses[k] = loss.value(values, (row * experts + k) * loss.width, outcomes[row]);
  }
}

function countSwitches(path: Int32Array): number {
  return path.reduce((count, expert, i) => count + Number(i > 0 && expert !== path[i - 1]), 0);
}

function bestInEachRow(hindsight: Hindsight): Int32Array {
  const losses = new Float64Array(hindsight.experts);
  let current = -1;
  return hindsight.rows.map((row) => {
    rowLosses(hindsight, row, losses);
    const best = argmin(losses);
    if (current < 0 || losses[best] < losses[current]) current = best;
    return current;
  });
}

/** Dynamic programming over switches allowed and experts. For backtracking it keeps only each layer's best expert. */
function bestWithin(hindsight: Hindsight, switches: number): Int32Array {
  const { rows, experts } = hindsight;
  const layers = switches + 1;
  if (rows.length * switches > MAX_STATES) {
    const most = Math.floor(MAX_STATES / rows.length);
    throw new LimitError(
      `On ${rows.length} rows the search allows at most ${most} switches; got ${switches}.`,
    );
  }
  const losses = new Float64Array(experts);
  const totals = Array.from({ length: layers }, () => new Float64Array(experts));
  const since = new Int32Array(layers * experts);
  const leaders = new Int32Array(rows.length * layers);
  const leadersSince = new Int32Array(rows.length * layers);
  for (let i = 0; i < rows.length; i++) {
    rowLosses(hindsight, rows[i], losses);
    for (let m = switches; m >= 0; m--) {
      const total = totals[m];
      const entry = m > 0 && i > 0 ? totals[m - 1][leaders[(i - 1) * layers + m - 1]] : Infinity;
      for (let k = 0; k < experts; k++) {
        if (entry < total[k]) {
          total[k] = entry;
          since[m * experts + k] = i;
        }
        total[k] += losses[k];
      }
      const leader = argmin(total);
      leaders[i * layers + m] = leader;
      leadersSince[i * layers + m] = since[m * experts + leader];
    }
  }
  const path = new Int32Array(rows.length);
  for (let end = rows.length, m = switches; end > 0; m--) {
    const at = (end - 1) * layers + m;
    path.fill(leaders[at], leadersSince[at], end);
    end = leadersSince[at];
  }
  return path;
}

/**
 * The best sequence of experts in hindsight that changes expert at most `switches` times, in the order of
 * the table's rows. It is exact, in time `rows x experts x switches`.
 */
export function bestSwitching(table: OracleTable, loss: Loss, switches: number): BestSwitching {
  requireInteger(switches, "switches");
  const hindsight = checkedHindsight(table, loss);
  const { values, outcomes, rows, experts } = hindsight;
  const free = bestInEachRow(hindsight);
  const followed = countSwitches(free) <= switches ? free : bestWithin(hindsight, switches);
  const path = new Array<number | null>(outcomes.length).fill(null);
  const total = new Sum();
  rows.forEach((row, i) => {
    path[row] = followed[i];
    total.add(loss.value(values, (row * experts + followed[i]) * loss.width, outcomes[row]));
  });
  return { ...scored(hindsight, total.value), path, switches: countSwitches(followed) };
}
