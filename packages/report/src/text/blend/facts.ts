import type { BlendReport } from "../../blend-report.ts";
import { formatList } from "../../format/index.ts";
import type { Limits } from "../../wording/block.ts";
import { columnGroups, listColumns } from "../../wording/columns.ts";
import { guaranteeSentences } from "../../wording/guarantee.ts";
import { assumptionSentences, exceptionSentences } from "../../wording/notes.ts";
import type { Fact } from "../../wording/track-record.ts";
import { factLines, type Layout, lines } from "../layout.ts";

const GUARANTEE_LINES = 3;

function guarantee(summary: BlendReport["summary"], width: number): string {
  const [whole, brief] = [false, true].map((short) =>
    factLines(width, [["Guarantee", guaranteeSentences(summary, short).join(" ")]]),
  );
  return whole.split("\n").length <= GUARANTEE_LINES ? whole : brief;
}

/** What was assumed, what was read and noted, and what was written. */
export function inputLines(
  { reading, written = [] }: Pick<BlendReport, "reading" | "written">,
  assumed: readonly string[],
  notes: readonly string[],
  { limits, width, spell }: Omit<Layout, "limits"> & { limits: Pick<Limits, "names"> },
): string {
  const columns = (reading ? columnGroups(reading) : []).map(
    (group) => `${group.role} = ${listColumns(group, limits.names)}`,
  );
  return factLines(width, [
    assumed.length > 0 && ["Assumed", assumed.map(spell).join(" ")],
    columns.length > 0 && ["Columns", `${columns.join("; ")}.`],
    ...[...notes, ...(reading?.notes ?? []).map(spell)].map((note): Fact => ["Note", note]),
    written.length > 0 && ["Wrote", formatList(written, 4)],
  ]);
}

/** The small print. */
export function closingSection(report: BlendReport, layout: Layout): string {
  const { summary } = report;
  return lines(
    summary.scored > 0 && guarantee(summary, layout.width),
    inputLines(report, assumptionSentences(summary), exceptionSentences(report, layout.limits.names), layout),
  );
}
