import type { RunningCertificate } from "../learners/forecaster.ts";
import type { Recipe } from "../learners/recipe.ts";
import type { Hindsight } from "./hindsight.ts";
import type { Run } from "./run.ts";
import type { Certificate } from "./summary.ts";

/** Losses below this have lost digits. */
const UNDERFLOW = 1e-300;

/** A certificate but for the regret, which needs hindsight. */
export function runningPart(running: RunningCertificate, recipe: Recipe): Omit<Certificate, "regret"> {
  const { linearised, bound, reason, gaps, guarded } = running;
  const comparator = gaps ? "own-rounds" : recipe.plain ? "best-expert" : "best-convex";
  return { linearised, bound, ...(reason && { reason }), comparator, ...(guarded && { values: "guarded" }) };
}

/** Completes a certificate with the regret in hindsight, and checks the one against the other. */
export function certify(
  run: Run,
  running: RunningCertificate,
  rows: Int32Array,
  asLearned: boolean,
  hindsight?: Hindsight,
): Certificate {
  const { linearised, bound } = running;
  let regret = hindsight?.regret ?? null;
  const limit = Math.min(linearised, bound ?? Infinity);
  if (regret !== null && regret > limit) {
    // Where the loss is linear over the data, the two are one number computed in two ways.
    if (regret - limit <= rounding(run, rows)) regret = limit;
    else {
      throw new Error(
        `The certificate failed its check: the regret ${regret} is above ${limit}. ` +
          "A loss of your own must be convex, with its true slope; otherwise this is a fault in noregret.",
      );
    }
  }
  const versioned = run.table.vintages !== undefined && asLearned;
  return { regret, ...(versioned && { values: "as-known-at-issue" }), ...runningPart(running, run.recipe) };
}

/**
 * How much rounding a total of losses may hold: that of the sum, and what the loss gains when each forecast moves
 * by a few roundings, which matters for data far from zero.
 */
function rounding(run: Run, rows: Int32Array): number {
  const { loss, table, forecasts } = run;
  const nudged = new Float64Array(loss.width);
  let total = 0;
  for (const row of rows) {
    const outcome = table.outcomes[row];
    const own = loss.value(forecasts.buffer, row * loss.width, outcome);
    for (let d = 0; d < loss.width; d++)
      nudged[d] = forecasts.buffer[row * loss.width + d] * (1 - 64 * Number.EPSILON);
    const allowed = UNDERFLOW + 1e-11 * Math.abs(own) + Math.abs(loss.value(nudged, 0, outcome) - own);
    if (Number.isFinite(allowed)) total += allowed;
  }
  return total;
}
