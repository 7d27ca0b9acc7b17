import { ruleY } from "@observablehq/plot";
import { formatCount, formatList, formatPercent, safeName } from "../../format/index.ts";
import { percentTick, valueAxis } from "../charts/axes.ts";
import { figure, type Key } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { type Layer, stackedWeights } from "../charts/stack.ts";
import { buckets } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { paragraph, section } from "../page/page.ts";
import { meanWeights } from "./expert-colours.ts";
import { segments } from "./timeline.ts";
import type { View } from "./view.ts";

/** The experts in grey get bands of their own as far as so many points allow, and the rest share one. */
const GREY_POINTS = 6000;

interface Slice {
  x: number;
  times: [first: number, last: number];
  weights: Float64Array;
}

/** The mean weights in at most `count` equal slices of time. */
export function weightSlices(view: View, count: number): Slice[] {
  const times: { x: number; rows: number[] }[] = [];
  for (const row of view.blended) {
    if (times.at(-1)?.x !== view.timeOf(row)) times.push({ x: view.timeOf(row), rows: [] });
    times[times.length - 1].rows.push(row);
  }
  return buckets(times, count).map((run) => ({
    x: (run[0].x + run[run.length - 1].x) / 2,
    times: [run[0].x, run[run.length - 1].x],
    weights: meanWeights(
      view.result,
      run.flatMap(({ rows }) => rows),
    ),
  }));
}

export function weightsSection(view: View): Content {
  const { summary, result, colours } = view;
  const slices = result.weights ? weightSlices(view, 220) : [];
  if (slices.length < 2) return null;
  const names = summary.experts.map(({ name }) => name);
  const layers: Layer[] = [...colours].map(([name, colour]) => ({ members: [names.indexOf(name)], colour }));
  const legend: Key[] = [...colours].map(([name, colour]) => ({
    label: safeName(name),
    colour,
    shape: "box",
  }));
  const means = meanWeights(result, view.blended);
  const ranked = [...names.keys()].sort((a, b) => means[b] - means[a]);
  const others = ranked.filter((k) => !colours.has(names[k]));
  if (others.length > 0) {
    const apart = Math.floor(GREY_POINTS / slices.length);
    const groups = [...others.slice(0, apart).map((k) => [k]), others.slice(apart)];
    layers.push(
      ...groups.map((members, i) => ({ members, colour: COLOUR.other, opacity: i % 2 ? 0.45 : 0.7 })),
    );
    legend.push({ label: formatCount(others.length, "other expert"), colour: COLOUR.other, shape: "box" });
  }
  const leaders = ranked.slice(0, 3);
  const finding = `On average the most weight went to ${formatList(leaders.map((k) => `${safeName(names[k])} (${formatPercent(means[k], 0)})`))}.`;
  const negative = slices.some(({ weights }) => weights.some((weight) => weight < -0.005));
  const caption = [
    slices.length < view.blended.length && "Each point is the mean over the forecasts for a slice of time.",
    negative && "A weight below 0 offsets an error that experts share, and lifts the rest past 100%.",
    others.length > 0 && "The leaderboard traces the experts in grey one by one.",
  ];
  return section(
    "Weights over time",
    paragraph(finding),
    figure({
      id: "weights",
      alternative: `The experts' weights over time, stacked. ${finding}`,
      caption: caption.filter(Boolean).join(" "),
      legend,
      readouts: readouts(slices, ({ x, times: [first, last], weights }) => ({
        title: first === last ? view.spell(x) : `${view.spell(first)} to ${view.spell(last)}`,
        values: [...colours].map(([name, colour]) => ({
          label: safeName(name),
          colour,
          value: formatPercent(weights[names.indexOf(name)], 0),
        })),
      })),
      draw: (width) => ({
        x: view.axis(width),
        y: valueAxis("Weight", { tickFormat: percentTick }),
        marks: [segments(slices).map((segment) => stackedWeights(segment, layers)), ruleY([0])],
      }),
    }),
  );
}
