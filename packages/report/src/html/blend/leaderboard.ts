import { formatCount, formatPercent } from "../../format/index.ts";
import type { Column, Room } from "../../wording/block.ts";
import { type Standing, standingsBlock } from "../../wording/standings.ts";
import { swatch } from "../charts/figure.ts";
import { extent } from "../charts/thin.ts";
import { COLOUR } from "../page/colours.ts";
import { type Content, html } from "../page/markup.ts";
import { blockSection, folded, tableOf } from "../page/table.ts";
import type { View } from "./view.ts";
import { weightSlices } from "./weights.ts";

const OPEN_EXPERTS = 15;
const SPARK_POINTS = 48;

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

/** The leaderboard, with each expert's colour and its weight over time. Those of least weight are folded away. */
export function leaderboardSection(view: View, room: Room): Content {
  const { colours } = view;
  const plain = standingsBlock(view, room);
  const [names, ...figures] = plain.columns;
  const key = ({ kind, name }: Standing): Content =>
    kind === "blend" ? swatch(COLOUR.accent) : kind === "expert" && swatch(colours.get(name) ?? COLOUR.other);
  const columns: Column<Standing, Content>[] = [
    { ...names, cell: (row) => [key(row), names.cell(row)] },
    ...figures,
  ];
  const sparkline = sparklines(view);
  if (sparkline)
    columns.push({
      heading: "Weight over time",
      cell: (row) => row.kind === "expert" && sparkline(row.name),
      kind: "roomy",
    });
  const block = { ...plain, columns };
  // Whoever has a colour in the charts is in plain view.
  const rest = block.rows
    .filter(({ kind }) => kind === "expert")
    .slice(OPEN_EXPERTS)
    .filter(({ name }) => !colours.has(name));
  return blockSection(block, [
    tableOf(
      block,
      block.rows.filter((row) => !rest.includes(row)),
    ),
    rest.length > 0 && folded(formatCount(rest.length, "more expert"), tableOf(block, rest, "More experts")),
  ]);
}
