import { requireKnownOptions } from "@noregret/core";
import type { Standing } from "@noregret/forecasters";
import type { CompareReport, TableComparison } from "../compare-report.ts";
import { displayWidth, formatTable, paragraphs, safeName, wrap } from "../format/index.ts";
import { asWritten } from "../spell.ts";
import type { Block, Column } from "../wording/block.ts";
import { breakdownBlock, notShown, type TableRoom, worthBlock } from "../wording/compare/blocks.ts";
import {
  besideLeader,
  columnFor,
  labelOf,
  metricColumns,
  P_VALUE,
  rankingColumns,
  regulars,
  shortlist,
} from "../wording/compare/scores.ts";
import {
  headToHeadSentence,
  leaderSentence,
  scopeSentence,
  scoreboardNotes,
} from "../wording/compare/sentences.ts";
import { valueAddedBlock } from "../wording/compare/value-added.ts";
import { inputLines } from "./blend/facts.ts";
import { fitted, steps } from "./fit.ts";
import { blockText, gridOf, screenWidth, type TextOptions, tableText } from "./layout.ts";

/** How a summary is to be set. */
interface Layout extends TableRoom {
  width: number;
  details: boolean;
}

/** The rows of a table. A short summary gives its ranking as many as there is room for. */
const [MOST_ROWS, FEWEST_ROWS] = [32, 3];
const GROWTH = [...steps(["notes"], 1, Infinity), ...steps(["rows"], ...Array(16).keys())];
/** What a table must leave for its first column. */
const NAME_WIDTH = 18;

function fits<Row>(block: Block<Row>, width: number): boolean {
  const [rows] = gridOf(block);
  const widest = formatTable(rows.map(([name, ...cells]) => [safeName(name, NAME_WIDTH), ...cells]));
  return widest.split("\n").every((line) => displayWidth(line) <= width);
}

/** The ranking, and the metrics beside it if they fit, or else, where they are wanted, in as few tables under it as they need. */
function scoreboard(comparison: TableComparison, layout: Layout): string {
  const { width, spell, details } = layout;
  const rows = shortlist(comparison, layout.rows);
  const board = (...columns: Column<Standing>[]): Block<Standing> => ({
    title: "Ranking",
    rows,
    columns: [{ heading: "", cell: (each) => `${each.amongBest ? "*" : " "} ${labelOf(each)}` }, ...columns],
  });
  const [ranking, metrics] = [rankingColumns, metricColumns].map((columnsOf) =>
    columnsOf(comparison).map((column) => columnFor(column, rows)),
  );
  const beside: Column<Standing> = {
    heading: "beside the leader",
    cell: (each) => besideLeader(comparison, each),
    kind: "words",
  };
  const isOne = fits(board(...ranking, ...metrics, beside, P_VALUE), width);
  const further: Column<Standing>[][] = [];
  for (const column of !isOne && (details || comparison.metricsAsked) ? metrics : []) {
    const last = further.at(-1);
    if (last && fits(board(...last, column), width)) last.push(column);
    else further.push([column]);
  }
  const tables = [[...ranking, ...(isOne ? metrics : []), beside, P_VALUE], ...further].map((columns) =>
    tableText(board(...columns), width),
  );
  const notes = [
    notShown(comparison.forecasters.length, rows.length, layout),
    "* Not ruled out as the best.",
    ...scoreboardNotes(comparison, details).map(spell),
  ];
  return blockText({ ...board(), notes }, width, () => paragraphs(...tables));
}

/** The groups, with as many forecasters as fit. */
function breakdown(comparison: TableComparison, layout: Layout): string {
  if (!comparison.groups) return "";
  for (let count = regulars(comparison, 8).length; ; count--) {
    const block = breakdownBlock(comparison, regulars(comparison, count), layout);
    if (count <= 1 || fits(block, layout.width)) return blockText(block, layout.width);
  }
}

/** The tables that were asked for come on top of a short summary's lines. */
function comparisonText(comparison: TableComparison, layout: Layout, written: readonly string[]): string {
  const { width, spell, details } = layout;
  const { reading, timing, forecasters } = comparison;
  const opening = [leaderSentence, headToHeadSentence, scopeSentence].map((sentence) => sentence(comparison));
  const assumed = forecasters.some(({ kind }) => kind === "rule") ? [timing] : [];
  const asked = paragraphs(
    breakdown(comparison, layout),
    blockText(valueAddedBlock(comparison, layout), width),
    blockText(worthBlock(comparison, layout), width),
  );
  const textOf = ({ rows, notes }: { rows: number; notes?: number }): string =>
    paragraphs(
      wrap(opening.filter(Boolean).join(" "), { width }),
      scoreboard(comparison, { ...layout, rows }),
      asked,
      inputLines(
        { reading, written },
        { assumed, columns: details },
        { ...layout, limits: { names: 3, notes } },
      ),
    );
  if (details) return textOf(layout);
  const extra = asked ? asked.split("\n").length + 1 : 0;
  return fitted<"rows" | "notes">(textOf, { rows: FEWEST_ROWS, notes: 0 }, GROWTH, spell, extra);
}

/** The summary of a comparison, for a terminal. Its tables say what they leave out. */
export function compareText({ tables, written = [] }: CompareReport, options: TextOptions = {}): string {
  requireKnownOptions(options, ["width", "spell", "details"], "compareText");
  const { spell = asWritten, details = false } = options;
  const width = screenWidth(options.width);
  const texts = tables.map((table, position) =>
    paragraphs(
      tables.length > 1 && wrap(`TARGET ${table.name}`, { width }),
      comparisonText(
        table,
        { width, rows: MOST_ROWS, spell, details },
        position === tables.length - 1 ? written : [],
      ),
    ),
  );
  return texts.join("\n\n\n");
}
