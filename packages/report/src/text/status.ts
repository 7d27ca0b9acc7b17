import { requireKnownOptions } from "@noregret/core";
import { paragraphs, wrap } from "../format/index.ts";
import { alertFacts, statusAlerts } from "../wording/alerts.ts";
import { gainBlock } from "../wording/gain.ts";
import { type StatusReport, statusFacts, statusHeadline, statusSpans } from "../wording/status.ts";
import { spansBlock } from "../wording/track-record.ts";
import { type Extent, fitted, steps } from "./fit.ts";
import { blockText, factLines, lines, screenWidth, type TextOptions } from "./layout.ts";

type Lists = Extent<"alerts" | "experts">;

const [LEAST, DETAILS]: Lists[] = [
  { alerts: 1, experts: 1 },
  { alerts: Infinity, experts: 25 },
];
const GROWTH = steps(["alerts", "experts"], 2, 3, 4, 5, 6, 8);
const MOST_COMPARED = 8;

function textOf(status: StatusReport, { alerts, experts }: Lists, width: number): string {
  return paragraphs(
    factLines(width, alertFacts(statusAlerts(status), alerts)) || "No alerts.",
    factLines(width, statusFacts(status)),
    wrap(statusHeadline(status), { width }),
    status.scored > 0 && blockText(spansBlock(statusSpans(status), status.loss, experts), width),
  );
}

/** How a daily job is going, for a terminal. A hub has a status for each of its targets. The lines of `footer` end the last. */
export function statusText(
  statuses: readonly StatusReport[],
  options: TextOptions & { footer?: readonly string[] } = {},
): string {
  requireKnownOptions(options, ["width", "spell", "details", "footer"], "statusText");
  const width = screenWidth(options.width);
  const each = statuses.map((status, position) => {
    const footer = position === statuses.length - 1 ? (options.footer ?? []) : [];
    const end = lines(...footer.map((line) => wrap(line, { width })));
    const tests = gainBlock({ summary: status, significance: status.significance }, MOST_COMPARED);
    return paragraphs(
      statuses.length > 1 && wrap(`TARGET ${status.name}`, { width }),
      options.details
        ? paragraphs(textOf(status, DETAILS, width), blockText(tests, width), end)
        : fitted((lists) => paragraphs(textOf(status, lists, width), end), LEAST, GROWTH, options.spell),
    );
  });
  return each.join("\n\n\n");
}
