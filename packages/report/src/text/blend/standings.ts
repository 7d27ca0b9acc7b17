import type { BlendReport } from "../../blend-report.ts";
import { wrap } from "../../format/index.ts";
import type { Block } from "../../wording/block.ts";
import { coverageSentence } from "../../wording/notes.ts";
import { type Standing, standingsBlock } from "../../wording/standings.ts";
import { blockText, type Layout, lines, tableText } from "../layout.ts";

/** Where the names of hindsight would be cut short, they drop a word instead. */
function leaderboardText(block: Block<Standing>, width: number): string {
  const whole = tableText(block, width);
  if (block.rows.every((row) => row.kind !== "hindsight" || whole.includes(block.columns[0].cell(row))))
    return whole;
  const rows = block.rows.map((row) =>
    row.kind === "hindsight" ? { ...row, name: row.name.replace("fixed ", "") } : row,
  );
  return tableText({ ...block, rows }, width);
}

/** The leaderboard and, for a blend of quantiles, how its own intervals did. */
export function standingsSection(report: BlendReport, layout: Layout): string {
  const { coverage = [], intervals } = report.summary;
  const { width } = layout;
  return lines(
    blockText(standingsBlock(report, layout), width, leaderboardText),
    coverage.length > 0 && !intervals && wrap(coverageSentence(coverage), { width, indent: 2 }),
  );
}
