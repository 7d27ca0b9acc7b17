import type { BlendReport } from "../../blend-report.ts";
import { formatList } from "../../format/index.ts";
import { columnGroups, listColumns } from "../../wording/columns.ts";
import { guaranteeSentences } from "../../wording/guarantee.ts";
import { intervalFacts } from "../../wording/intervals.ts";
import { assumptionSentences, exceptionSentences } from "../../wording/notes.ts";
import { stateFacts, unchangedFacts } from "../../wording/saved-state.ts";
import { fact, type Layout, lines } from "../layout.ts";

/** What a run from a saved state found. */
export function stateSection(report: BlendReport, { limits, width }: Layout): string {
  const facts = [...unchangedFacts(report), ...stateFacts(report, limits.names)];
  return lines(...facts.map(([heading, text]) => fact(width, heading, text)));
}

/** How the intervals did, and the decisions. */
export function intervalsSection({ summary }: BlendReport, { width }: Layout): string {
  return lines(...intervalFacts(summary).map(([heading, text]) => fact(width, heading, text)));
}

const GUARANTEE_LINES = 3;

function guarantee(summary: BlendReport["summary"], width: number): string {
  const [whole, brief] = [false, true].map((short) =>
    fact(width, "Guarantee", ...guaranteeSentences(summary, short)),
  );
  return whole.split("\n").length <= GUARANTEE_LINES ? whole : brief;
}

/** The small print: the guarantee, what was assumed, and what was read and written. */
export function closingSection(report: BlendReport, { limits, width, spell }: Layout): string {
  const { summary, reading, written = [] } = report;
  const columns = (reading ? columnGroups(reading) : []).map(
    (group) => `${group.role} = ${listColumns(group, limits.names)}`,
  );
  const notes = [...exceptionSentences(report, limits.names), ...(reading?.notes ?? []).map(spell)];
  return lines(
    summary.scored > 0 && guarantee(summary, width),
    fact(width, "Assumed", ...assumptionSentences(summary).map(spell)),
    columns.length > 0 && fact(width, "Columns", `${columns.join("; ")}.`),
    ...notes.map((note) => fact(width, "Note", note)),
    written.length > 0 && fact(width, "Wrote", formatList(written, 4)),
  );
}
