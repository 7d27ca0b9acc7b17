import { pinsker } from "@noregret/core";
import type { Approximation } from "../bounds/bound.ts";
import { clarkeBarronFor } from "../bounds/clarke-barron.ts";
import { entropyBounds } from "../bounds/entropy-bounds.ts";
import { type MergingField, mergingBounds } from "../bounds/merging-bounds.ts";
import type { ExactSums, Question } from "../exact/ledger.ts";
import { type BatchSummary, standardError } from "../simulation/moments.ts";
import { decayOf, establishedMerging } from "./diagnostics.ts";
import { checkpoints, discounts } from "./horizon.ts";
import { type Estimate, type Expectations, exactly, type Merging, type MergingPoint } from "./result.ts";
import { ENTROPY, ENVELOPE, ERROR, HELLINGER, QUANTITY, SIMULATED_COLUMNS } from "./totals.ts";

function approximations({ truth, belief }: Question, last: MergingPoint): Approximation<MergingField>[] {
  const found: Approximation<MergingField>[] = [];
  const asymptotic = clarkeBarronFor(truth, belief, last.n);
  if (asymptotic)
    found.push({ ...asymptotic, of: "relativeEntropy", note: "the Clarke-Barron formula, for many steps" });
  if (exactly(last.relativeEntropy) === undefined) {
    const value = pinsker(last.relativeEntropy.value / last.n);
    found.push({ id: "mean-bound", of: "meanTV", value, note: "the paper's bound at the simulated entropy" });
  }
  return found;
}

/** Takes each value from the exact sums if they have it, and else from the simulation; then adds the bounds. */
export function assemble(
  question: Question,
  exact: ExactSums | undefined,
  simulated: BatchSummary,
): Omit<Merging, "method" | "how" | "states" | "simulation"> {
  const { truth, belief, quantity, horizon } = question;
  const exactAt = (row: number, column: number, steps: number): number | undefined =>
    exact?.columns.includes(column) ? exact.rows[row][column] / steps : undefined;
  const estimate = (row: number, column: number, steps: number): Estimate => {
    const value = exactAt(row, column, steps);
    if (value !== undefined) return { value, standardError: null };
    const at = row * SIMULATED_COLUMNS + column;
    return { value: simulated.mean[at] / steps, standardError: standardError(simulated, at) / steps };
  };
  const extra = quantity?.form?.kind === "relative-entropy" ? ENTROPY : QUANTITY;
  const expectations = (row: number, steps: number): Expectations => ({
    relativeEntropy: estimate(row, ENTROPY, 1),
    meanTV: estimate(row, ERROR, steps),
    quantity: quantity ? estimate(row, extra, steps) : null,
  });
  const known = entropyBounds(truth, belief);
  const points = checkpoints(horizon.n).map((n, row) => ({
    n,
    ...expectations(row, n),
    bounds: mergingBounds(truth, known, n, {
      relativeEntropy: exactAt(row, ENTROPY, 1),
      meanTV: exactAt(row, ERROR, n),
      meanHellinger: exactAt(row, HELLINGER, n),
      meanEnvelope: exactAt(row, ENVELOPE, n),
    }),
  }));
  const last = points[points.length - 1];
  const discountedPoints = discounts(horizon).map(({ n, delta }, place) => ({
    ...expectations(points.length + place, 1),
    delta,
    omitted: delta ** n,
  }));
  return {
    ...last,
    discounted: discountedPoints.at(-1) ?? null,
    approximations: approximations(question, last),
    diagnostics: { decay: decayOf(points), established: establishedMerging(truth, belief, known) },
    points,
    discountedPoints,
  };
}
