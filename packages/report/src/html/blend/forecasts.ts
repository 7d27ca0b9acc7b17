import { RowStatus } from "@noregret/forecasters";
import { widthOf } from "@noregret/forecasters/internal";
import { areaY, dot, type Markish, ruleX } from "@observablehq/plot";
import { formatCount, formatNumber } from "../../format/index.ts";
import { nearestLevel } from "../../wording/awaiting.ts";
import { formatLevel } from "../../wording/notes.ts";
import { trace, valueAxis } from "../charts/axes.ts";
import { figure, type Key } from "../charts/figure.ts";
import { type Readout, readouts } from "../charts/hover.ts";
import { extent, thinBand } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { fanOf } from "./fan.ts";
import { segments } from "./timeline.ts";
import type { View } from "./view.ts";

/** One row, as it is drawn. */
interface Moment {
  x: number;
  outcome: number;
  centre: number;
  /** Widest first. */
  bands: [low: number, high: number][];
}

/** Up to so many rows can be told apart on a phone. Longer records also get a close-up. */
const CLOSE_UP = 120;

function moments(view: View, rows: readonly number[]): Moment[] {
  const { table, result, timeOf } = view;
  const { target, experts } = table;
  const fan = fanOf(view);
  const middle = fan && target.kind === "quantiles" ? nearestLevel(fan.levels, 0.5) : undefined;
  const stride = experts.names.length * widthOf(target);
  return rows.map((row) => {
    const quantile = (d: number): number => fan?.values.value(row, d) ?? Number.NaN;
    const bands: Moment["bands"] = fan
      ? fan.bands.map(([low, high]) => [quantile(low), quantile(high)])
      : [extent(experts.values.subarray(row * stride, (row + 1) * stride)) ?? [Number.NaN, Number.NaN]];
    const centre = middle === undefined ? (result.forecasts.value(row) ?? Number.NaN) : quantile(middle);
    return { x: timeOf(row), outcome: table.outcomes[row], centre, bands };
  });
}

function legend(view: View, dotted: boolean): Key[] {
  const outcome: Key = { label: "outcome", colour: COLOUR.ink, shape: dotted ? "dot" : "line" };
  const blend = (label: string, shape: Key["shape"]): Key => ({ label, colour: COLOUR.accent, shape });
  const fan = fanOf(view);
  if (!fan) {
    return [
      outcome,
      blend("the blend", "line"),
      { label: "range of the experts", colour: COLOUR.other, shape: "band" },
    ];
  }
  const { levels, bands } = fan;
  const centre = levels[nearestLevel(levels, 0.5)];
  const middle = `the blend's ${centre === 0.5 ? "median" : `${formatLevel(centre)} quantile`}`;
  const sizes = bands.map(([low, high]) => formatLevel(levels[high] - levels[low])).reverse();
  return [
    outcome,
    blend(view.table.target.kind === "point" ? "the blend" : middle, "line"),
    ...(sizes.length > 0
      ? [blend(`its ${sizes.join(", ")} ${sizes.length > 1 ? "intervals" : "interval"}`, "band")]
      : []),
  ];
}

function readout(view: View, { x, outcome, centre, bands }: Moment): Readout {
  const [outcomeKey, centreKey, bandKey] = legend(view, false);
  const number = (value: number): string => formatNumber(value, 5);
  return {
    title: view.spell(x),
    values: [
      { ...outcomeKey, value: Number.isNaN(outcome) ? "not yet known" : number(outcome) },
      { ...centreKey, value: number(centre) },
      ...(bandKey
        ? [
            {
              ...bandKey,
              value: bands
                .toReversed()
                .map((band) => band.map(number).join(" to "))
                .join("; "),
            },
          ]
        : []),
    ],
  };
}

