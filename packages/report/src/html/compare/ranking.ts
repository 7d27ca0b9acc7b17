import type { Dropped, Standing } from "@noregret/forecasters";
import type { TableComparison } from "../../compare-report.ts";
import type { Spell } from "../../spell.ts";
import type { Column } from "../../wording/block.ts";
import { type TableRoom, worthBlock } from "../../wording/compare/blocks.ts";
import {
  besideLeader,
  columnFor,
  labelOf,
  metricColumns,
  P_VALUE,
  rankingColumns,
} from "../../wording/compare/scores.ts";
import { changeInScore, scoreboardNotes } from "../../wording/compare/sentences.ts";
import { gainInScore } from "../../wording/gain.ts";
import { metricOf } from "../../wording/metric.ts";
import { type Range, rangeBars } from "../charts/ranges.ts";
import { COLOUR } from "../page/colours.ts";
import { type Content, html } from "../page/markup.ts";
import { note, paragraph, section } from "../page/page.ts";
import { blockSection, table } from "../page/table.ts";

/** How far a forecaster's score lies above the leader's, on their common rounds. */
function rangeOf(comparison: TableComparison, { versusLeader: test, amongBest }: Standing): Range {
  const colour = amongBest ? COLOUR.accent : COLOUR.muted;
  if (!test) return { value: 0, colour };
  return {
    value: test.change === null ? null : changeInScore(comparison, test.change),
    ends: gainInScore(metricOf(comparison.loss), test)?.map((gain) => -gain),
    colour,
  };
}

/** The scoreboard, with each forecaster's distance from the leader drawn beside it. */
export function rankingSection(comparison: TableComparison, spell: Spell): Content {
  const { forecasters } = comparison;
  const bars = rangeBars(forecasters.map((each) => rangeOf(comparison, each)));
  const names: Column<Standing> = { heading: "Forecaster", cell: labelOf };
  const [ranking, metrics] = [rankingColumns, metricColumns].map((columnsOf) =>
    columnsOf(comparison).map((column) => columnFor(column, forecasters)),
  );
  const isAmongBest = ({ amongBest }: Standing): boolean => amongBest;
  return section(
    "Ranking",
    paragraph(
      "Those in bold are not ruled out as the best. A dot shows how much worse than the leader a forecaster scored, and its bar how far chance could move that.",
    ),
    table(
      "Ranking",
      forecasters,
      [
        names,
        ...ranking,
        { heading: "Beside the leader", cell: (each) => bars[forecasters.indexOf(each)], kind: "words" },
        { heading: "Interval", cell: (each) => besideLeader(comparison, each), kind: "words" },
        { ...P_VALUE, kind: "roomy" },
      ],
      isAmongBest,
    ),
    metrics.length > 0 && [
      html`<h3>Other metrics</h3>`,
      table("Other metrics", forecasters, [names, ...metrics], isAmongBest),
    ],
    note(...scoreboardNotes(comparison).map(spell)),
  );
}

const COLOURS: Partial<Record<Dropped["verdict"], string>> = { worse: COLOUR.good, better: COLOUR.bad };

/** What the blend loses without each expert. */
export function worthSection(comparison: TableComparison, room: TableRoom): Content {
  const block = worthBlock(comparison, room);
  if (!block) return null;
  const inScore = (change: number): number => changeInScore(comparison, change);
  const bars = rangeBars(
    block.rows.map(({ change, interval, verdict }) => ({
      value: change === null ? null : inScore(change),
      ends: interval?.map(inScore),
      colour: COLOURS[verdict] ?? COLOUR.muted,
    })),
  );
  const [names, changes, ...words] = block.columns;
  const bar = (row: Dropped): Content => bars[block.rows.indexOf(row)];
  return blockSection<Dropped>({
    ...block,
    columns: [names, changes, { heading: "Further right is worth more", cell: bar, kind: "words" }, ...words],
  });
}
