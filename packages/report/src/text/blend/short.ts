import type { BlendReport } from "../../blend-report.ts";
import { paragraphs, wrap } from "../../format/index.ts";
import { alertFacts, blendAlerts } from "../../wording/alerts.ts";
import type { Fact, Limits } from "../../wording/block.ts";
import { findingFacts } from "../../wording/findings.ts";
import { guaranteeAsScore } from "../../wording/guarantee.ts";
import { headline } from "../../wording/headline.ts";
import { intervalFacts } from "../../wording/intervals.ts";
import { assumptionSentences, coverageSentence, exceptionSentences } from "../../wording/notes.ts";
import { stateFacts, unchangedFacts } from "../../wording/saved-state.ts";
import { rivalsBlock } from "../../wording/standings.ts";
import { type Extent, fitted, steps } from "../fit.ts";
import { blockText, factLines, type Layout, lines } from "../layout.ts";
import { awaitingSection } from "./awaiting.ts";
import { inputLines } from "./facts.ts";

type Lists = Limits & Extent<"alerts" | "notes" | "findings" | "columns">;

const LEAST: Lists = {
  alerts: 1,
  awaiting: 1,
  experts: 1,
  names: 2,
  series: 0,
  notes: 0,
  findings: 0,
  columns: 0,
};

/** What the room that is left goes to, the most needed first. An issue of up to 25 rows is `due` as a whole. */
function growth(due = 0): [keyof Lists, number][] {
  return [
    ["alerts", 2],
    ...steps(["notes", "findings"], 1),
    ...steps(["awaiting", "alerts"], 3),
    ["awaiting", due],
    ...steps(["notes"], 2, Infinity),
    ["columns", 1],
    ...steps(["findings", "experts"], 2),
    ...steps(["findings"], 3, Infinity),
    ["experts", 3],
    ...steps(["alerts", "awaiting", "experts"], 4, 5, 6, 8, 12),
    ...steps(["awaiting"], 16, 20),
    ...steps(["names"], 3, 6),
  ];
}

/** The lines under the scores: first on what the user asked for, and last the guarantee. */
function findingsOf(report: BlendReport): Fact[] {
  const { summary } = report;
  const { coverage = [], intervals } = summary;
  const guarantee = guaranteeAsScore(summary);
  const facts: (Fact | false)[] = [
    coverage.length > 0 && !intervals && ["Intervals", coverageSentence(coverage)],
    ...intervalFacts(summary, false),
    ...findingFacts(report, false),
    summary.experts.length > 1 && guarantee !== "" && ["Guarantee", guarantee],
  ];
  return facts.filter((fact) => fact !== false);
}

/**
 * The summary of a blend in at most 24 lines. A run that goes on from a saved state gives its news in place of the
 * scores, the columns and the assumptions, which are much as they were the day before.
 */
export function shortText(report: BlendReport, { width, spell }: Omit<Layout, "limits">): string {
  const { summary, rows } = report;
  const isDaily = summary.state?.resumed === true && summary.outsidePeriod === undefined;
  const [alerts, findings] = [blendAlerts(report), findingsOf(report)];
  const verdict = wrap(headline(report), { width });
  const textOf = (limits: Lists): string => {
    const layout = { width, spell, limits };
    const input = {
      assumed: isDaily ? [] : assumptionSentences(summary),
      notes: exceptionSentences(report, limits.names),
      columns: !isDaily && limits.columns > 0,
    };
    return paragraphs(
      factLines(width, [...alertFacts(alerts, limits.alerts), ...unchangedFacts(report)]),
      awaitingSection(report, layout),
      verdict,
      !isDaily &&
        summary.scored > 0 &&
        lines(
          blockText(rivalsBlock(report, limits.experts), width),
          factLines(width, findings.slice(0, limits.findings)),
        ),
      lines(
        factLines(
          width,
          stateFacts(report, limits.names).filter(
            ([heading]) => summary.state?.resumed || heading === "Saved state",
          ),
        ),
        inputLines(report, input, layout),
      ),
    );
  };
  return fitted(textOf, LEAST, growth(rows?.due), spell);
}
