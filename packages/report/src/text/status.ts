import { requireKnownOptions } from "@noregret/core";
import { paragraphs, TEXT_WIDTH, wrap } from "../format/index.ts";
import { type StatusReport, statusFacts, statusHeadline, statusSpans } from "../wording/status.ts";
import { spanCells } from "../wording/track-record.ts";
import { gainSection } from "./blend/gain.ts";
import { fact, fittedTable, lines } from "./layout.ts";

const WIDEST = 100;
const MOST_EXPERTS = 25;
const MOST_NAMES = 8;

function scoresTable(status: StatusReport, width: number): string {
  const { header, rows, notes } = spanCells(statusSpans(status), status.loss, MOST_EXPERTS);
  return lines(
    fittedTable([header, ...rows], width),
    ...notes.map((note) => wrap(note, { width, indent: 2 })),
  );
}

/** How a daily job is going, for a terminal. A hub has a status for each of its targets. */
export function statusText(statuses: readonly StatusReport[], options: { width?: number } = {}): string {
  requireKnownOptions(options, ["width"], "statusText");
  const width = Math.min(WIDEST, Math.max(TEXT_WIDTH, options.width ?? TEXT_WIDTH));
  const each = statuses.map((status) =>
    paragraphs(
      statuses.length > 1 && wrap(`TARGET ${status.name}`, { width }),
      wrap(statusHeadline(status), { width }),
      lines(...statusFacts(status, MOST_NAMES).map(([heading, text]) => fact(width, heading, text))),
      status.scored > 0 && scoresTable(status, width),
      gainSection(
        { summary: status, significance: status.significance },
        { width, limits: { names: MOST_NAMES } },
      ),
    ),
  );
  return each.join("\n\n\n");
}
