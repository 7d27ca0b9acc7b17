import { requireKnownOptions } from "@noregret/core";
import type { Standing } from "@noregret/forecasters";
import type { CompareReport, TableComparison } from "../compare-report.ts";
import {
  displayWidth,
  formatList,
  formatNumber,
  formatTable,
  paragraphs,
  safeName,
  wrap,
} from "../format/index.ts";
import { asWritten, type Spell } from "../spell.ts";
import { columnGroups, listColumns } from "../wording/columns.ts";
import {
  besideLeader,
  cellsOf,
  groupCaption,
  groupColumn,
  labelOf,
  metricColumns,
  rankingColumns,
  regulars,
  type ScoreColumn,
  shortlist,
  standingIn,
} from "../wording/compare/scores.ts";
import {
  droppedCaption,
  droppedCells,
  droppedNotes,
  headToHeadSentence,
  leaderSentence,
  scopeSentence,
  scoreboardNotes,
} from "../wording/compare/sentences.ts";
import type { BlendTextOptions } from "./blend/index.ts";
import { fact, fittedTable, lines, SCREEN_LINES, screenWidth } from "./layout.ts";

/** How a summary is to be set. `rows` is how many lines a table may have. */
interface Layout {
  width: number;
  rows: number;
  spell: Spell;
}

/** Tables start at the one length, and are shortened towards the other until the summary fits the screen. */
const [MOST_ROWS, FEWEST_ROWS] = [32, 6];
/** What a table must leave for its first column. */
const NAME_WIDTH = 18;

function fits(rows: readonly string[][], width: number): boolean {
  const widest = formatTable(rows.map(([name, ...cells]) => [safeName(name, NAME_WIDTH), ...cells]));
  return widest.split("\n").every((line) => displayWidth(line) <= width);
}

function more(total: number, shown: number, { spell }: Layout): string | false {
  return total > shown && spell(`  ${formatNumber(total - shown)} not shown. \`json\` and \`out\` have all.`);
}

function scoreboard(comparison: TableComparison, layout: Layout): string {
  const { width, spell } = layout;
  const shown = shortlist(comparison, layout.rows);
  const grid = (columns: readonly ScoreColumn[], last?: (standing: Standing) => string): string[][] => {
    const cells = columns.map((column) => cellsOf(column, shown));
    return [
      ["", ...columns.map(({ heading }) => heading), ...(last ? ["beside the leader"] : [])],
      ...shown.map((each, i) => [
        `${each.amongBest ? "*" : " "} ${labelOf(each)}`,
        ...cells.map((column) => column[i]),
        ...(last ? [last(each)] : []),
      ]),
    ];
  };
  const ranked = (columns: readonly ScoreColumn[]): string[][] =>
    grid(columns, (each) => besideLeader(comparison, each));
  const [ranking, metrics] = [rankingColumns(comparison), metricColumns(comparison)];
  const isOne = fits(ranked([...ranking, ...metrics]), width);
  const first = isOne ? [...ranking, ...metrics] : ranking;
  const further: ScoreColumn[][] = [];
  for (const column of isOne ? [] : metrics) {
    const last = further.at(-1);
    if (last && fits(grid([...last, column]), width)) last.push(column);
    else further.push([column]);
  }
  const notes = ["* Not ruled out as the best.", ...scoreboardNotes(comparison).map(spell)];
  return lines(
    paragraphs(
      fittedTable(ranked(first), width, `l${"r".repeat(first.length)}l`),
      ...further.map((columns) => fittedTable(grid(columns), width)),
    ),
    more(comparison.forecasters.length, shown.length, layout),
    wrap(notes.join(" "), { width, indent: 2 }),
  );
}

function breakdown(comparison: TableComparison, layout: Layout): string {
  const { groups } = comparison;
  if (!groups) return "";
  const shown = groups.slice(0, layout.rows);
  const column = groupColumn(comparison);
  const grid = (count: number): string[][] => {
    const chosen = regulars(comparison, count);
    const lineOf = (group: (typeof groups)[number]): Standing[] =>
      chosen.map((each) => standingIn(group, each));
    const format = column.format(shown.flatMap(lineOf).map(column.value));
    return [
      ["", ...chosen.map(({ name }) => `${safeName(name, 12)} `), "leader"],
      ...shown.map((group) => [
        group.key || "(blank)",
        ...lineOf(group).map((each) => format(column.value(each)) + (each.amongBest ? "*" : " ")),
        safeName(group.forecasters[group.leader].name, 16),
      ]),
    ];
  };
  let count = regulars(comparison, 8).length;
  while (count > 1 && !fits(grid(count), layout.width)) count--;
  return lines(
    wrap(`${groupCaption(comparison)}:`, { width: layout.width }),
    fittedTable(grid(count), layout.width, `l${"r".repeat(count)}l`),
    more(groups.length, shown.length, layout),
  );
}

function worth(comparison: TableComparison, layout: Layout): string {
  const { dropped } = comparison;
  const { width, rows } = layout;
  if (!dropped) return "";
  const caption = wrap(droppedCaption(comparison), { width });
  if (dropped.length === 0) return caption;
  // Those that the blend is better without are at the end.
  const shown = dropped.filter((_, i) => i < rows - (rows >> 2) || i >= dropped.length - (rows >> 2));
  const table = shown.map((each) => [
    `without ${each.name}`,
    ...Object.values(droppedCells(comparison, each)),
  ]);
  return lines(
    caption,
    fittedTable(table, width, "lrll"),
    more(dropped.length, shown.length, layout),
    wrap(droppedNotes(comparison).join(" "), { width, indent: 2 }),
  );
}

function tableText(comparison: TableComparison, layout: Layout, written: readonly string[]): string {
  const { width, spell } = layout;
  const { reading, timing, forecasters } = comparison;
  const opening = [leaderSentence, headToHeadSentence, scopeSentence].map((sentence) => sentence(comparison));
  const columns = columnGroups(reading).map((group) => `${group.role} = ${listColumns(group, 3)}`);
  return paragraphs(
    wrap(opening.filter(Boolean).join(" "), { width }),
    ...[scoreboard, breakdown, worth].map((section) => section(comparison, layout)),
    lines(
      forecasters.some(({ kind }) => kind === "rule") && fact(width, "Assumed", spell(timing)),
      fact(width, "Columns", `${columns.join("; ")}.`),
      ...reading.notes.map((note) => fact(width, "Note", spell(note))),
      written.length > 0 && fact(width, "Wrote", formatList(written, 4)),
    ),
  );
}

/** The summary of a comparison, for a terminal. Tables are shortened until it fits 50 lines, and say what they leave out. */
export function compareText({ tables, written = [] }: CompareReport, options: BlendTextOptions = {}): string {
  requireKnownOptions(options, ["width", "spell"], "compareText");
  const { spell = asWritten } = options;
  const width = screenWidth(options.width);
  const texts = tables.map((table, position) => {
    let text = "";
    for (let rows = MOST_ROWS; rows >= FEWEST_ROWS; rows--) {
      text = tableText(table, { width, rows, spell }, position === tables.length - 1 ? written : []);
      if (text.split("\n").length <= SCREEN_LINES) break;
    }
    return paragraphs(tables.length > 1 && wrap(`TARGET ${table.name}`, { width }), text);
  });
  return texts.join("\n\n\n");
}
