import type { BlendReport } from "../../blend-report.ts";
import { formatCount, formatList } from "../../format/index.ts";
import type { Fact, Limits } from "../../wording/block.ts";
import { columnGroups, listColumns } from "../../wording/columns.ts";
import { factLines, type Layout } from "../layout.ts";

/** What was read, assumed and noted, and what was written. Without `columns`, it leaves out what each was taken for. */
export function inputLines(
  { reading, written = [] }: Pick<BlendReport, "reading" | "written">,
  {
    assumed,
    notes = [],
    columns = true,
  }: { assumed: readonly string[]; notes?: readonly string[]; columns?: boolean },
  { limits, width, spell }: Omit<Layout, "limits"> & { limits: Pick<Limits, "names"> & { notes?: number } },
): string {
  const roles = (reading && columns ? columnGroups(reading) : []).map(
    (group) => `${group.role} = ${listColumns(group, limits.names)}`,
  );
  const all = [...notes, ...(reading?.notes ?? []).map(spell)];
  const shown = all.slice(0, limits.notes);
  if (shown.length < all.length)
    shown.push(`${formatCount(all.length - shown.length, "note is", "notes are")} not shown.`);
  return factLines(width, [
    roles.length > 0 && ["Columns", `${roles.join("; ")}.`],
    assumed.length > 0 && ["Assumed", assumed.map(spell).join(" ")],
    ...shown.map((note): Fact => ["Note", note]),
    written.length > 0 && ["Wrote", formatList(written, 4)],
  ]);
}
