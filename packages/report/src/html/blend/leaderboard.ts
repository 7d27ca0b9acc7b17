import { formatCount, formatNumber, formatPercent } from "../../format/index.ts";
import { compareScores, scoreFormat } from "../../wording/metric.ts";
import { hasGaps, hasIndependentSeries, type Standing, standings } from "../../wording/standings.ts";
import { swatch } from "../charts/figure.ts";
import { extent } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import { type Content, html } from "../page/markup.ts";
import { note, section } from "../page/page.ts";
import { folded, table } from "../page/table.ts";
import type { View } from "./view.ts";
import { weightSlices } from "./weights.ts";

const OPEN_EXPERTS = 15;
const MOST_EXPERTS = 500;
const SPARK_POINTS = 48;

const REMARKS: Partial<Record<Standing["kind"], string>> = {
  hindsight: "in hindsight",
  compared: "compared",
};

/** Green where the blend is ahead, and red where it is behind. */
export function toned(text: string): Content {
  return html`<span class="${text.endsWith("better") ? "good" : text.endsWith("worse") && "bad"}">${text}</span>`;
}

/** Draws an expert's weight over time in the space of a word. All are on one scale. */
function sparklines(view: View): ((name: string) => Content) | null {
  const slices = view.result.weights ? weightSlices(view, SPARK_POINTS) : [];
  if (slices.length < 2) return null;
  const held = Float64Array.from(slices.flatMap(({ weights }) => [...weights].filter(Boolean))).sort();
  // An expert that was briefly alone has all the weight, and must not flatten every other trace.
  const [low, high] = [Math.min(0, held[0] ?? 0), held[Math.floor(0.99 * held.length)] ?? 1];
  const height = (weight: number): number =>
    Math.round((100 * Math.max(0, high - weight)) / (high - low || 1));
  const places = new Map(view.summary.experts.map(({ name }, k) => [name, k]));
  return (name) => {
    const own = slices.map(({ weights }) => weights[places.get(name) ?? 0]);
    const [least, most] = (extent(own) ?? [0, 0]).map((weight) => formatPercent(weight, 0));
    const colour = view.colours.get(name) ?? COLOUR.other;
    const path = `M0 ${height(0)}${own.map((weight, i) => `V${height(weight)}H${i + 1}`).join("")}V${height(0)}Z`;
    return html`<svg class="spark" role="img" aria-label="from ${least} to ${most}" viewBox="0 0 ${own.length} 100" preserveAspectRatio="none"><path d="${path}" fill="${colour}" stroke="${colour}" stroke-width=".6" vector-effect="non-scaling-stroke"/></svg>`;
  };
}

export function leaderboardSection(view: View): Content {
  const { summary, metric, colours } = view;
  const all = standings(summary);
  const firstExpert = all.length - summary.experts.length;
  // Whoever has a colour in the charts is in plain view.
  const isOpen = (row: Standing, place: number): boolean =>
    place < firstExpert + OPEN_EXPERTS || colours.has(row.name);
  const [open, rest] = [all.filter(isOpen), all.filter((row, place) => !isOpen(row, place))];
  const score = scoreFormat(
    metric,
    open.map(({ meanLoss }) => meanLoss),
  );
  const gaps = hasGaps(summary);
  const sparkline = sparklines(view);
  const name = ({ kind, name }: Standing): Content => [
    kind === "blend" && swatch(COLOUR.accent),
    kind === "expert" && swatch(colours.get(name) ?? COLOUR.other),
    name,
    REMARKS[kind] && html` <small>${REMARKS[kind]}</small>`,
  ];
  const board = (label: string, rows: readonly Standing[]): Content =>
    table<Standing>(
      label,
      rows,
      [
        { heading: "Forecaster", cell: name },
        gaps && { heading: "Rounds", cell: ({ rounds }) => formatNumber(rounds), kind: "roomy" },
        { heading: metric.heading, cell: ({ meanLoss }) => score(meanLoss) },
        gaps && {
          heading: "Blend, same rounds",
          cell: ({ blendMeanLoss }) => score(blendMeanLoss),
          kind: "roomy",
        },
        {
          heading: "The blend is",
          cell: (row) =>
            row.kind !== "blend" && toned(compareScores(metric, row.blendMeanLoss, row.meanLoss)),
        },
        {
          heading: "Average weight",
          cell: ({ meanWeight }) => typeof meanWeight === "number" && formatPercent(meanWeight),
        },
        { heading: "Latest weight", cell: ({ weight }) => weight !== undefined && formatPercent(weight) },
        sparkline !== null && {
          heading: "Weight over time",
          cell: (row) => row.kind === "expert" && sparkline(row.name),
          kind: "roomy",
        },
      ],
      ({ kind }) => kind === "blend",
    );
  return section(
    "Leaderboard",
    board("Leaderboard", open),
    rest.length > 0 &&
      folded(formatCount(rest.length, "more expert"), board("More experts", rest.slice(0, MOST_EXPERTS))),
    note(
      rest.length > MOST_EXPERTS &&
        `The ${formatNumber(rest.length - MOST_EXPERTS)} of least weight are not shown.`,
      all.some(({ kind }) => kind === "hindsight") &&
        "What is picked in hindsight has seen all the outcomes, so nobody could have used it at the time.",
      gaps &&
        "Some forecasters missed rounds. Each is scored, and set against the blend, on its own rounds only.",
      hasIndependentSeries(summary) &&
        "Weights are means over the series, and each series has its own best fixed weights.",
    ),
  );
}
