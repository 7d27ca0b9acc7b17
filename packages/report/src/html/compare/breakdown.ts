import { dot, line } from "@observablehq/plot";
import type { TableComparison } from "../../compare-report.ts";
import { formatNumber, safeName } from "../../format/index.ts";
import { breakdownBlock, type Group, type TableRoom } from "../../wording/compare/blocks.ts";
import { groupColumn, labelOf, regulars, standingIn } from "../../wording/compare/scores.ts";
import { formatTick, valueAxis } from "../charts/axes.ts";
import { figure } from "../charts/figure.ts";
import { readouts } from "../charts/hover.ts";
import { paletteColour } from "../page/colours.ts";
import type { Content } from "../page/markup.ts";
import { blockSection, tableOf } from "../page/table.ts";

const MOST_FORECASTERS = 8;

/** A key as a tick, if it is a number or a short word. Other text stays out of a chart. */
function tickOf(key: string): string | undefined {
  if (/^-?\d+(?:\.\d+)?$/.test(key)) return formatTick(Number(key));
  return /^[A-Z][a-z]{2,8}$/.test(key) ? key.slice(0, 3) : undefined;
}

function chart(comparison: TableComparison, groups: readonly Group[]): Content {
  const column = groupColumn(comparison);
  const lines = regulars(comparison, MOST_FORECASTERS).map((each, place) => ({
    label: safeName(labelOf(each)),
    colour: paletteColour(place),
    shape: "dot" as const,
    points: groups
      .map((group, x) => ({ x, y: column.value(standingIn(group, each)) }))
      .filter(({ y }) => Number.isFinite(y)),
  }));
  const format = column.format(lines.flatMap(({ points }) => points.map(({ y }) => y)));
  const isOrdered =
    /^(?:weekday|month)$/i.test(comparison.by ?? "") ||
    groups.every(({ key }) => Number.isFinite(Number(key)));
  const tick = (x: number): string => (isOrdered && tickOf(groups[x].key)) || formatNumber(x + 1);
  return figure({
    id: "breakdown",
    alternative: `${column.heading} of the best forecasters in each group. The table below has the same figures.`,
    legend: lines,
    readouts: readouts(
      groups.map(({ key }, x) => ({ key, x })),
      ({ key, x }) => ({
        title: safeName(key),
        values: lines.map(({ label, colour, points }) => ({
          label,
          colour,
          value: format(points.find((point) => point.x === x)?.y ?? Number.NaN),
        })),
      }),
    ),
    draw: (width) => ({
      x: {
        label: isOrdered ? null : "Groups, in the order of the table",
        labelArrow: "none",
        labelOffset: 36,
        domain: [-0.5, groups.length - 0.5],
        ticks: [...groups.keys()].filter((x) => x % Math.ceil((40 * groups.length) / width) === 0),
        tickFormat: tick,
      },
      y: valueAxis(column.heading),
      marks: lines
        .toReversed()
        .map(({ points, colour }) => [
          isOrdered ? line(points, { x: "x", y: "y", stroke: colour, strokeWidth: 1.5 }) : null,
          dot(points, { x: "x", y: "y", fill: colour, r: 2.5 }),
        ]),
    }),
  });
}

/** The scores of the best forecasters in each group. */
export function breakdownSection(comparison: TableComparison, room: TableRoom): Content {
  if (!comparison.groups) return null;
  const block = breakdownBlock(comparison, regulars(comparison, MOST_FORECASTERS), room);
  return blockSection(block, [block.rows.length > 1 && chart(comparison, block.rows), tableOf(block)]);
}
