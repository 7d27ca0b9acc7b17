import { dot, line, ruleY, type ScaleOptions } from "@observablehq/plot";
import { formatNumber, formatPercent } from "../../format/index.ts";
import { intervalFacts } from "../../wording/intervals.ts";
import { formatLevel } from "../../wording/notes.ts";
import { countAxis, percentTick, valueAxis } from "../charts/axes.ts";
import { figure } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { COLOUR, paletteColour } from "../page/colours.ts";
import { type Content, html } from "../page/markup.ts";
import { facts, section } from "../page/page.ts";
import { folded, table } from "../page/table.ts";
import { type Fan, fanOf } from "./fan.ts";
import type { View } from "./view.ts";

/** Some scored rows, and the share of their outcomes that each band held. */
export interface Held {
  x: number;
  rounds: number;
  shares: number[];
}

const MOST_PERIODS = 24;
/** With fewer rows in a period, its coverage would be mostly noise. */
const FEWEST_ROWS = 50;

function heldIn({ table }: View, { values, bands }: Fan, x: number, rows: readonly number[]): Held {
  const shares = bands.map(([low, high]) => {
    const holds = (row: number): boolean =>
      (values.value(row, low) as number) <= table.outcomes[row] &&
      table.outcomes[row] <= (values.value(row, high) as number);
    return rows.filter(holds).length / rows.length;
  });
  return { x, rounds: rows.length, shares };
}

function rowsWithBands({ scored }: View, { values, bands }: Fan): number[] {
  return scored.filter((row) => bands.every(([low]) => values.value(row, low) !== null));
}

/** By the place of a row's time among those that its series forecast together: its horizon, or its hour. */
export function coverageByStep(view: View, fan: Fan): Held[] {
  const { table, result, timeOf } = view;
  const steps = new Int32Array(table.outcomes.length);
  const latest = new Map<string, number>();
  for (const row of view.blended) {
    const issue = `${table.series?.index[row]} ${result.issued[row]}`;
    const before = latest.get(issue);
    steps[row] = before === undefined ? 0 : steps[before] + Number(timeOf(row) > timeOf(before));
    latest.set(issue, row);
  }
  const groups: number[][] = [];
  for (const row of rowsWithBands(view, fan)) {
    groups[steps[row]] ??= [];
    groups[steps[row]].push(row);
  }
  return groups.flatMap((rows, step) => heldIn(view, fan, step + 1, rows));
}

/** In periods with about equally many rows, each at the time of its middle one. No time is split. */
export function coverageOverTime(view: View, fan: Fan): Held[] {
  const { timeOf } = view;
  const rows = rowsWithBands(view, fan);
  const size = Math.max(FEWEST_ROWS, Math.floor(rows.length / MOST_PERIODS));
  const periods: Held[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    end = start + size;
    while (end < rows.length && timeOf(rows[end]) === timeOf(rows[end - 1])) end++;
    if (rows.length - end < size / 2) end = rows.length;
    periods.push(heldIn(view, fan, timeOf(rows[(start + end) >> 1]), rows.slice(start, end)));
  }
  return periods;
}

interface Breakdown {
  id: string;
  title: string;
  heading: string;
  spell(x: number): string;
  axis(width: number): ScaleOptions;
}

function coverageFigure(
  { levels, bands }: Fan,
  points: readonly Held[],
  { id, title, heading, spell, axis }: Breakdown,
): Content {
  if (points.length < 2) return null;
  const keys = bands.map(([low, high], b) => {
    const nominal = levels[high] - levels[low];
    return {
      nominal,
      label: `${formatLevel(nominal)} interval`,
      colour: b === 0 ? COLOUR.accent : paletteColour(b - 1),
    };
  });
  const least = Math.min(...keys.map(({ nominal }) => nominal), ...points.flatMap(({ shares }) => shares));
  return [
    html`<h3>${title}</h3>`,
    figure({
      id,
      height: 230,
      alternative: `${title}: the share of outcomes inside each interval. The table below has the figures.`,
      caption: "The dashed lines are the shares that are due. Below its line, an interval was too narrow.",
      legend: keys.map(({ label, colour }) => ({ label, colour, shape: "line" })),
      readouts: readouts(points, ({ x, shares }) => ({
        title: `${heading} ${spell(x)}`,
        values: keys.map(({ label, colour }, b) => ({ label, colour, value: formatPercent(shares[b]) })),
      })),
      draw: (width) => ({
        x: axis(width),
        y: valueAxis("Outcomes inside", { domain: [Math.max(0, least - 0.05), 1], tickFormat: percentTick }),
        marks: keys.map(({ nominal, colour }, b) => {
          const place = { x: "x", y: ({ shares }: Held) => shares[b] };
          return [
            ruleY([nominal], { stroke: colour, strokeDasharray: "5 4" }),
            line(points, { ...place, stroke: colour }),
            dot(points, { ...place, r: 2.2, fill: colour }),
          ];
        }),
      }),
    }),
    folded(
      "The figures",
      table(title, points, [
        { heading, cell: ({ x }) => spell(x) },
        { heading: "Rounds", cell: ({ rounds }) => formatNumber(rounds) },
        ...keys.map(({ label }, b) => ({
          heading: label,
          cell: ({ shares }: Held) => formatPercent(shares[b]),
        })),
      ]),
    ),
  ];
}

/** How the calibrated quantiles did: in all, by horizon and over time. */
export function intervalsSection(view: View): Content {
  const sentences = intervalFacts(view.summary);
  const fan = view.summary.intervals && fanOf(view);
  if (sentences.length === 0) return null;
  const byStep = { id: "coverage-by-horizon", title: "Coverage by horizon", heading: "Step", spell: String };
  const overTime = {
    id: "coverage-over-time",
    title: "Coverage over time",
    heading: "Around",
    spell: view.spell,
  };
  return section(
    fan ? "How the intervals did" : "The blend among the outcomes",
    facts(sentences),
    !!fan?.bands.length && [
      coverageFigure(fan, coverageByStep(view, fan), {
        ...byStep,
        axis: (width) => countAxis("Step within the rows that were forecast together", width),
      }),
      coverageFigure(fan, coverageOverTime(view, fan), { ...overTime, axis: view.axis }),
    ],
  );
}
