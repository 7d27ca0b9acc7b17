import { formatCount, formatNumber } from "../../format/index.ts";
import { awaitingCells } from "../../wording/awaiting.ts";
import { formatGain } from "../../wording/metric.ts";
import { stateFacts } from "../../wording/saved-state.ts";
import { seriesGains } from "../../wording/series.ts";
import { spansOf } from "../../wording/track-record.ts";
import { type Content, html } from "../page/markup.ts";
import { facts, note, section } from "../page/page.ts";
import { folded, table } from "../page/table.ts";
import { trackRecordSection } from "../track-record.ts";
import { forecastFigures } from "./forecasts.ts";
import { givesProbabilities, probabilityFigure } from "./probabilities.ts";
import type { View } from "./view.ts";

const OPEN_FORECASTS = 8;
const MOST_CHARTED_SERIES = 4;

/** The forecasts that await an outcome, and with saved state the news of this run. */
export function awaitingSection(view: View): Content {
  const total = view.summary.exceptions.awaiting;
  const news = stateFacts(view, 50);
  if (!view.rows || view.rows.awaiting.length === 0)
    return news.length > 0 && section("This run", facts(news));
  const { headings, rows } = awaitingCells(view.rows, Infinity, view.summary.intervals);
  // One such forecast stands among the key figures.
  if (view.rows.target.kind === "point" && headings.length === 1 && total === 1 && news.length === 0)
    return null;
  const list = (some: typeof rows): Content =>
    table("Forecasts awaiting an outcome", some, [
      { heading: "For", cell: ({ label }) => label },
      ...headings.map((heading, i) => ({ heading, cell: ({ cells }: (typeof rows)[number]) => cells[i] })),
    ]);
  return section(
    total === 1 ? "Forecast awaiting its outcome" : "Forecasts awaiting an outcome",
    list(rows.slice(0, OPEN_FORECASTS)),
    rows.length > OPEN_FORECASTS &&
      folded(formatCount(rows.length - OPEN_FORECASTS, "more forecast"), list(rows.slice(OPEN_FORECASTS))),
    note(
      total > rows.length &&
        `Another ${formatNumber(total - rows.length)} are not shown; the table of blends has them all.`,
    ),
    news.length > 0 && facts(news),
  );
}

/** With saved state, how the job has done before this run too. */
export function historySection({ summary }: View): Content {
  const { state, scored, loss } = summary;
  // The scores of a chosen period are not those of all time.
  if (!state?.resumed || scored === 0 || summary.outsidePeriod !== undefined) return null;
  return trackRecordSection(
    state,
    [...spansOf(state), [summary.outsidePeriod === undefined ? "all time" : "the period", summary]],
    loss,
  );
}

/** The series to chart, each with why: all of a few, and of many the best, the middle and the worst. */
function chartedSeries({ summary, table }: View): [name: string, remark: string][] {
  const names = table.series?.names ?? [];
  if (names.length <= MOST_CHARTED_SERIES) return names.map((name) => [name, ""]);
  const gains = seriesGains(summary);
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
