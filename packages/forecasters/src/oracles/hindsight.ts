import { InputError, Sum } from "@noregret/core";
import type { Loss } from "../losses/loss.ts";
import { RowError } from "../table/row-error.ts";
import type { ForecastTable } from "../table/table.ts";

/** What an oracle reads. Each forecast has `loss.width` numbers. */
export type OracleTable = Pick<ForecastTable, "experts" | "outcomes">;

/** The loss of a choice made in hindsight, over the rows that have an outcome. */
export interface OracleLoss {
  totalLoss: number;
  meanLoss: number;
}

/** A checked table, read in place, with the rows that have an outcome. */
export interface Hindsight {
  values: Float64Array;
  outcomes: Float64Array;
  rows: Int32Array;
  experts: number;
  loss: Loss;
}

function checkRow({ experts, outcomes }: OracleTable, loss: Loss, row: number): void {
  const outcome = outcomes[row];
  const fault = Number.isFinite(outcome) ? loss.rejectOutcome?.(outcome) : "the outcome is infinite.";
  if (fault) throw new RowError(fault, row);
  const { names, values } = experts;
  const { width } = loss;
  for (let k = 0, at = row * names.length * width; k < names.length; k++, at += width) {
    for (let d = 0; d < width; d++) {
      if (Number.isFinite(values[at + d])) continue;
      const state = Number.isNaN(values[at + d]) ? "missing" : "infinite";
      const problem = `the forecast is ${state}, and fixed weights need every forecast. Fill it in, or leave out this row or this expert.`;
      throw new RowError(problem, row, names[k]);
    }
    const problem = loss.rejectForecast?.(values, at);
    if (problem) throw new RowError(problem, row, names[k]);
  }
}

/** Checks that every row with an outcome can be scored for every expert. */
export function checkedHindsight(table: OracleTable, loss: Loss): Hindsight {
  const { outcomes } = table;
  const { names, values } = table.experts;
  if (names.length === 0) throw new InputError("There is no expert to choose from.");
  if (values.length !== outcomes.length * names.length * loss.width) {
    throw new InputError(`Loss "${loss.name}" needs ${loss.width} number(s) for each expert in each row.`);
  }
  const rows = new Int32Array(outcomes.length);
  let count = 0;
  for (let row = 0; row < outcomes.length; row++) {
    if (Number.isNaN(outcomes[row])) continue;
    checkRow(table, loss, row);
    rows[count++] = row;
  }
  if (count === 0) throw new InputError("No row has an outcome, so there is nothing to choose by.");
  return { values, outcomes, rows: rows.subarray(0, count), experts: names.length, loss };
}

/** A total, with its mean over the rows. */
export function scored({ rows }: Hindsight, totalLoss: number): OracleLoss {
  return { totalLoss, meanLoss: totalLoss / rows.length };
}

/** Each expert's total loss. */
export function expertLosses({ values, outcomes, rows, experts, loss }: Hindsight): Float64Array {
  const totals = new Float64Array(experts);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    for (let k = 0; k < experts; k++) {
      totals[k] += loss.value(values, (row * experts + k) * loss.width, outcomes[row]);
    }
  }
  return totals;
}

/** The position of the first smallest entry. */
export function argmin(values: Float64Array): number {
  let best = 0;
  for (let k = 1; k < values.length; k++) if (values[k] < values[best]) best = k;
  return best;
}

/** The position of the first largest entry. */
export function argmax(values: Float64Array): number {
  let best = 0;
  for (let k = 1; k < values.length; k++) if (values[k] > values[best]) best = k;
  return best;
}

/**
 * Writes the blend of `row` under weights that sum to 1. It is summed as distances from the expert `anchor`,
 * so that data far from zero keep their digits and equal forecasts blend to themselves.
 */
export function blendRow(
  { values, experts }: Hindsight,
  row: number,
  weights: Float64Array,
  anchor: number,
  blend: Float64Array,
): void {
  const width = blend.length;
  for (let d = 0; d < width; d++) {
    const at = row * experts * width + d;
    const base = values[at + anchor * width];
    let shift = 0;
    for (let k = 0; k < experts; k++) shift += weights[k] * (values[at + k * width] - base);
    blend[d] = base + shift;
  }
}

/** The total loss of fixed weights that sum to 1. */
export function blendLoss(hindsight: Hindsight, weights: Float64Array): number {
  const { outcomes, rows, loss } = hindsight;
  const anchor = argmax(weights);
  const blend = new Float64Array(loss.width);
  const total = new Sum();
  for (let i = 0; i < rows.length; i++) {
    blendRow(hindsight, rows[i], weights, anchor, blend);
    total.add(loss.value(blend, 0, outcomes[rows[i]]));
  }
  return total.value;
}
