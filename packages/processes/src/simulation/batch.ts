import { createRandom } from "@noregret/core";
import { checkpoints } from "../merging/horizon.ts";
import { type Quantity, stageEntropy, stageError, stageQuantity, withoutRounding } from "../merging/stage.ts";
import { ENTROPY, ERROR, QUANTITY, SIMULATED_COLUMNS, Totals } from "../merging/totals.ts";
import type { Process } from "../process.ts";
import { absorb, type BatchSummary, noRuns } from "./moments.ts";
import type { SimulationPlan } from "./plan.ts";

/**
 * Runs batch number `batch` of a plan, on a stream of its own. Only the path is drawn: each step counts
 * with its expectation over the next letter, which varies far less than the letter's own loss.
 */
export function simulateBatch(
  models: { truth: Process; belief: Process; quantity?: Quantity },
  plan: SimulationPlan,
  batch: number,
): BatchSummary {
  const { horizon } = plan;
  const random = createRandom(plan.seed).split(batch);
  const marks = checkpoints(horizon.n);
  const stage = new Float64Array(SIMULATED_COLUMNS);
  const summary = noRuns();
  for (let run = batch; run < plan.runs; run += plan.batches) {
    const [truth, belief] = [models.truth.start(), models.belief.start()];
    const totals = new Totals(horizon, SIMULATED_COLUMNS, marks);
    for (let t = 0; t < horizon.n; t++) {
      const p = truth.predict();
      const q = withoutRounding(p, belief.predict());
      stage[ENTROPY] = stageEntropy(p, q, belief);
      stage[ERROR] = stageError(p, q);
      stage[QUANTITY] = stageQuantity(models.quantity, p, q, stage[ENTROPY]);
      totals.add(stage);
      const letter = random.letter(p);
      truth.observe(letter);
      belief.observe(letter);
    }
    absorb(summary, { runs: 1, mean: ([] as number[]).concat(...totals.rows), squares: [] });
  }
  return summary;
}
