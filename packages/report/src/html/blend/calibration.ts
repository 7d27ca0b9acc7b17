import type { Coverage } from "@noregret/forecasters";
import { dot, line, type Markish, type PlotOptions } from "@observablehq/plot";
import { formatNumber, formatPercent } from "../../format/index.ts";
import { coverageSentence, formatLevel } from "../../wording/notes.ts";
import { numberAxis, percentTick, valueAxis } from "../charts/axes.ts";
import { figure, type Key } from "../charts/figure.ts";
import { type Readout, readouts } from "../charts/hover.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { paragraph, section } from "../page/page.ts";
import { folded, table } from "../page/table.ts";
import { givesProbabilities, probabilityOf } from "./probabilities.ts";
import type { View } from "./view.ts";

/** Forecasts of about the same probability, and how often they came true. */
export interface Bin {
  count: number;
  nominal: number;
  observed: number;
}

const BINS = 10;

const LEGEND: Key[] = [
  { label: "the blend", colour: COLOUR.accent, shape: "dot" },
  { label: "a perfect match", colour: COLOUR.muted, shape: "dashed" },
];

/** The blend's probabilities in tenths. With classes, each class of each round is one forecast. */
export function calibrationBins({ scored, result, table }: Pick<View, "scored" | "result" | "table">): Bin[] {
  const { buffer, width } = result.forecasts;
  const bins = Array.from({ length: BINS }, () => ({ count: 0, said: 0, happened: 0 }));
  for (const row of scored) {
    for (const event of width === 1 ? [1] : Array(width).keys()) {
      const probability = probabilityOf(event, buffer, row * width, width);
      const bin = bins[Math.max(0, Math.min(BINS - 1, Math.floor(probability * BINS)))];
      bin.count++;
      bin.said += probability;
      bin.happened += Number(table.outcomes[row] === event);
    }
  }
  return bins.flatMap(({ count, said, happened }) =>
    count > 0 ? [{ count, nominal: said / count, observed: happened / count }] : [],
  );
}

function againstDiagonal(
  points: readonly Pick<Coverage, "nominal" | "observed">[],
  [x, y]: [string, string],
  dots: Markish,
  width: number,
): PlotOptions {
  const scale = { domain: [0, 1], tickFormat: percentTick };
  return {
    x: numberAxis(x, width, scale),
    y: valueAxis(y, scale),
    r: { range: [0, 9] },
    marks: [
      line([0, 1], { x: (end) => end, y: (end) => end, stroke: COLOUR.muted, strokeDasharray: "5 4" }),
      line(points, { x: "nominal", y: "observed", stroke: COLOUR.accent }),
      dots,
    ],
  };
}

function diagonalReadouts(
  points: readonly Pick<Coverage, "nominal" | "observed">[],
  [x, y]: [string, string],
): () => (Readout & { x: number })[] {
  return readouts(
    points.map(({ nominal, observed }) => ({ x: nominal, observed })),
    (point) => ({
      title: `${x}: ${formatPercent(point.x)}`,
      values: [{ label: y, colour: COLOUR.accent, value: formatPercent(point.observed) }],
    }),
  );
}

function coverageSection(coverage: readonly Coverage[]): Content {
  const points = coverage.toSorted((a, b) => a.nominal - b.nominal);
  const labels: [string, string] = ["Size of the central interval", "Outcomes inside it"];
  const dots = dot(points, { x: "nominal", y: "observed", r: 4, fill: COLOUR.accent });
  return section(
    "Coverage",
    paragraph(
      coverageSentence(points),
      "Below the dashed line the intervals are too narrow, and above it too wide.",
    ),
    figure({
      id: "coverage",
      alternative: `Observed against nominal coverage. ${coverageSentence(points)}`,
      legend: LEGEND,
      height: 320,
      readouts: diagonalReadouts(points, labels),
      draw: (width) => againstDiagonal(points, labels, dots, width),
    }),
    folded(
      "The figures",
      table("Coverage", points, [
        { heading: "Interval", cell: ({ nominal }) => formatLevel(nominal) },
        { heading: "Outcomes inside it", cell: ({ observed }) => formatPercent(observed) },
      ]),
    ),
  );
}

function reliabilitySection(view: View): Content {
  const bins = calibrationBins(view);
  const total = bins.reduce((sum, { count }) => sum + count, 0);
  const gap = bins.reduce(
    (sum, { count, nominal, observed }) => sum + (count / total) * Math.abs(observed - nominal),
    0,
  );
  const finding = `Grouped in tenths, the blend's probabilities differ from how often things happened by ${formatNumber(100 * gap, 2)} percentage points on average.`;
  const labels: [string, string] = ["Probability given", "How often it happened"];
  const dots = dot(bins, { x: "nominal", y: "observed", r: "count", fill: COLOUR.accent });
  return section(
    "Calibration",
    paragraph("Of the things given a 70% chance, about 70% should happen.", finding),
    figure({
      id: "calibration",
      alternative: `Observed frequency against forecast probability. ${finding}`,
      caption: "A larger dot holds more forecasts.",
      legend: LEGEND,
      height: 320,
      readouts: diagonalReadouts(bins, labels),
      draw: (width) => againstDiagonal(bins, labels, dots, width),
    }),
    folded(
      "The figures",
      table("Calibration", bins, [
        { heading: "Mean probability", cell: ({ nominal }) => formatPercent(nominal) },
        { heading: "Happened", cell: ({ observed }) => formatPercent(observed) },
        { heading: "Forecasts", cell: ({ count }) => formatNumber(count) },
      ]),
    ),
  );
}

/** Coverage for quantiles, calibration for probabilities, and nothing for point forecasts. */
export function calibrationSection(view: View): Content {
  const { coverage, scored } = view.summary;
  // One or two calibrated intervals make no curve, and have a section of their own.
  if (coverage && coverage.length > (view.summary.intervals ? 2 : 0) && scored > 0)
    return coverageSection(coverage);
  return givesProbabilities(view) && view.scored.length > 0 && reliabilitySection(view);
}
