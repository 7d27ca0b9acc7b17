import type { RunningCertificate } from "../stages/account.ts";
import type { Line } from "./score-table.ts";
import { hasGaps } from "./scorecard.ts";
import type { Certificate } from "./summary.ts";
import type { Scoring } from "./totals.ts";

/** Losses below this have lost digits. */
const UNDERFLOW = 1e-300;

/**
 * How much rounding a total of losses may hold: that of the sum, and what the loss gains when each forecast moves
 * by a few roundings, which matters for data far from zero.
 */
function rounding({ loss, table, rivals }: Scoring, rows: Int32Array): number {
  const blends = rivals.blend.values;
  const nudged = new Float64Array(loss.width);
  let total = 0;
  for (const row of rows) {
    const outcome = table.outcomes[row];
    const own = loss.value(blends, row * loss.width, outcome);
    for (let d = 0; d < loss.width; d++) nudged[d] = blends[row * loss.width + d] * (1 - 64 * Number.EPSILON);
    const allowed = UNDERFLOW + 1e-11 * Math.abs(own) + Math.abs(loss.value(nudged, 0, outcome) - own);
    if (Number.isFinite(allowed)) total += allowed;
  }
  return total;
}

/** Completes a certificate with the regret in hindsight, and checks the one against the other. */
export function certify(
  scoring: Scoring,
  rows: Int32Array,
  running: RunningCertificate,
  regret: number | null,
): Certificate {
  const limit = Math.min(running.linearised, running.bound ?? Infinity);
  if (regret === null || regret <= limit) return { regret, ...running };
  // Where the loss is linear over the data, the two are one number computed in two ways.
  if (regret - limit <= rounding(scoring, rows)) return { regret: limit, ...running };
  throw new Error(
    `The certificate failed its check: the regret ${regret} is above ${limit}. ` +
      "A loss of your own must be convex, with its true slope; otherwise this is a fault in noregret.",
  );
}

/** The certificate of a part of the rounds, such as one series of a pool. The bound of the whole says nothing of it. */
export function checkedCertificate(
  line: Line,
  whole: RunningCertificate,
  reason: string,
): RunningCertificate {
  const best = whole.comparator === "best-expert" ? "best-expert" : "best-convex";
  return {
    linearised: (line.regrets ?? []).reduce((most, { sum }) => Math.max(most, sum), -Infinity),
    bound: null,
    reason,
    comparator: hasGaps(line) ? "own-rounds" : best,
  };
}

/** Independent series each have their own comparator, so their totals add. */
export function sumCertificates(parts: readonly Certificate[]): Certificate {
  if (parts.length === 1) return parts[0];
  const total = (field: "regret" | "bound" | "linearised" | "measured" | "replayed"): number =>
    parts.reduce((sum, part) => sum + (part[field] === null ? Number.NaN : (part[field] ?? 0)), 0);
  const [regret, bound] = [total("regret"), total("bound")].map((sum) => (Number.isNaN(sum) ? null : sum));
  const [measured, replayed] = [total("measured"), total("replayed")];
  const reason = parts.find((part) => part.reason)?.reason;
  const values = parts.find((part) => part.values)?.values;
  return {
    regret,
    linearised: total("linearised"),
    bound,
    ...(bound !== null && { boundKind: parts[0].boundKind }),
    ...(reason && { reason }),
    ...(measured > 0 && { measured }),
    ...(replayed > 0 && { replayed }),
    comparator: (parts.find((part) => part.comparator === "own-rounds") ?? parts[0]).comparator,
    ...(values && { values }),
  };
}
