import { formatCount, wrap } from "../../format/index.ts";
import { gainCaption, gainNotes, gainRows, type Tested } from "../../wording/gain.ts";
import { fittedTable, type Limits } from "../layout.ts";

/** Whether chance could explain the gap to each rival. */
export function gainSection(
  report: Tested,
  { limits, width }: { limits: Pick<Limits, "names">; width: number },
): string {
  const rows = gainRows(report);
  if (rows.length === 0) return "";
  if (rows.every(({ test }) => test.reason === "too-few-issues")) {
    const issues = formatCount(rows[0].test.issues, "issue time");
    return wrap(`Is the gain real? With ${issues} scored, there is too little data to tell.`, { width });
  }
  const shown = rows.slice(0, limits.names + 3);
  const hidden = rows.length > shown.length ? ` (${rows.length - shown.length} not shown)` : "";
  const lines = shown.map(({ rival, answer, range }) => [`vs ${rival}`, answer, range]);
  return [
    wrap(`Is the gain real? ${gainCaption(report)}${hidden}:`, { width }),
    fittedTable(lines, width, "lll"),
    ...gainNotes(shown).map((note) => `  ${note}`),
  ].join("\n");
}
