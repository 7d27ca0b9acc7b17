import { areaY, dot } from "@observablehq/plot";
import { formatNumber, formatUpperBound } from "../../format/index.ts";
import type { Content } from "../page/markup.ts";
import { logScale, numberAxis, trace, valueAxis } from "./axes.ts";
import { figure, type Key } from "./figure.ts";
import { readouts } from "./hover.ts";
import { extent } from "./thin.ts";

/** A line of a chart, with a value for each `x`. */
export interface Curve extends Key {
  values: readonly (number | null)[];
  /** Half the height of a band around each value. */
  margins?: readonly number[];
  /** An upper bound, which is rounded up wherever it is printed. */
  isBound?: boolean;
}

export interface LogLogChart {
  id: string;
  alternative: string;
  caption?: string;
  x: readonly number[];
  labels: [x: string, y: string];
  /** The first is drawn on top, and bolder. */
  curves: readonly Curve[];
}

/** A value so many powers of ten under the largest is left off, or a quantity that dies out would flatten the rest. */
const DECADES = 12;

const isDrawable = (value: number | null): value is number => value !== null && value > 0 && value < Infinity;

/** Curves on logarithmic axes. Nothing, if no value is positive and finite. */
export function logLogFigure({ id, alternative, caption, x, labels, curves }: LogLogChart): Content {
  const drawable = curves.flatMap(({ values }) => values.filter(isDrawable));
  const range = extent(drawable);
  if (!range) return null;
  const floor = Math.min(...drawable.filter((value) => value >= range[1] / 10 ** DECADES));
  const isShown = (value: number | null): value is number => isDrawable(value) && value >= floor;
  const shown = curves.filter(({ values }) => values.some(isShown));
  const isPartial = curves.some(({ values }) => values.some((value) => value !== null && !isShown(value)));
  return figure({
    id,
    alternative,
    caption: [
      "Both axes are logarithmic: equal distances are equal ratios, and a power law is a straight line.",
      caption,
      isPartial && "Values that are 0, next to 0 or infinite have no place on these axes.",
    ]
      .filter(Boolean)
      .join(" "),
    legend: shown,
    height: 330,
    readouts: readouts(
      x.map((at, i) => ({ x: at, i })),
      ({ x: at, i }) => ({
        title: `${labels[0]} = ${formatNumber(at, 4)}`,
        values: shown.map(({ label, colour, values, isBound }) => ({
          label,
          colour,
          value: (isBound ? formatUpperBound : formatNumber)(values[i], 4),
        })),
      }),
    ),
    draw: (width) => ({
      x: numberAxis(labels[0], width, logScale([x[0], x[x.length - 1]], width / 70)),
      y: valueAxis(labels[1], { ...logScale([floor / 1.2, range[1] * 1.2]), clamp: true }),
      marks: shown.toReversed().map((curve) => {
        const { values, margins, colour, shape } = curve;
        const points = values.map((value, i) => ({
          x: x[i],
          y: isShown(value) ? value : Number.NaN,
          margin: margins?.[i] ?? 0,
        }));
        // A line cannot show a value that has no neighbour.
        const lone = points.filter(
          (_, i) => isShown(values[i]) && !isShown(values[i - 1] ?? null) && !isShown(values[i + 1] ?? null),
        );
        return [
          margins
            ? areaY(points, {
                x: "x",
                y1: ({ y, margin }) => Math.max(floor / 2, y - margin),
                y2: ({ y, margin }) => y + margin,
                fill: colour,
                fillOpacity: 0.2,
              })
            : null,
          trace(points, width, {
            stroke: colour,
            strokeWidth: curve === curves[0] ? 2.6 : 1.7,
            strokeDasharray: shape === "dashed" ? "6 5" : undefined,
          }),
          dot(lone, { x: "x", y: "y", r: 3, fill: colour }),
        ];
      }),
    }),
  });
}
