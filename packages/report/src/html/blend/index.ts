import { formatCount, formatNumber } from "../../format/index.ts";
import { nameRows, type Spelling } from "../../name-rows.ts";
import { asWritten, type SpellOptions } from "../../spell.ts";
import { awaitingCells } from "../../wording/awaiting.ts";
import { headline } from "../../wording/headline.ts";
import { compareScores, scoreFormat } from "../../wording/metric.ts";
import { assumptionSentences, awaitingSetAsideSentence, exceptionSentences } from "../../wording/notes.ts";
import { scopeSentence } from "../../wording/verdict.ts";
import { inputSection, MOST_NAMES } from "../page/input.ts";
import type { Content } from "../page/markup.ts";
import { type Finding, findingMarkup, type KeyFigure, type PageOptions, page } from "../page/page.ts";
import { type Panel, panel } from "../page/panel.ts";
import { calibrationSection } from "./calibration.ts";
import { cumulativeSection } from "./cumulative.ts";
import { gainSection } from "./gain.ts";
import { earningsSection, intervalsSection } from "./intervals.ts";
import { leaderboardSection } from "./leaderboard.ts";
import { awaitingSection, historySection, outcomesSection } from "./outcomes.ts";
import { regretSection } from "./regret.ts";
import { seriesSection } from "./series.ts";
import { type BlendPageInput, blendView, type View } from "./view.ts";
import { weightsSection } from "./weights.ts";

type Section = (view: View, options: SpellOptions & { series?: string }) => Content;

function keyFigures({ summary, metric, rows, significance }: View): KeyFigure[] {
  const { meanLoss, baselines, exceptions } = summary;
  const figures: KeyFigure[] = [];
  if (rows?.target.kind === "point" && exceptions.awaiting === 1) {
    for (const { label, cells } of awaitingCells(rows, 1).rows)
      figures.push({ label: `Forecast for ${label}`, value: cells[0] });
  }
  if (summary.scored === 0)
    return [...figures, { label: "Awaiting an outcome", value: formatCount(exceptions.awaiting, "row") }];
  const score = scoreFormat(metric, [meanLoss, baselines.mean]);
  const versus = compareScores(metric, meanLoss, baselines.mean);
  // Colour is kept for a gap that the test confirms.
  const verdict = significance?.mean.verdict;
  const tone = verdict && versus.endsWith(verdict) ? (verdict === "better" ? "good" : "bad") : undefined;
  return [
    ...figures,
    { label: `${metric.heading} of the blend`, value: score(meanLoss) },
    { label: "Against the plain mean", value: versus, tone },
    ...summary.compared.slice(0, 1).map((rival) => ({
      label: `Against ${rival.name}`,
      value: compareScores(metric, rival.blendMeanLoss, rival.meanLoss),
    })),
    { label: "Rounds scored", value: formatNumber(summary.scored) },
  ];
}

function readingSection(view: View, { spell = asWritten }: PageOptions): Content {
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
  forecasts: [awaitingSection, historySection, outcomesSection, intervalsSection, earningsSection],
  models: [weightsSection, leaderboardSection, gainSection, cumulativeSection, seriesSection],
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
  const sections = Object.values(SECTIONS).flat();
  return page(
    {
      kind: view.name === undefined ? "Forecast blend" : `Forecast blend of ${view.name}`,
      ...findingOf(view),
      sections: sections.map((draw) => draw(view, options)),
    },
    options,
  );
}

/**
 * The same report in panels, each drawn when it is asked for. With the name of a `series`, the forecasts are those
 * of that series alone.
 */
export function blendPanels(
  input: BlendPageInput,
  { spelling, spell }: SpellOptions & { spelling?: Spelling } = {},
): (name: BlendPanelName, series?: string) => Panel {
  const whole = blendView(input);
  return (name, series) => {
    if (name === "finding") return panel(findingMarkup(findingOf(whole)));
    if (name !== "forecasts" || series === undefined)
      return panel(SECTIONS[name].map((draw) => draw(whole, { spell })));
    // The other sections are about all series together.
    const view = { ...whole, rows: nameRows(input.table, input.result, spelling, series) };
    return panel([awaitingSection(view), outcomesSection(view, { series })]);
  };
}
