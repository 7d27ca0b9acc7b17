import { requireKnownOptions } from "@noregret/core";
import { paragraphs, wrap } from "../format/index.ts";
import { gainBlock } from "../wording/gain.ts";
import { type StatusReport, statusFacts, statusHeadline, statusSpans } from "../wording/status.ts";
import { spansBlock } from "../wording/track-record.ts";
import { blockText, factLines, screenWidth } from "./layout.ts";

const MOST_EXPERTS = 25;
const MOST_NAMES = 8;

/** How a daily job is going, for a terminal. A hub has a status for each of its targets. */
export function statusText(statuses: readonly StatusReport[], options: { width?: number } = {}): string {
  requireKnownOptions(options, ["width"], "statusText");
  const width = screenWidth(options.width);
  const each = statuses.map((status) =>
    paragraphs(
      statuses.length > 1 && wrap(`TARGET ${status.name}`, { width }),
      wrap(statusHeadline(status), { width }),
      factLines(width, statusFacts(status, MOST_NAMES)),
      status.scored > 0 && blockText(spansBlock(statusSpans(status), status.loss, MOST_EXPERTS), width),
      blockText(gainBlock({ summary: status, significance: status.significance }, MOST_NAMES), width),
    ),
  );
  return each.join("\n\n\n");
}
