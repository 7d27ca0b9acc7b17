import type { Dropped, Standing } from "@noregret/forecasters";
import type { TableComparison } from "../../compare-report.ts";
import { formatNumber, NO_VALUE, safeName } from "../../format/index.ts";
import type { Spell } from "../../spell.ts";
import type { Block } from "../block.ts";
import { isTelling, NO_RANGE, REASONS, WINDOWS_NOTE } from "../gain.ts";
import { formatShare, metricOf } from "../metric.ts";
import { bracketNote, cellSpeller, groupCaption, groupColumn, labelOf, standingIn } from "./scores.ts";
import { changeInScore } from "./sentences.ts";

export type Group = NonNullable<TableComparison["groups"]>[number];

/** How many rows a table may have, and how a setting is named. */
export interface TableRoom {
  rows: number;
  spell: Spell;
}

export function notShown(total: number, shown: number, { spell }: TableRoom): string | false {
  return total > shown && spell(`${formatNumber(total - shown)} not shown. \`json\` and \`out\` have all.`);
}

/** The scores of some `chosen` forecasters in each group. */
export function breakdownBlock(
  comparison: TableComparison,
  chosen: readonly Standing[],
  room: TableRoom,
): Block<Group> {
  const { groups = [], by = "", forecasters } = comparison;
  const rows = groups.slice(0, room.rows);
  const column = groupColumn(comparison);
  const spell = cellSpeller(
    column,
    rows.flatMap((group) => chosen.map((each) => standingIn(group, each))),
  );
  const title = groupCaption(comparison);
  const leaderOf = (group: Group): Standing => group.forecasters[group.leader];
  return {
    title,
    lead: [
      "Those in bold are not ruled out as the best of their group. Among many groups, some leads are luck.",
    ],
    caption: `${title}:`,
    rows,
    columns: [
      { heading: by, brief: "", cell: ({ key }) => key || "(blank)" },
      ...chosen.map((each) => ({
        heading: labelOf(each),
        brief: safeName(each.name, 12),
        cell: (group: Group) => spell(standingIn(group, each), group.rounds),
        isMarked: (group: Group) => standingIn(group, each).amongBest,
      })),
      { heading: "Leader", cell: (group) => labelOf(leaderOf(group)), kind: "words", only: "page" },
      {
        heading: "leader",
        cell: (group) => safeName(leaderOf(group).name, 16),
        kind: "words",
        only: "terminal",
      },
    ],
    notes: [notShown(groups.length, rows.length, room), column.isScore && bracketNote(comparison)],
    help: [
      chosen.length < forecasters.length &&
        `${chosen.length} of ${formatNumber(forecasters.length)} forecasters are shown.`,
    ],
  };
}

const WORTH: Record<Dropped["verdict"], string> = {
  worse: "needed",
  better: "better without",
  undecided: "cannot tell",
  "worse-in-these-windows": "needed in these windows",
  "better-in-these-windows": "better without in these windows",
};

/** What the blend loses without each expert. */
export function worthBlock(comparison: TableComparison, room: TableRoom): Block<Dropped> | undefined {
  const { dropped, droppedFrom, loss, rounds } = comparison;
  if (!dropped) return undefined;
  const caption =
    dropped.length === 0
      ? "There is only one expert, so none can be dropped."
      : `The change in ${metricOf(loss).name} when ${droppedFrom} blends again without one expert, with its 95% interval.`;
  // Those that the blend is better without are at the end.
  const last = room.rows >> 2;
  const rows = dropped.filter((_, i) => i < room.rows - last || i >= dropped.length - last);
  const signed = (share: number): string =>
    `${share === 0 ? "" : share < 0 ? "-" : "+"}${formatShare(changeInScore(comparison, share))}`;
  return {
    title: "What each expert is worth",
    lead: [caption],
    caption,
    rows,
    headless: true,
    columns: [
      { heading: "The blend", cell: ({ name }) => `without ${name}` },
      { heading: "Change", cell: ({ change }) => (change === null ? NO_VALUE : signed(change)) },
      {
        heading: "Interval",
        cell: ({ interval, reason }) =>
          interval && isTelling([-interval[1], -interval[0]])
            ? interval.map(signed).join(" to ")
            : reason
              ? REASONS[reason]
              : NO_RANGE,
        kind: "words roomy",
      },
      {
        heading: "Verdict",
        cell: ({ verdict, reason }) => (reason === "identical" ? "no effect" : WORTH[verdict]),
        kind: "words",
      },
    ],
    notes: [
      notShown(dropped.length, rows.length, room),
      dropped.length > 0 && "Experts that are alike can each go at little cost, but perhaps not together.",
      dropped.some((each) => each.rounds < rounds) &&
        "Rounds that only the dropped expert forecast are left out.",
      dropped.some(({ basis }) => basis === "series") && WINDOWS_NOTE,
    ],
  };
}
