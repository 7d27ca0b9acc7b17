import { rectY, ruleY } from "@observablehq/plot";
import { safeName } from "../../format/index.ts";
import type { Room } from "../../wording/block.ts";
import { formatGain } from "../../wording/metric.ts";
import { type SeriesGain, seriesBlock } from "../../wording/series.ts";
import { countAxis, percentTick, valueAxis } from "../charts/axes.ts";
import { figure } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { buckets } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import { type Content, html } from "../page/markup.ts";
import { blockSection, tableOf } from "../page/table.ts";
import type { View } from "./view.ts";

/** A gain cannot pass 100%, but a loss can be any size. */
const FLOOR = -1;

function overview(gains: readonly SeriesGain[], alternative: string): Content {
  const ranked = gains.map(({ gain }, x) => ({ x, gain: Math.max(FLOOR, gain) }));
  // Where several series share a bar, it is as long as the most extreme of them.
  const bars = buckets(ranked, 200).map((run) => ({
    x1: run[0].x + 0.5,
    x2: run[run.length - 1].x + 1.5,
    y: run.reduce((a, b) => (Math.abs(b.gain) > Math.abs(a.gain) ? b : a)).gain,
  }));
  const inset = bars.length <= 40 ? 1 : -0.2;
  return figure({
    id: "series",
    alternative: `The blend's gain over the plain mean in each series. ${alternative}`,
    caption: gains.some(({ gain }) => gain < FLOOR) ? "Bars stop at -100%." : undefined,
    legend: [
      { label: "the blend is better", colour: COLOUR.good, shape: "box" },
      { label: "the plain mean is better", colour: COLOUR.bad, shape: "box" },
    ],
    height: 240,
    readouts: readouts(
      gains.map((each, place) => ({ ...each, x: place + 1 })),
      (series) => ({
        title: safeName(series.name),
        values: [
          {
            label: "the blend is",
            colour: series.gain > 0 ? COLOUR.good : COLOUR.bad,
            value: formatGain(series.gain),
          },
        ],
      }),
    ),
    draw: (width) => ({
      x: countAxis("Series, from the largest gain down", width, { tickSize: 0 }),
      y: valueAxis("Gain over the plain mean", { tickFormat: percentTick }),
      marks: [
        [COLOUR.good, COLOUR.bad].map((fill) =>
          rectY(
            bars.filter(({ y }) => y > 0 === (fill === COLOUR.good)),
            { x1: "x1", x2: "x2", y1: 0, y2: "y", fill, insetLeft: inset, insetRight: inset },
          ),
        ),
        ruleY([0], { stroke: COLOUR.muted }),
      ],
    }),
  });
}

export function seriesSection(view: View, room: Room): Content {
  const { gains } = view;
  const block = seriesBlock(view, room);
  if (!block) return null;
  const { rows, lead = [] } = block;
  const list = (title: string, some: readonly SeriesGain[]): Content => [
    html`<h3>${title}</h3>`,
    tableOf(block, some, title),
  ];
  const [best, worst] = [rows.slice(0, rows.length / 2), rows.slice(rows.length / 2).reverse()];
  return blockSection(block, [
    gains.length > 1 && overview(gains, lead.join(" ")),
    rows.length < gains.length
      ? [
          list(best[0].gain > 0 ? "Gained most" : "Lost least", best),
          list(worst[0].gain < 0 ? "Lost most" : "Gained least", worst),
        ]
      : rows.length > 0 && list("From the largest gain down", rows),
  ]);
}
