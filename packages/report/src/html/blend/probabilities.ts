import { dot, ruleX } from "@observablehq/plot";
import { formatCount, formatPercent } from "../../format/index.ts";
import { countAxis, percentTick, valueAxis } from "../charts/axes.ts";
import { figure } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { extent } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import type { View } from "./view.ts";

const RECENT = 60;

/** Whether the forecasts are probabilities, whose outcome is a class and not an amount. */
export function givesProbabilities({ table, result }: View): boolean {
  return (
    table.target.kind === "classes" || result.loss.form?.kind === "brier" || result.loss.form?.kind === "log"
  );
}

/** The probability of a class in the forecast at `at`. A forecast of one number is that of class 1. */
export function probabilityOf(event: number, values: Float64Array, at: number, width: number): number {
  if (width > 1) return values[at + event];
  return event === 1 ? values[at] : 1 - values[at];
}

/** For the last of some scored `rows`, the probability that the blend and the experts gave to what then happened. */
export function probabilityFigure({ table, result }: View, id: string, rows: readonly number[]): Content {
  if (rows.length === 0) return null;
  const { buffer, width } = result.forecasts;
  const { names, values } = table.experts;
  const recent = rows.slice(-RECENT);
  const points = recent.map((row, i) => {
    const outcome = table.outcomes[row];
    const experts = names.map((_, k) =>
      probabilityOf(outcome, values, (row * names.length + k) * width, width),
    );
    const [low, high] = extent(experts) ?? [Number.NaN, Number.NaN];
    return {
      x: rows.length - recent.length + i + 1,
      y: probabilityOf(outcome, buffer, row * width, width),
      low,
      high,
    };
  });
  const mean = points.reduce((total, { y }) => total + y, 0) / points.length;
  const finding = `In the last ${formatCount(points.length, "round")} the blend gave what happened a probability of ${formatPercent(mean, 0)} on average.`;
  return figure({
    id,
    alternative: finding,
    caption: `${finding} Higher is better.`,
    legend: [
      { label: "the blend", colour: COLOUR.accent, shape: "dot" },
      { label: "range of the experts", colour: COLOUR.other, shape: "box" },
    ],
    readouts: readouts(points, ({ x, y, low, high }) => ({
      title: `Round ${x}`,
      values: [
        { label: "the blend", colour: COLOUR.accent, value: formatPercent(y) },
        {
          label: "the experts",
          colour: COLOUR.other,
          value: `${formatPercent(low)} to ${formatPercent(high)}`,
        },
      ],
    })),
    draw: (pixels) => ({
      x: countAxis("Round", pixels, { inset: 8 }),
      y: valueAxis("Probability given to what happened", { domain: [0, 1], tickFormat: percentTick }),
      marks: [
        ruleX(points, { x: "x", y1: "low", y2: "high", stroke: COLOUR.other, strokeWidth: pixels / 100 }),
        dot(points, { x: "x", y: "y", r: pixels > 500 ? 2.8 : 1.8, fill: COLOUR.accent }),
      ],
    }),
  });
}
