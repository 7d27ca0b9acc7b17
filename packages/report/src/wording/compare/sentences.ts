import type { TableComparison } from "../../compare-report.ts";
import { formatCount, formatList, formatNumber, safeName } from "../../format/index.ts";
import { gainInScore, gainRange, REASONS, WINDOWS_NOTE } from "../gain.ts";
import { formatScore, metricOf } from "../metric.ts";
import { formatLevel, listNames } from "../notes.ts";
import { bracketNote, hasGaps, labelOf, metricColumn, metricColumns } from "./scores.ts";

const MOST_NAMED = 4;

/** The finding: who led, and who cannot be told from the leader. */
export function leaderSentence(comparison: TableComparison): string {
  const { forecasters, leader, loss } = comparison;
  const best = forecasters[leader];
  const metric = metricOf(loss);
  const score = `${metric.name} ${formatScore(metric, best.meanLoss, 4)}`;
  const others = forecasters.filter((each) => each !== best && each.rounds > 0);
  const name = safeName(labelOf(best));
  if (others.length === 0) return `${name} has ${score}.`;
  if (others.every(({ versusLeader }) => versusLeader?.reason === "identical"))
    return `${name} has ${score}, and the others lost just the same.`;
  const tied = others.filter(({ amongBest }) => amongBest);
  const lead = `${name} did best in the period scored, with ${score}`;
  if (tied.length === 0) return `${lead}, by more than chance would explain.`;
  // The test between the two follows.
  if (others.length === 1 && comparison.headToHead) return `${lead}.`;
  if (tied.length === others.length) return `${lead}. The record is too short to rule any other out.`;
  const who =
    tied.length > MOST_NAMED
      ? `${formatNumber(tied.length)} of the ${formatNumber(others.length)} others`
      : listNames(tied.map(labelOf), MOST_NAMED);
  return `${lead}. The data do not rule out ${who} as the best.`;
}

/** What was scored, and by what it is ranked. */
export function scopeSentence({ rounds, series, period, unscored, loss }: TableComparison): string {
  const where = series > 1 ? ` in ${formatCount(series, "series", "series")}` : "";
  const when = period ? `, from ${period.first} to ${period.last}` : "";
  const rest =
    unscored > 0
      ? ` The rules learned from every row, the ${formatNumber(unscored)} outside that period too.`
      : "";
  const { name, meaning } = metricOf(loss);
  return `Scored: ${formatCount(rounds, "round")}${where}${when}.${rest} Lower ${name} (${meaning}) is better.`;
}

/** With two experts, the test between them. */
export function headToHeadSentence({ headToHead: test, loss }: TableComparison): string {
  if (!test) return "";
  const [first, second] = [test.name, test.rival].map((name) => safeName(name));
  const [side] = test.verdict.split("-");
  const metric = metricOf(loss);
  const ends = gainRange(metric, test);
  const range = gainInScore(metric, test) ? `its ${metric.name} is ${ends} (95% interval)` : ends;
  if (test.reason) return `${first} cannot be told from ${second}: ${REASONS[test.reason]}.`;
  if (side === "undecided") return `${first} cannot be told from ${second}: ${range}.`;
  return `${first} is ${side} than ${second}${test.basis === "series" ? " in these windows" : ""}: ${range}.`;
}

function leftOutSentences(comparison: TableComparison): string[] {
  const names = new Map<string, string[]>();
  for (const [name, { rounds, series }] of Object.entries(comparison.leftOut)) {
    if (rounds === 0) continue;
    const whole = series > 0 ? `, including all of ${formatCount(series, "series", "series")}` : "";
    const why = name.endsWith("se")
      ? "the outcomes known at issue were too few or never changed. `truth` can supply their history"
      : "the outcomes are 0";
    const text = `${formatCount(rounds, "round")}${whole}, where ${why}.`;
    names.set(text, [...(names.get(text) ?? []), metricColumn(comparison, name).heading]);
  }
  return [...names].map(([text, headings]) => `Left out of ${formatList(headings)}: ${text}`);
}

/** How to read the scoreboard. Settings are named in backticks. */
export function scoreboardNotes(comparison: TableComparison, details = true): string[] {
  const { forecasters, series, averagedOverCutoffs, level, target } = comparison;
  const headings = metricColumns(comparison).map(({ heading }) => heading);
  const cell = [series > 1 && "series", averagedOverCutoffs && "cutoff"].filter(Boolean).join(" and ");
  const ofMedian = target.kind === "quantiles" && headings.some((heading) => !/^in |WIS$/.test(heading));
  return [
    forecasters.length > 1 &&
      `Intervals are at ${formatLevel(level)}${forecasters.length > 3 ? "; losing the star takes more evidence, since many are tested" : ""}.`,
    hasGaps(comparison) &&
      "Some forecasters missed rounds, so the ranking is by skill: the loss relative to the others' on common rounds. The leader needs half the rounds.",
    bracketNote(comparison),
    (details || comparison.metricsAsked) &&
      cell &&
      headings.length > 0 &&
      `Metrics are averaged over each ${cell}, while the ranking counts each round once.`,
    ofMedian && "Errors are those of the median.",
    forecasters.some(({ versusLeader }) => versusLeader?.basis === "series") && WINDOWS_NOTE,
    details &&
      forecasters.filter(({ kind }) => kind === "rule").length > 1 &&
      "Picking the best of several rules or experts is hindsight: expect it to do less well from here on.",
    ...leftOutSentences(comparison),
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** A relative change of the mean loss as one of the score. */
export function changeInScore({ loss }: TableComparison, change: number): number {
  const { of } = metricOf(loss);
  return of(1 + change) / of(1) - 1;
}
