import type { Overrides, Standing } from "@noregret/forecasters";
import type { TableComparison } from "../../compare-report.ts";
import { formatNumber, formatPercent, NO_VALUE, safeName } from "../../format/index.ts";
import type { Block } from "../block.ts";
import { formatShare, metricOf } from "../metric.ts";
import { notShown, type TableRoom } from "./blocks.ts";
import { standingIn } from "./scores.ts";

interface Line {
  label: string;
  overrides: NonNullable<Standing["overrides"]>;
}

function signed(share: number | null): string {
  return share === null ? NO_VALUE : `${share === 0 ? "" : share < 0 ? "-" : "+"}${formatShare(share)}`;
}

function ofSide(side?: Overrides): string {
  return side?.rounds ? `${signed(side.valueAdded)} in ${formatNumber(side.rounds)}` : NO_VALUE;
}

/** What each compared column adds to the blend on its own rounds: in all, and in each group where it has some. */
export function valueAddedBlock(comparison: TableComparison, room: TableRoom): Block<Line> | undefined {
  const { forecasters, groups = [], by, loss, target } = comparison;
  const compared = forecasters.filter(({ overrides }) => overrides);
  const blend = compared[0]?.overrides?.blend.name;
  if (blend === undefined) return undefined;
  const lineOf = (label: string, { overrides }: Standing): Line[] =>
    overrides ? [{ label, overrides }] : [];
  const inGroups = compared.map((each) =>
    groups
      .flatMap((group) =>
        lineOf(`${safeName(each.name, 16)}, ${by} ${group.key || "(blank)"}`, standingIn(group, each)),
      )
      .filter(({ overrides }) => overrides.rounds > 0),
  );
  const most = Math.floor(room.rows / compared.length);
  const rows = compared.flatMap((each, k) => [...lineOf(each.name, each), ...inGroups[k].slice(0, most)]);
  const sides = target.kind === "point" ? (["up", "down"] as const) : [];
  const caption = `Value added is the share of ${blend}'s ${metricOf(loss).summand} that a column saves on its own rounds.`;
  return {
    title: "Value added",
    lead: [caption],
    caption,
    rows,
    columns: [
      { heading: "Column", brief: "", cell: ({ label }) => label },
      { heading: "Rounds", brief: "rounds", cell: ({ overrides }) => formatNumber(overrides.rounds) },
      {
        heading: "Value added",
        brief: "added",
        cell: ({ overrides }) => signed(overrides.valueAdded),
      },
      {
        heading: "Helped in",
        brief: "helped in",
        cell: ({ overrides: { helped, rounds } }) => formatPercent(rounds > 0 ? helped / rounds : null, 0),
      },
      ...sides.map((side) => ({
        heading: side === "up" ? "Above the blend" : "Below the blend",
        brief: side === "up" ? "upward" : "downward",
        cell: ({ overrides }: Line) => ofSide(overrides[side]),
      })),
    ],
    notes: [notShown(compared.length + inGroups.flat().length, rows.length, room)],
    help: [
      sides.length > 0 &&
        "The last two columns have the value added of upward and of downward changes, and their rounds.",
    ],
  };
}
