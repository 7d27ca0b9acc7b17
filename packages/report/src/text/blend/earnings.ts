import type { BlendReport } from "../../blend-report.ts";
import { wrap } from "../../format/index.ts";
import { earningsTable } from "../../wording/earnings.ts";
import { fittedTable, type Layout, lines } from "../layout.ts";

/** With a payoff, what the actions earned. */
export function earningsSection({ payoff, summary }: BlendReport, { limits, width }: Layout): string {
  if (!payoff?.rounds) return "";
  const { title, headings, rows, notes } = earningsTable(payoff, summary, limits.experts);
  return lines(
    wrap(title, { width }),
    fittedTable([headings, ...rows], width),
    notes.length > 0 && wrap(notes.join(" "), { width, indent: 2 }),
  );
}
