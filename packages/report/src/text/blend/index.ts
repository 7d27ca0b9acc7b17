import { requireKnownOptions } from "@noregret/core";
import type { BlendReport } from "../../blend-report.ts";
import { paragraphs, wrap } from "../../format/index.ts";
import { asWritten, type SpellOptions } from "../../spell.ts";
import type { Limits } from "../../wording/block.ts";
import { earningsBlock } from "../../wording/earnings.ts";
import { gainBlock } from "../../wording/gain.ts";
import { headline } from "../../wording/headline.ts";
import { intervalFacts } from "../../wording/intervals.ts";
import { awaitingSetAsideSentence } from "../../wording/notes.ts";
import { stateFacts, unchangedFacts } from "../../wording/saved-state.ts";
import { type RankedReport, seriesBlock, seriesGains } from "../../wording/series.ts";
import { scopeSentence } from "../../wording/verdict.ts";
import { blockText, factLines, type Layout, SCREEN_LINES, screenWidth } from "../layout.ts";
import { awaitingSection } from "./awaiting.ts";
import { closingSection } from "./facts.ts";
import { standingsSection } from "./standings.ts";

export interface BlendTextOptions extends SpellOptions {
  /** It is kept within 80 to 100 columns. */
  width?: number;
}

/** One paragraph of a blend's summary. It is empty if it has nothing to say. */
type Section = (report: RankedReport, layout: Layout) => string;

const SECTIONS: readonly Section[] = [
  awaitingSection,
  (report, { width, limits }) => wrap(awaitingSetAsideSentence(report, limits.names), { width }),
  (report, { width, limits }) =>
    factLines(width, [...unchangedFacts(report), ...stateFacts(report, limits.names)]),
  (report, { width }) => wrap(`${headline(report)} ${scopeSentence(report.summary)}`, { width }),
  standingsSection,
  ({ summary }, { width }) => factLines(width, intervalFacts(summary)),
  (report, layout) => blockText(earningsBlock(report, layout), layout.width),
  (report, layout) => blockText(seriesBlock(report, layout), layout.width),
  (report, { width, limits }) => blockText(gainBlock(report, limits.names), width),
  closingSection,
];

/** Tried in turn, until the summary fits the screen. */
const LIMITS: readonly Limits[] = [
  { awaiting: 24, experts: 25, series: 14, names: 8 },
  { awaiting: 12, experts: 12, series: 8, names: 6 },
  { awaiting: 6, experts: 8, series: 4, names: 4 },
  { awaiting: 4, experts: 5, series: 4, names: 3 },
  { awaiting: 3, experts: 5, series: 2, names: 2 },
];

/** Much of what is noted holds for the whole hub, so it is said once, at the end. */
function sharingNotes({ written }: BlendReport, targets: readonly BlendReport[]): BlendReport[] {
  const isShared = (note: string): boolean => targets.every(({ reading }) => reading?.notes.includes(note));
  return targets.map(({ reading, ...target }, position) =>
    position === targets.length - 1
      ? { ...target, reading, written }
      : {
          ...target,
          reading: reading && { ...reading, notes: reading.notes.filter((note) => !isShared(note)) },
        },
  );
}

/**
 * The summary of a blend, for a terminal. Lists are shortened until it fits 50 lines, and say how much they leave
 * out; notes on the input and up to 12 experts are never left out.
 */
export function blendText(report: BlendReport, options: BlendTextOptions = {}): string {
  requireKnownOptions(options, ["width", "spell"], "blendText");
  const { spell = asWritten } = options;
  const width = screenWidth(options.width);
  if (report.targets) {
    const each = sharingNotes(report, report.targets).map((target) =>
      paragraphs(wrap(`TARGET ${target.name}`, { width }), blendText(target, options)),
    );
    return each.join("\n\n\n");
  }
  const ranked = { ...report, gains: seriesGains(report.summary) };
  let text = "";
  for (const limits of LIMITS) {
    text = paragraphs(...SECTIONS.map((section) => section(ranked, { width, limits, spell })));
    if (text.split("\n").length <= SCREEN_LINES) break;
  }
  return text;
}
