import { RowStatus } from "@noregret/forecasters";
import { scoresBehind } from "@noregret/forecasters/internal";
import { formatCount, formatNumber } from "../../format/index.ts";
import { nameRows, type Spelling } from "../../name-rows.ts";
import { asWritten, type SpellOptions } from "../../spell.ts";
import { alertFacts, blendAlerts } from "../../wording/alerts.ts";
import { awaitingLabel, forecastColumns } from "../../wording/awaiting.ts";
import type { Fact, Limits, Room } from "../../wording/block.ts";
import { earningsBlock } from "../../wording/earnings.ts";
import { findingFacts } from "../../wording/findings.ts";
import { gainBlock } from "../../wording/gain.ts";
import { headline } from "../../wording/headline.ts";
import { levelsBlock } from "../../wording/hierarchy.ts";
import { compareScores, scoreFormat } from "../../wording/metric.ts";
import { assumptionSentences, awaitingSetAsideSentence, exceptionSentences } from "../../wording/notes.ts";
import { scopeSentence, toughestAverage } from "../../wording/verdict.ts";
import { inputSection, MOST_NAMES } from "../page/input.ts";
import type { Content } from "../page/markup.ts";
import {
  type Finding,
  facts,
  findingMarkup,
  type KeyFigure,
  type PageOptions,
  page,
  section,
} from "../page/page.ts";
import { type Panel, panel } from "../page/panel.ts";
import { blockSection } from "../page/table.ts";
import { calibrationSection } from "./calibration.ts";
import { cumulativeSection } from "./cumulative.ts";
import { intervalsSection } from "./intervals.ts";
import { leaderboardSection } from "./leaderboard.ts";
import { awaitingSection, historySection, outcomesSection } from "./outcomes.ts";
import { regretSection } from "./regret.ts";
import { seriesSection } from "./series.ts";
import { type BlendPageInput, blendView, type View } from "./view.ts";
import { weightsSection } from "./weights.ts";

type Section = (view: View, room: Room & { series?: string }) => Content;

const LIMITS: Limits = { awaiting: Infinity, experts: 500, series: 16, names: MOST_NAMES };

const earningsSection: Section = (view, room) => blockSection(earningsBlock(view, room));
const levelsSection: Section = ({ summary }) => blockSection(levelsBlock(summary));
const gainSection: Section = (view, { limits }) => blockSection(gainBlock(view, limits.names));
const factsSection = (title: string, found: Fact[]): Content =>
  found.length > 0 && section(title, facts(found));
const alertsSection: Section = (view) =>
  factsSection("Needs attention", alertFacts(blendAlerts(view), Infinity));
const findingsSection: Section = (view) => factsSection("Also found", findingFacts(view));

function keyFigures(view: View): KeyFigure[] {
  const { summary, metric, rows } = view;
  const { meanLoss, exceptions } = summary;
  const figures: KeyFigure[] = [];
  if (rows?.target.kind === "point" && exceptions.awaiting === 1) {
    const [{ cell }] = forecastColumns(rows.target, rows.awaiting);
    for (const row of rows.awaiting)
      figures.push({ label: `Forecast for ${awaitingLabel(row)}`, value: cell(row) });
  }
  if (summary.scored === 0)
    return [...figures, { label: "Awaiting an outcome", value: formatCount(exceptions.awaiting, "row") }];
  const average = toughestAverage(view);
  const score = scoreFormat(metric, [meanLoss, average.meanLoss]);
  const versus = compareScores(metric, meanLoss, average.meanLoss);
  // Colour is kept for a gap that the test confirms.
  const verdict = average.test?.verdict;
  const tone = verdict && versus.endsWith(verdict) ? (verdict === "better" ? "good" : "bad") : undefined;
  return [
    ...figures,
    { label: `${metric.heading} of the blend`, value: score(meanLoss) },
    { label: `Against ${average.name}`, value: versus, tone },
    ...summary.compared.slice(0, 1).map((rival) => ({
      label: `Against ${rival.name}`,
      value: compareScores(metric, rival.blendMeanLoss, rival.meanLoss),
    })),
    { label: "Rounds scored", value: formatNumber(summary.scored) },
  ];
}

function readingSection(view: View, { spell }: Room): Content {
  const { summary, reading } = view;
  const notes = [
    awaitingSetAsideSentence(view, MOST_NAMES),
    ...exceptionSentences(view, MOST_NAMES),
    ...(reading?.notes ?? []).map(spell),
  ].filter(Boolean);
  return inputSection(assumptionSentences(summary).map(spell), reading, notes);
}

export type BlendPanelName = "finding" | "forecasts" | "models" | "details";

/** The sections in their order, by the panel that each stands in. */
const SECTIONS: Record<Exclude<BlendPanelName, "finding">, Section[]> = {
  forecasts: [
    alertsSection,
    awaitingSection,
    historySection,
    outcomesSection,
    intervalsSection,
    earningsSection,
    levelsSection,
  ],
  models: [
    weightsSection,
    leaderboardSection,
    findingsSection,
    gainSection,
    cumulativeSection,
    seriesSection,
  ],
  details: [calibrationSection, regretSection, readingSection],
};

function findingOf(view: View): Finding {
  return {
    verdict: headline(view),
    lead:
      scopeSentence(view.summary) +
      (view.summary.state?.resumed ? " The charts of rows show this run alone." : ""),
    figures: keyFigures(view),
  };
}

/** The report of a blend, as one HTML document that works offline and without scripts. */
export function blendPage(input: BlendPageInput, options: PageOptions = {}): string {
  const view = blendView(input);
  const room = { limits: LIMITS, spell: options.spell ?? asWritten };
  const sections = Object.values(SECTIONS).flat();
  return page(
    {
      kind: view.name === undefined ? "Forecast blend" : `Forecast blend of ${view.name}`,
      ...findingOf(view),
      sections: sections.map((draw) => draw(view, room)),
    },
    options,
  );
}

/** The view of one series: its own scores and awaiting rows. The test of the gain is of all series, and is left out. */
function seriesView(whole: View, name: string, spelling?: Spelling): View {
  const { table, result, summary } = whole;
  const card = summary.series?.find((series) => series.name === name);
  if (!card) return whole;
  const place = table.series?.names.indexOf(name);
  const awaiting = result.status.filter(
    (status, row) => status === RowStatus.awaiting && table.series?.index[row] === place,
  ).length;
  // What a saved state found today, and what lay outside a period, are counted only for all series together.
  const { state: _state, outsidePeriod: _outside, ...facts } = scoresBehind(summary).facts;
  return {
    ...whole,
    summary: { ...facts, ...card, relative: summary.relative, exceptions: { ...facts.exceptions, awaiting } },
    significance: undefined,
    rows: nameRows(table, result, spelling, name),
  };
}

/**
 * The same report in panels, each drawn when it is asked for. With the name of a `series`, the finding and the
 * forecasts are those of that series alone.
 */
export function blendPanels(
  input: BlendPageInput,
  { spelling, spell = asWritten }: SpellOptions & { spelling?: Spelling } = {},
): (name: BlendPanelName, series?: string) => Panel {
  const whole = blendView(input);
  const room = { limits: LIMITS, spell };
  return (name, series) => {
    const view = series === undefined ? whole : seriesView(whole, series, spelling);
    if (name === "finding") return panel(findingMarkup(findingOf(view)));
    if (name === "forecasts" && series !== undefined)
      return panel([
        alertsSection(view, room),
        awaitingSection(view, room),
        outcomesSection(view, { series }),
      ]);
    // The other sections are about all series together.
    return panel(SECTIONS[name].map((draw) => draw(whole, room)));
  };
}