function chart(view: View, id: string, shown: readonly Moment[], caption: string, height: number): Content {
  const [low, high] = extent(shown.flatMap(({ outcome, centre }) => [outcome, centre])) ?? [0, 1];
  const [least, most] = extent(shown.flatMap(({ bands }) => bands.flat())) ?? [low, high];
  // One wild expert must not flatten the outcomes into a line.
  const room = high - low || Math.abs(high) || 1;
  const domain = [Math.min(low, Math.max(least, low - room)), Math.max(high, Math.min(most, high + room))];
  const isCut = least < domain[0] || most > domain[1];
  const isFan = fanOf(view) !== undefined;
  const dotted = shown.length <= CLOSE_UP;
  const marks = (segment: readonly Moment[], columns: number): Markish[] => {
    const bands = segment[0].bands.map((_, b) => {
      const spans = thinBand(
        segment.map(({ x, bands }) => ({ x, low: bands[b][0], high: bands[b][1] })),
        columns,
      );
      const [colour, opacity] = isFan ? [COLOUR.accent, 0.17] : [COLOUR.other, 0.45];
      const ends = { x: "x", y1: "low", y2: "high" };
      return segment.length > 1
        ? areaY(spans, { ...ends, fill: colour, fillOpacity: opacity })
        : ruleX(spans, { ...ends, stroke: colour, strokeOpacity: opacity, strokeWidth: 6 });
    });
    const outcomes = segment.map(({ x, outcome }) => ({ x, y: outcome }));
    const centres = segment.map(({ x, centre }) => ({ x, y: centre }));
    return [
      bands,
      trace(outcomes, columns, { stroke: COLOUR.ink, strokeWidth: dotted ? 0.6 : 1 }),
      trace(centres, columns, {
        stroke: COLOUR.accent,
        strokeWidth: dotted ? 2 : 1,
        strokeOpacity: dotted ? 1 : 0.85,
      }),
      dotted
        ? dot(outcomes, {
            x: "x",
            y: "y",
            r: columns < 400 && shown.length > 40 ? 1.4 : 2.2,
            fill: COLOUR.ink,
          })
        : null,
    ];
  };
  const period = `from ${view.spell(shown[0].x)} to ${view.spell(shown[shown.length - 1].x)}`;
  return figure({
    id,
    height,
    legend: legend(view, dotted),
    alternative: `The blend and the outcomes ${period}. They lie between ${formatNumber(low, 4)} and ${formatNumber(high, 4)}.`,
    caption: `${caption} ${isCut ? "The band is cut off where it leaves the chart." : ""}`.trim(),
    readouts: readouts(shown, (moment) => readout(view, moment)),
    draw: (width) => ({
      x: view.axis(width),
      y: valueAxis(null, { domain, clamp: true }),
      marginTop: 12,
      marks: segments(shown).map((segment) =>
        marks(segment, Math.ceil((width * segment.length) / shown.length)),
      ),
    }),
  });
}

/** Of rows in time order, the one issued last for each time. One made after the fact would flatter the chart. */
function latest({ table, result, timeOf }: View, rows: readonly number[]): readonly number[] {
  if (!table.origin) return rows;
  const timely = rows.filter((row) => result.status[row] !== RowStatus.late);
  return timely.filter((row, i) => i === timely.length - 1 || timeOf(timely[i + 1]) !== timeOf(row));
}

/** The blend over the outcomes of one series, whose `rows` are in time order: whole, and if asked for, its end close up. */
export function forecastFigures(view: View, id: string, rows: readonly number[], closeUp: boolean): Content {
  const shown = moments(view, latest(view, rows));
  if (shown.length === 0) return null;
  const caption = [
    shown.length < rows.length && "Where a time was forecast more than once, this is the latest forecast.",
    shown.length > 600 && "The whole record, with every peak and trough.",
  ].filter(Boolean);
  const whole = chart(view, id, shown, caption.join(" "), closeUp ? 290 : 210);
  if (!closeUp || shown.length <= 2 * CLOSE_UP) return whole;
  return [
    chart(
      view,
      `${id}-close-up`,
      shown.slice(-CLOSE_UP),
      `The last ${formatCount(CLOSE_UP, "forecast")}.`,
      290,
    ),
    whole,
  ];
}
