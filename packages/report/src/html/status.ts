import { formatNumber } from "../format/index.ts";
import { alertFacts, statusAlerts } from "../wording/alerts.ts";
import { gainBlock } from "../wording/gain.ts";
import { compareScores, metricOf } from "../wording/metric.ts";
import { type StatusReport, statusFacts, statusHeadline, statusSpans } from "../wording/status.ts";
import { facts, type KeyFigure, type PageOptions, page, section } from "./page/page.ts";
import { blockSection } from "./page/table.ts";
import { trackRecordSection } from "./track-record.ts";

const MOST_NAMES = 100;

function keyFigures(status: StatusReport): KeyFigure[] {
  const metric = metricOf(status.loss);
  const spans = status.scored > 0 ? statusSpans(status) : [];
  return [
    {
      label: "Overdue outcomes",
      value: formatNumber(status.overdue),
      tone: status.overdue > 0 ? "bad" : undefined,
    },
    ...spans.map(([name, { meanLoss, baselines }]) => ({
      label: `Against the plain mean, ${name}`,
      value: compareScores(metric, meanLoss, baselines.mean),
    })),
  ];
}

/** How a daily job is going, as one HTML document that works offline and without scripts. */
export function statusPage(status: StatusReport, options: PageOptions = {}): string {
  const { name, rule, loss, scored, significance } = status;
  return page(
    {
      kind: name === undefined ? "Status of a daily job" : `Status of ${name}`,
      verdict: statusHeadline(status),
      lead: `The saved state follows the rule ${rule}, and is scored by ${metricOf(loss).name}.`,
      figures: keyFigures(status),
      sections: [
        section("Today", facts([...alertFacts(statusAlerts(status), Infinity), ...statusFacts(status)])),
        scored > 0 && trackRecordSection(status, statusSpans(status), loss),
        blockSection(gainBlock({ summary: status, significance }, MOST_NAMES)),
      ],
    },
    options,
  );
}
