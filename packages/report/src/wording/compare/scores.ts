import type { Scoreboard, Standing } from "@noregret/forecasters";
import type { TableComparison } from "../../compare-report.ts";
import { columnFormat, formatNumber, formatPercent, NO_VALUE } from "../../format/index.ts";
import type { Column } from "../block.ts";
import { formatPValue, gainRange, NO_RANGE } from "../gain.ts";
import { metricOf } from "../metric.ts";
import { formatLevel } from "../notes.ts";

/** A column of a scoreboard. */
export interface ScoreColumn {
  heading: string;
  value(standing: Standing): number | null;
  /** It is a loss or a metric, which depends on the rounds that were forecast. */
  isScore?: boolean;
  /** Spells some values of the column alike. */
  format(values: readonly (number | null)[]): (value: number | null) => string;
}

const SHARES = /^(?:s?mape|wape|coverage)/;
const HEADINGS: Record<string, string> = { bias: "bias", smape: "sMAPE" };

const SKILL: ScoreColumn = {
  heading: "skill",
  value: ({ relativeSkill }) => relativeSkill,
  format: () => columnFormat([1], 4),
};

function figures(values: readonly (number | null)[]): (value: number | null) => string {
  // A bias near 0 must not lengthen its whole column.
  const sizes = values.map((value) => Math.abs(value ?? 0)).filter((size) => size > 0 && size < Infinity);
  const typical = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 1;
  const format = columnFormat([typical], 4);
  return (value) => (value !== null && Math.abs(value) < 1e-4 && typical > 0.1 ? format(0) : format(value));
}

/** A forecaster's name, with its kind unless it is an expert. */
export function labelOf({ name, kind }: Pick<Standing, "name" | "kind">): string {
  return kind === "expert" ? name : `${name} (${kind})`;
}

/** The column of a metric. */
export function metricColumn({ coverageLevel = 0 }: TableComparison, name: string): ScoreColumn {
  const [isCoverage, level] = /^coverage(?::(.*))?$/.exec(name) ?? [];
  return {
    heading: isCoverage
      ? `in ${level ? `${level}%` : formatLevel(coverageLevel)}`
      : (HEADINGS[name] ?? name.toUpperCase()),
    isScore: true,
    value: ({ metrics }) => metrics[name],
    format: SHARES.test(name) ? () => (value) => formatPercent(value) : figures,
  };
}

/** The column of the loss that everyone is ranked by. */
function lossColumn({ loss }: TableComparison): ScoreColumn {
  const { heading, of, unit } = metricOf(loss);
  return {
    heading,
    isScore: true,
    value: ({ meanLoss }) => (meanLoss === null ? null : of(meanLoss)),
    format: (values) => (value) => figures(values)(value) + (value === null ? "" : unit),
  };
}

export function hasGaps({ forecasters, rounds }: Scoreboard): boolean {
  return forecasters.some((standing) => standing.rounds < rounds);
}

/** What the ranking rests on: the loss and, with gaps, the rounds and the relative skill. */
export function rankingColumns(comparison: TableComparison): ScoreColumn[] {
  if (!hasGaps(comparison)) return [lossColumn(comparison)];
  return [
    { heading: "rounds", value: ({ rounds }) => rounds, format: () => (value) => formatNumber(value) },
    lossColumn(comparison),
    SKILL,
  ];
}

/** The metrics. One that only repeats the loss is left out, and one that is averaged in another way says so. */
export function metricColumns(comparison: TableComparison): ScoreColumn[] {
  const loss = lossColumn(comparison);
  const { forecasters } = comparison;
  return Object.keys(forecasters[0].metrics).flatMap((name) => {
    const column = metricColumn(comparison, name);
    if (column.heading !== loss.heading) return column;
    const factor = SHARES.test(name) ? 100 : 1;
    const differs = (each: Standing): boolean =>
      Math.abs((factor * (column.value(each) ?? 0)) / (loss.value(each) ?? 0) - 1) > 1e-6;
    return forecasters.some(differs) ? { ...column, heading: `avg ${column.heading}` } : [];
  });
}

