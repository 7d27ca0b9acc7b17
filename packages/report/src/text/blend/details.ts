import type { BlendReport } from "../../blend-report.ts";
import { paragraphs, wrap } from "../../format/index.ts";
import { alertFacts, blendAlerts } from "../../wording/alerts.ts";
import type { Limits } from "../../wording/block.ts";
import { earningsBlock } from "../../wording/earnings.ts";
import { findingFacts } from "../../wording/findings.ts";
import { gainBlock } from "../../wording/gain.ts";
import { guaranteeSentences } from "../../wording/guarantee.ts";
import { headline } from "../../wording/headline.ts";
import { levelsBlock } from "../../wording/hierarchy.ts";
import { intervalFacts } from "../../wording/intervals.ts";
import { assumptionSentences, exceptionSentences } from "../../wording/notes.ts";
import { earlierDefaultFacts, stateFacts, unchangedFacts } from "../../wording/saved-state.ts";
import { seriesBlock, seriesGains } from "../../wording/series.ts";
import { scopeSentence } from "../../wording/verdict.ts";
import { blockText, factLines, type Layout } from "../layout.ts";
import { awaitingSection } from "./awaiting.ts";
import { inputLines } from "./facts.ts";
import { standingsSection } from "./standings.ts";

/** One paragraph of the long summary. It is empty if it has nothing to say. */
type Section = (report: BlendReport, layout: Layout) => string | false;

const SECTIONS: readonly Section[] = [
  (report, { width }) => factLines(width, alertFacts(blendAlerts(report), Infinity)),
  awaitingSection,
  (report, { width, limits }) =>
    factLines(width, [
      ...unchangedFacts(report),
      ...stateFacts(report, limits.names),
      ...earlierDefaultFacts(report),
    ]),
  (report, { width }) => wrap(`${headline(report)} ${scopeSentence(report.summary)}`, { width }),
  standingsSection,
  ({ summary }, { width }) => blockText(levelsBlock(summary), width),
  (report, { width }) => factLines(width, [...intervalFacts(report.summary), ...findingFacts(report)]),
  (report, layout) => blockText(earningsBlock(report, layout), layout.width),
  (report, layout) =>
    blockText(seriesBlock({ ...report, gains: seriesGains(report.summary) }, layout), layout.width),
  (report, { width, limits }) => blockText(gainBlock(report, limits.names), width),
  ({ summary }, { width }) =>
    summary.scored > 0 && factLines(width, [["Guarantee", guaranteeSentences(summary).join(" ")]]),
  (report, layout) => {
    const [assumed, notes] = [
      assumptionSentences(report.summary),
      exceptionSentences(report, layout.limits.names),
    ];
    return inputLines(report, { assumed, notes }, layout);
  },
];

const LIMITS: Limits = { awaiting: 25, experts: 25, series: 14, names: 8 };

/** The long summary of a blend. Its lists say how much they leave out, and no alert or note is left out. */
export function detailsText(report: BlendReport, setting: Omit<Layout, "limits">): string {
  return paragraphs(...SECTIONS.map((section) => section(report, { ...setting, limits: LIMITS })));
}
