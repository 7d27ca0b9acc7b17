import { formatCount } from "../../format/index.ts";
import { awaitingBlock } from "../../wording/awaiting.ts";
import type { Room } from "../../wording/block.ts";
import { formatGain } from "../../wording/metric.ts";
import { absenceFacts, earlierDefaultFacts, stateFacts } from "../../wording/saved-state.ts";
import { spansOf } from "../../wording/track-record.ts";
import { type Content, html } from "../page/markup.ts";
import { facts, section } from "../page/page.ts";
import { blockSection, folded, tableOf } from "../page/table.ts";
import { trackRecordSection } from "../track-record.ts";
import { forecastFigures } from "./forecasts.ts";
import { givesProbabilities, probabilityFigure } from "./probabilities.ts";
import type { View } from "./view.ts";

const OPEN_FORECASTS = 8;
const MOST_CHARTED_SERIES = 4;

/** The forecasts that await an outcome, and with saved state the news of this run. */
export function awaitingSection(view: View, room: Room): Content {
  const news = [...absenceFacts(view, 50), ...stateFacts(view, 50), ...earlierDefaultFacts(view)];
  const block = awaitingBlock(view, room, false);
  if (!block) return news.length > 0 && section("This run", facts(news));
  // One such forecast stands among the key figures.
  if (block.headless && view.summary.exceptions.awaiting === 1 && news.length === 0) return null;
  const rest = block.rows.slice(OPEN_FORECASTS);
  return blockSection(block, [
    tableOf(block, block.rows.slice(0, OPEN_FORECASTS)),
    rest.length > 0 && folded(formatCount(rest.length, "more forecast"), tableOf(block, rest)),
    news.length > 0 && facts(news),
  ]);
}

/** With saved state, how the job has done before this run too. */
export function historySection({ summary }: View): Content {
  const { state, scored, loss } = summary;
  // The scores of a chosen period are not those of all time.
  if (!state?.resumed || scored === 0 || summary.outsidePeriod !== undefined) return null;
  return trackRecordSection(state, [...spansOf(state), ["all time", summary]], loss);
}

/** The series to chart, each with why: all of a few, and of many the best, the middle and the worst. */
function chartedSeries({ gains, table }: View): [name: string, remark: string][] {
  const names = table.series?.names ?? [];
  if (names.length <= MOST_CHARTED_SERIES) return names.map((name) => [name, ""]);
  if (gains.length < 3) return names.slice(0, 3).map((name) => [name, ""]);
  return [0, gains.length >> 1, gains.length - 1].map((place, i) => [
    gains[place].name,
    `${["the best", "the middle", "the worst"][i]} result: ${formatGain(gains[place].gain)}${gains[place].gain === 0 ? " as" : " than"} the plain mean`,
  ]);
}

/** The blend over the outcomes: of the `chosen` series, or else of a few. */
export function outcomesSection(view: View, { series: chosen }: { series?: string }): Content {
  const { series } = view.table;
  const title = "The blend and the outcomes";
  const own = (rows: number[]): number[] =>
    chosen === undefined ? rows : rows.filter((row) => series?.names[series.index[row]] === chosen);
  if (givesProbabilities(view))
    return view.scored.length > 0 && section(title, probabilityFigure(view, "forecasts", own(view.scored)));
  if (view.blended.length === 0) return null;
  if (!series || series.names.length < 2 || chosen !== undefined)
    return section(title, forecastFigures(view, "forecasts", own(view.blended), true));
  return section(
    title,
    chartedSeries(view).map(([name, remark], i) => {
      const place = series.names.indexOf(name);
      const rows = view.blended.filter((row) => series.index[row] === place);
      return (
        rows.length > 0 && [
          html`<h3>${name} <small>${remark}</small></h3>`,
          forecastFigures(view, `forecasts-${i + 1}`, rows, false),
        ]
      );
    }),
  );
}
