import type { CorrectionTotals } from "../stages/corrector/corrector.ts";
import type { Rows } from "../table/rows.ts";
import { type Adder, blankTable, makeAdder, type ScoreTable } from "./score-table.ts";
import type { Grouped, Scoring } from "./totals.ts";

/** Adds the section `uncorrected` to a table, and returns its adder. The unnamed first cell is for no correction. */
function openSection(sums: ScoreTable, given: readonly string[]): Adder {
  const section = blankTable(sums.keys, { uncorrected: ["", ...given] });
  sums.layout = { ...sums.layout, ...section.layout };
  sums.sums = { ...sums.sums, ...section.sums };
  return makeAdder(sums, "uncorrected");
}

/** Adds what the corrector has counted in each series, which with saved state runs from the state's first round. */
export function addCorrections(
  sums: ScoreTable,
  given: readonly string[],
  totals: readonly CorrectionTotals[],
): void {
  const add = openSection(sums, given);
  for (const [s, { rows, corrected, without }] of totals.entries())
    for (let k = 0; k < without.length; k++) add(s, k, rows, without[k], corrected);
}

/** Like `addCorrections`, but only for some scored rows, and computed from their `uncorrected` blends. */
export function addUncorrected(
  sums: ScoreTable,
  given: readonly string[],
  { table, loss, rivals }: Scoring,
  { buffer, width }: Rows,
  { rows, lines }: Grouped,
): void {
  const add = openSection(sums, given);
  for (const row of rows) {
    const outcome = table.outcomes[row];
    const corrected = loss.value(rivals.blend.values, row, outcome);
    for (let k = 0; k < width; k++)
      add(lines?.[row] ?? 0, k, 1, loss.value(buffer, row * width + k, outcome), corrected);
  }
}
