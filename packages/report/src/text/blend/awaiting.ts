import type { BlendReport } from "../../blend-report.ts";
import { displayWidth, formatCount, formatNumber, wrap } from "../../format/index.ts";
import { awaitingCells } from "../../wording/awaiting.ts";
import { fittedTable, type Layout } from "../layout.ts";

const MOST_LINES = 12;

/** A long, narrow table in columns side by side, so that the hours of a day take few lines. */
function folded(table: string, width: number): string {
  const rows = table.split("\n");
  const gap = "    ";
  const room = Math.floor((width + gap.length) / (displayWidth(rows[0]) + gap.length));
  const height = Math.ceil(rows.length / Math.max(1, Math.min(room, Math.ceil(rows.length / MOST_LINES))));
  return rows
    .slice(0, height)
    .map((_, line) => rows.filter((_, i) => i % height === line).join(gap))
    .join("\n");
}

/** The forecasts that await an outcome. */
export function awaitingSection({ summary, rows }: BlendReport, { limits, width, spell }: Layout): string {
  const total = summary.exceptions.awaiting;
  if (total === 0) return "";
  if (!rows?.awaiting.length)
    return wrap(`${formatCount(total, "forecast awaits", "forecasts await")} an outcome.`, { width });
  const {
    headings,
    rows: shown,
    hidden,
  } = awaitingCells(rows, Math.max(limits.awaiting, rows.due ?? 0), summary.intervals);
  const omitted = [
    total > shown.length && `${formatNumber(total - shown.length)} more not shown`,
    hidden > 0 &&
      `${headings.length} of ${headings.length + hidden} ${summary.intervals ? "columns" : rows.target.kind === "classes" ? "classes" : "levels"}`,
  ].filter(Boolean);
  const title = total === 1 ? "Forecast awaiting its outcome" : "Forecasts awaiting an outcome";
  const body = shown.map(({ label, cells }) => [label, ...cells]);
  return [
    wrap(omitted.length > 0 ? `${title} (${omitted.join("; ")}; ${spell("`out` writes all")})` : title, {
      width,
    }),
    headings.length === 1 && rows.target.kind === "point"
      ? folded(fittedTable(body, width), width)
      : fittedTable([["", ...headings], ...body], width),
  ].join("\n");
}
