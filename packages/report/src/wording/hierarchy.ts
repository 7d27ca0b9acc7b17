import type { BlendSummary, LevelScore } from "@noregret/forecasters";
import type { BlendReport } from "../blend-report.ts";
import { formatCount, formatList, formatNumber, safeName } from "../format/index.ts";
import { type Block, type Fact, standingColumn } from "./block.ts";
import { compareScores, metricOf, scoreFormat } from "./metric.ts";

/** A short summary has room for so many levels. */
const MOST_LEVELS = 5;

/** What `addUp` found, with up to `most` of the totals that are not sums. */
export function hierarchySentence({ hierarchy }: BlendSummary, most: number): string {
  if (!hierarchy) return "";
  const { leaves, sums, notSums } = hierarchy;
  const found = `The blends add up: ${formatCount(sums, "total")} over ${formatCount(leaves, "series", "series")}.`;
  if (notSums.length === 0) return found;
  const names = formatList(
    notSums.map((name) => `"${safeName(name)}"`),
    most,
  );
  return `${found} Left alone, since the outcomes are not the sum of the parts: ${names}.`;
}

/** The score at each level, before and after the blends were made to add up. */
export function levelsBlock({ hierarchy, loss }: BlendSummary): Block<LevelScore> | undefined {
  const rows = hierarchy?.levels.filter(({ rounds }) => rounds > 0) ?? [];
  if (rows.length === 0) return undefined;
  const metric = metricOf(loss);
  const scoreOf = ({ meanLoss }: LevelScore, score: number | null): string =>
    scoreFormat(metric, [meanLoss], 4)(score);
  return {
    title: "Scores by level",
    lead: [
      `The ${metric.name} of the blends before and after they were made to add up. A level is named for what it is split by.`,
    ],
    caption: `${metric.heading} by level, before and after adding up:`,
    rows,
    columns: [
      { heading: "Level", brief: "", cell: ({ name }) => name },
      { heading: "Series", brief: "series", cell: ({ series }) => formatNumber(series) },
      { heading: "Before", brief: "before", cell: (level) => scoreOf(level, level.unreconciledMeanLoss) },
      { heading: "After", brief: "after", cell: (level) => scoreOf(level, level.meanLoss) },
      {
        ...standingColumn((level) => compareScores(metric, level.meanLoss, level.unreconciledMeanLoss)),
        heading: "Adding up is",
        brief: "adding up is",
      },
    ],
  };
}

/** The same in a sentence, for a summary that has no room for the table. */
export function levelFacts({ summary }: BlendReport, details: boolean): Fact[] {
  const block = details ? undefined : levelsBlock(summary);
  if (!block) return [];
  const [, , before, after] = block.columns;
  const each = block.rows
    .slice(0, MOST_LEVELS)
    .map((level) => `${safeName(level.name)} from ${before.cell(level)} to ${after.cell(level)}`);
  const rest = block.rows.length - each.length;
  const more = rest > 0 ? `; ${formatNumber(rest)} more under \`details\`` : "";
  return [["By level", `Adding up took the ${metricOf(summary.loss).name} of ${each.join("; ")}${more}.`]];
}
