import type { BlendReport } from "../../blend-report.ts";
import { displayWidth, formatCount, wrap } from "../../format/index.ts";
import { awaitingBlock } from "../../wording/awaiting.ts";
import { awaitingSetAsideSentence } from "../../wording/notes.ts";
import { absenceFacts } from "../../wording/saved-state.ts";
import { blockText, factLines, type Layout, lines, tableText } from "../layout.ts";

const MOST_LINES = 6;

/** A long, narrow table in columns side by side, so that the hours of a day take few lines. */
function folded(table: string, width: number): string {
  const rows = table.split("\n");
  const gap = " ";
  const room = Math.floor((width + gap.length) / (displayWidth(rows[0]) + gap.length));
  const height = Math.ceil(rows.length / Math.max(1, Math.min(room, Math.ceil(rows.length / MOST_LINES))));
  return rows
    .slice(0, height)
    .map((_, line) => rows.filter((_, i) => i % height === line).join(gap))
    .join("\n");
}

function awaitingTable(report: BlendReport, layout: Layout): string {
  const { width } = layout;
  const total = report.summary.exceptions.awaiting;
  if (total === 0) return "";
  const block = awaitingBlock(report, layout, true);
  if (!block)
    return wrap(`${formatCount(total, "forecast awaits", "forecasts await")} an outcome.`, { width });
  const table = tableText(block, width);
  return blockText(block, width, () => (block.headless ? folded(table, width) : table));
}

/** The forecasts that await an outcome, and whose forecasts are not in them. */
export function awaitingSection(report: BlendReport, layout: Layout): string {
  const { width, limits } = layout;
  return lines(
    awaitingTable(report, layout),
    factLines(width, absenceFacts(report, limits.names)),
    wrap(awaitingSetAsideSentence(report, limits.names), { width }),
  );
}
