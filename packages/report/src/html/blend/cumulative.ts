import { ruleY } from "@observablehq/plot";
import { formatNumber, safeName } from "../../format/index.ts";
import { trace, valueAxis } from "../charts/axes.ts";
import { figure, type Key } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { extent, type Point, under } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { paragraph, section } from "../page/page.ts";
import type { View } from "./view.ts";

interface Line extends Key {
  points: Point[];
}

const MOST_COMPARED = 2;

/** The running total of a loss minus the plain mean's, after each time. It stands still where there is no forecast. */
export function runningExcess({ scored, losses, timeOf }: View, own: Float64Array): Point[] {
  const points: Point[] = [];
  let total = 0;
  for (const row of scored) {
    const loss = own[row];
    if (Number.isNaN(loss) && points.length === 0) continue;
    if (!Number.isNaN(loss)) total += loss - losses.mean[row];
    if (!Number.isFinite(total)) break;
    if (points.at(-1)?.x === timeOf(row)) points.pop();
    points.push({ x: timeOf(row), y: total });
  }
  return points;
}

export function cumulativeSection(view: View): Content {
  const { table, losses, metric, colours } = view;
  const blend = runningExcess(view, losses.blend);
  if (blend.length < 2) return null;
  const compared = (table.compared?.names ?? []).slice(0, MOST_COMPARED).map(
    (name, k): Line => ({
      label: `${safeName(name)} (compared)`,
      colour: k === 0 ? COLOUR.ink : COLOUR.muted,
      shape: "dashed",
      points: runningExcess(view, losses.compared(k)),
    }),
  );
  const experts = [...colours].flatMap(([name, colour]): Line[] => {
    const k = table.experts.names.indexOf(name);
    return k < 0
      ? []
      : [{ label: safeName(name), colour, shape: "line", points: runningExcess(view, losses.expert(k)) }];
  });
  const lines: Line[] = [
    { label: "the blend", colour: COLOUR.accent, shape: "line", points: blend },
    ...compared,
    ...experts,
  ];
  const reach = (some: readonly Line[]): [number, number] =>
    extent(some.flatMap(({ points }) => [0, ...points.map(({ y }) => y)])) ?? [0, 0];
  const [lowest, highest] = reach(lines);
  // A poor expert ends far above the rest, and would leave no room to see the blend.
  const ceiling = Math.min(
    highest,
    1.5 * Math.max(-lowest, reach(lines.slice(0, 1 + compared.length))[1]) || highest,
  );
  const end = blend[blend.length - 1];
  const isWhole = view.scored.every((row) => Number.isFinite(losses.blend[row] + losses.mean[row]));
  const ends = view.summary.state?.resumed ? "Over the rounds of this run the blend ends" : "The blend ends";
  const finding = `${isWhole ? ends : "Until a loss became infinite, the blend was"} ${formatNumber(Math.abs(end.y), 4)} ${end.y <= 0 ? "below" : "above"} the plain mean in total ${metric.summand}.`;
  const caption = [
    ceiling < highest && "Lines that rise far above the rest leave the chart.",
    experts.length < table.experts.names.length && `The ${experts.length} experts of most weight are shown.`,
    view.summary.experts.some(({ rounds }) => rounds < view.summary.scored) &&
      "A line is level while its forecaster is absent.",
    view.summary.experts.some(({ meanLoss }) => meanLoss === Infinity) && "A line stops at an infinite loss.",
  ];
  return section(
    "Loss relative to the plain mean",
    paragraph(
      `Each line adds up a forecaster's loss minus the plain mean's, so it falls while that forecaster does better.`,
      finding,
    ),
    figure({
      id: "cumulative",
      alternative: `Cumulative loss relative to the plain mean. ${finding}`,
      caption: caption.filter(Boolean).join(" "),
      legend: lines,
      height: 320,
      readouts: readouts(blend, ({ x }) => ({
        title: view.spell(x),
        values: lines.map(({ label, colour, points }) => ({
          label,
          colour,
          value: formatNumber(points.find((point) => point.x === x)?.y ?? null, 4),
        })),
      })),
      draw: (width) => ({
        x: view.axis(width),
        y: valueAxis("Total loss minus the plain mean's", { domain: [lowest, ceiling] }),
        marks: [
          ruleY([0], { stroke: COLOUR.muted }),
          lines.toReversed().map(({ points, colour, shape }) =>
            trace(under(points, ceiling), width / 2, {
              stroke: colour,
              strokeWidth: points === blend ? 3 : 1.3,
              strokeDasharray: shape === "dashed" ? "5 4" : undefined,
            }),
          ),
        ],
      }),
    }),
  );
}
