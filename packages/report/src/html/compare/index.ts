import type { TableComparison } from "../../compare-report.ts";
import { formatNumber, safeName } from "../../format/index.ts";
import { asWritten, type SpellOptions } from "../../spell.ts";
import { labelOf } from "../../wording/compare/scores.ts";
import { headToHeadSentence, leaderSentence, scopeSentence } from "../../wording/compare/sentences.ts";
import { valueAddedBlock } from "../../wording/compare/value-added.ts";
import { formatScore, metricOf } from "../../wording/metric.ts";
import { inputSection } from "../page/input.ts";
import { findingMarkup, type PageOptions, type PageParts, page } from "../page/page.ts";
import { type Panel, panel } from "../page/panel.ts";
import { blockSection } from "../page/table.ts";
import { breakdownSection } from "./breakdown.ts";
import { rankingSection, worthSection } from "./ranking.ts";

const MOST_ROWS = 200;

function compareParts(comparison: TableComparison, { spell = asWritten }: PageOptions = {}): PageParts {
  const { forecasters, leader, name, loss, rounds, reading, timing } = comparison;
  const room = { rows: MOST_ROWS, spell };
  const metric = metricOf(loss);
  const best = forecasters[leader];
  const amongBest = forecasters.filter((each) => each.amongBest).length;
  return {
    kind: name === undefined ? "Forecast comparison" : `Forecast comparison of ${name}`,
    verdict: leaderSentence(comparison),
    lead: `${headToHeadSentence(comparison)} ${scopeSentence(comparison)}`.trim(),
    figures: [
      { label: "Leader", value: safeName(labelOf(best), 24) },
      { label: `Its ${metric.name}`, value: formatScore(metric, best.meanLoss, 4) },
      { label: "Among the best", value: `${formatNumber(amongBest)} of ${formatNumber(forecasters.length)}` },
      { label: "Rounds scored", value: formatNumber(rounds) },
    ],
    sections: [
      rankingSection(comparison, spell),
      breakdownSection(comparison, room),
      blockSection(valueAddedBlock(comparison, room)),
      worthSection(comparison, room),
      inputSection([spell(timing)], reading, reading.notes.map(spell)),
    ],
  };
}

/** The report of a comparison, as one HTML document that works offline and without scripts. */
export function comparePage(comparison: TableComparison, options: PageOptions = {}): string {
  return page(compareParts(comparison, options), options);
}

/** The same report, for a program to set in a page of its own. */
export function comparePanel(comparison: TableComparison, options: SpellOptions = {}): Panel {
  const parts = compareParts(comparison, options);
  return panel([findingMarkup(parts), parts.sections]);
}
