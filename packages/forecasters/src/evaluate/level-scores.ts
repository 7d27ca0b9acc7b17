import type { AddingUpTotals } from "../stages/add-up/adding-up.ts";
import type { Proposal } from "../stages/add-up/labelling.ts";

/** The scores of all the series at one level of a hierarchy. */
export interface LevelScore {
  /** The keys that its series are split by, or the depth of their ids. */
  name: string;
  series: number;
  rounds: number;
  /** Of the blends that add up, and of the blends as they were before. Null without a round. */
  meanLoss: number | null;
  unreconciledMeanLoss: number | null;
}

/** What the option `addUp` found and did. */
export interface HierarchySummary {
  leaves: number;
  sums: number;
  /** The series that are named like totals, but whose outcomes are not the sums of their parts. They were left alone. */
  notSums: string[];
  /** The level with the fewest series first. */
  levels: LevelScore[];
}

type Losses = Omit<AddingUpTotals, "isNotSum">;

/** `totals` has an entry for each series. */
export function levelScores(levels: readonly string[], totals: readonly Losses[]): LevelScore[] {
  const sums = new Map<string, Losses & { series: number }>();
  for (const [s, name] of levels.entries()) {
    const level = sums.get(name) ?? { series: 0, rows: 0, before: 0, after: 0 };
    level.series++;
    for (const field of ["rows", "before", "after"] as const) level[field] += totals[s][field];
    sums.set(name, level);
  }
  return Array.from(sums, ([name, { series, rows, before, after }]) => ({
    name,
    series,
    rounds: rows,
    meanLoss: rows > 0 ? after / rows : null,
    unreconciledMeanLoss: rows > 0 ? before / rows : null,
  })).sort((a, b) => a.series - b.series || (a.name < b.name ? -1 : 1));
}

export function hierarchySummary(
  { leaves, sums, levels }: Proposal,
  names: readonly string[],
  totals: readonly AddingUpTotals[],
): HierarchySummary {
  const notSums = names.filter((_, s) => totals[s].isNotSum);
  return {
    leaves: leaves.length,
    sums: sums.length - notSums.length,
    notSums,
    levels: levelScores(levels, totals),
  };
}