/** Spells a column's cells. A compared column that lacks some of the `rounds` has the blend's score on its own in brackets. */
export function cellSpeller(
  { value, format, isScore }: ScoreColumn,
  standings: readonly Standing[],
): (standing: Standing, rounds: number) => string {
  const spell = format(standings.map(value));
  return (standing, rounds) => {
    const blend = isScore && hasOwnRounds(standing, rounds) && standing.overrides?.blend;
    return spell(value(standing)) + (blend ? ` (${spell(value({ ...standing, ...blend }))})` : "");
  };
}

const hasOwnRounds = (standing: Standing, rounds: number): boolean =>
  standing.overrides !== undefined && standing.rounds > 0 && standing.rounds < rounds;

/** The note on the brackets of {@link cellSpeller}, if there are any. */
export function bracketNote({ forecasters, rounds }: Scoreboard): string | undefined {
  const blend = forecasters.find((each) => hasOwnRounds(each, rounds))?.overrides?.blend;
  return blend && `In brackets: ${blend.name} on the same rounds.`;
}

/** A column of a table of some forecasters. */
export function columnFor(column: ScoreColumn, standings: readonly Standing[]): Column<Standing> {
  const spell = cellSpeller(column, standings);
  const most = Math.max(...standings.map(({ rounds }) => rounds));
  return { heading: column.heading, cell: (standing) => spell(standing, most) };
}

/** How a forecaster stands beside the leader, as an interval in words. */
export function besideLeader({ loss }: TableComparison, { versusLeader: test, rounds }: Standing): string {
  if (rounds === 0) return NO_VALUE;
  if (!test) return "the leader";
  const range = test.rounds === 0 ? "no common round" : gainRange(metricOf(loss), test);
  if (test.verdict === "undecided") return range;
  const gap = range === NO_RANGE ? `${test.verdict.split("-")[0]} (no useful range)` : range;
  return test.basis === "series" ? `${gap} in these windows` : gap;
}

export const P_VALUE: Column<Standing> = {
  heading: "p-value",
  brief: "p",
  cell: ({ versusLeader }) => (versusLeader ? formatPValue(versusLeader.pValue) : ""),
};

/** The column that is shown for each group. With gaps, mean losses are of different rounds and would mislead. */
export function groupColumn(comparison: TableComparison): ScoreColumn {
  const { groupMetric } = comparison;
  if (groupMetric !== undefined) return metricColumn(comparison, groupMetric);
  return hasGaps(comparison) ? { ...SKILL, heading: "Relative skill" } : lossColumn(comparison);
}

/** A forecaster's line in a group. */
export function standingIn({ forecasters }: Scoreboard, { name, kind }: Standing): Standing {
  return forecasters.find((each) => each.name === name && each.kind === kind) as Standing;
}

/** Up to `most` forecasters in their order: the leader, every compared column, the rules if there is room, and the best. */
export function shortlist({ forecasters, leader }: Scoreboard, most: number): Standing[] {
  const ofKind = (wanted: Standing["kind"]): Standing[] => forecasters.filter(({ kind }) => kind === wanted);
  const always = new Set([forecasters[leader], ...ofKind("compared")]);
  const wanted = new Set([...always, ...ofKind("rule").slice(0, most >> 1), ...forecasters]);
  const chosen = new Set([...wanted].slice(0, Math.max(most, always.size)));
  return forecasters.filter((standing) => chosen.has(standing));
}

/** The {@link shortlist} of the compared columns, and of those that forecast half the rounds and so have a score in most groups. */
export function regulars(board: Scoreboard, most: number): Standing[] {
  const best = board.forecasters[board.leader];
  const forecasters = board.forecasters.filter(
    (each) => each === best || each.kind === "compared" || 2 * each.rounds >= board.rounds,
  );
  return shortlist({ ...board, forecasters, leader: forecasters.indexOf(best) }, most);
}

/** What the table of groups shows, and by what each group is ranked if that is something else. */
export function groupCaption(comparison: TableComparison): string {
  const [{ heading }, loss] = [groupColumn(comparison), lossColumn(comparison)];
  const isOther = comparison.groupMetric !== undefined && heading !== loss.heading;
  return `${heading} by ${comparison.by}${isOther ? ` (each ranked by ${loss.heading})` : ""}`;
}
