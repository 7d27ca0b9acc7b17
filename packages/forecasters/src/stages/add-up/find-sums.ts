import { groupedBy } from "../../table/grouped-by.ts";
import type { ForecastTable, Series } from "../../table/table.ts";
import {
  keysOf,
  type Labelling,
  type Proposal,
  proposeLabellings,
  proposeSums,
  type Sum,
} from "./labelling.ts";

/** A total is a sum if its outcomes agree with those of its parts to within this share. */
export const TOLERANCE = 1e-3;

/** The totals of a table and their parts. */
export interface Hierarchy extends Proposal {
  labelling: Labelling;
  /** The names of the totals that the outcomes have shown not to be sums. */
  notSums: readonly string[];
  /** The table lacks the earlier outcomes, so the stage has to go on checking the sums as outcomes arrive. */
  isResumed?: boolean;
}

/** Compares a total's outcome at one time with the outcomes of its parts. */
export interface Balance {
  /** The total minus the parts that have an outcome. */
  rest: number;
  /** How many parts have no outcome, and how many have one other than 0. */
  absent: number;
  moving: number;
  /** How far it is from being their sum. Where a part is absent, only an excess of the others counts. */
  gap: number;
}

/** `outcomes` has one for each series, or NaN. */
export function balanceOf({ series, parts }: Sum, outcomes: Float64Array): Balance {
  let rest = outcomes[series];
  let absent = 0;
  let moving = 0;
  for (const part of parts) {
    if (Number.isNaN(outcomes[part])) absent++;
    else rest -= outcomes[part];
    if (Math.abs(outcomes[part]) > 0) moving++;
  }
  return { rest, absent, moving, gap: absent > 0 ? Math.max(0, -rest) : Math.abs(rest) };
}

/** A hierarchy, with the number of outcomes that were the sum of several parts. Sums of zeros are no evidence. */
type Checked = Hierarchy & { evidence: number };

function check({ outcomes, time }: ForecastTable, series: Series, labelling: Labelling): Checked {
  const proposal = proposeSums(series, labelling);
  const records = proposal.sums.map((sum) => ({ sum, gap: 0, volume: 0, matches: 0 }));
  const known = new Float64Array(series.names.length);
  for (const rows of records.length > 0 ? groupedBy(time?.values, outcomes.keys()) : []) {
    known.fill(Number.NaN);
    for (const row of rows) if (!Number.isNaN(outcomes[row])) known[series.index[row]] = outcomes[row];
    for (const record of records) {
      const size = Math.abs(known[record.sum.series]);
      if (Number.isNaN(size)) continue;
      const { rest, moving, gap } = balanceOf(record.sum, known);
      record.gap += gap;
      record.volume += size;
      if (moving > 1 && Math.abs(rest) <= TOLERANCE * size) record.matches++;
    }
  }
  const checked = { ...proposal, labelling, notSums: [] as string[], evidence: 0 };
  for (const { sum, gap, volume, matches } of records) {
    if (gap > TOLERANCE * volume) checked.notSums.push(series.names[sum.series]);
    else checked.evidence += matches;
  }
  return checked;
}

/** The keys of the series with the largest mean outcome. If it is the grand total, they say "total" in any language. */
function keysOfLargest({ outcomes }: ForecastTable, series: Series): string[] {
  const [sizes, counts] = [0, 0].map(() => new Float64Array(series.names.length));
  for (const [row, outcome] of outcomes.entries()) {
    if (Number.isNaN(outcome)) continue;
    sizes[series.index[row]] += Math.abs(outcome);
    counts[series.index[row]]++;
  }
  const means = sizes.map((size, s) => size / (counts[s] || 1));
  const largest = means.reduce((best, mean, s) => (mean > means[best] ? s : best), 0);
  return keysOf(series).map(({ values }) => values[largest]);
}

/**
 * Finds the totals of a table that has series and times. Names propose them, outcomes check them, and the labelling with
 * the most evidence wins. Without any evidence it is the first that proposes a sum, and the marks must be usual ones.
 */
export function findSums(
  table: ForecastTable,
  series: Series,
  { guessesMarks = true } = {},
): Checked | undefined {
  let best: Checked | undefined;
  for (const marks of guessesMarks ? [undefined, keysOfLargest(table, series)] : [undefined]) {
    for (const labelling of proposeLabellings(series, marks)) {
      const found = check(table, series, labelling);
      if (found.evidence > 0 && found.notSums.length === 0) return found;
      if (found.evidence > (best?.evidence ?? 0) || (!best && !marks && found.sums.length > 0)) best = found;
    }
  }
  return best;
}
