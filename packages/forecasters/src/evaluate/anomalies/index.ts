import { type Loss, scoresProbabilities } from "../../losses/loss.ts";
import type { ForecastTable } from "../../table/table.ts";
import { type NewBias, newBiases } from "./new-biases.ts";
import { type SuspectOutcome, suspectOutcomes } from "./suspect-outcomes.ts";

export type { NewBias, SuspectOutcome };

/** What looks wrong in the input's forecasts and outcomes, regardless of the blend. */
export interface Anomalies {
  suspect: SuspectOutcome[];
  biased: NewBias[];
}

/** Finds the anomalies in a table. Probability forecasts have none, since any of their outcomes may happen. */
export function anomaliesIn(table: ForecastTable, issued: Float64Array, loss: Loss): Anomalies {
  if (scoresProbabilities(loss)) return { suspect: [], biased: [] };
  const suspect = suspectOutcomes(table);
  // One mistyped outcome would swamp every expert's mean error, and so hide a bias.
  const mistyped = new Set(suspect.map(({ outcome }) => outcome));
  const outcomes =
    mistyped.size > 0 ? table.outcomes.map((y) => (mistyped.has(y) ? Number.NaN : y)) : table.outcomes;
  return { suspect, biased: newBiases({ ...table, outcomes }, issued) };
}
