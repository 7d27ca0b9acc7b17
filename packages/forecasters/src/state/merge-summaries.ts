import { sum } from "@noregret/core";
import type { PeriodScores, RunChanges, StateSummary } from "../evaluate/summary.ts";
import { NO_CHANGES } from "./state-summary.ts";

/** The items under each key, in the order in which the keys first come. */
function groups<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const found = new Map<unknown, Item[]>();
  for (const item of items) found.set(keyOf(item), [...(found.get(keyOf(item)) ?? []), item]);
  return [...found.values()];
}

/** The first of some scores with all their `rounds`, and with the named means taken over those. */
function pooled<Score extends { rounds: number }>(
  scores: readonly Score[],
  ...means: (keyof Score)[]
): Score {
  const rounds = sum(scores.map((score) => score.rounds));
  const meanOf = (field: keyof Score): number | null =>
    rounds === 0 ? null : sum(scores.map((score) => score.rounds * Number(score[field]))) / rounds;
  return { ...scores[0], rounds, ...Object.fromEntries(means.map((field) => [field, meanOf(field)])) };
}

function pooledPeriod(parts: readonly PeriodScores[]): PeriodScores {
  const rivals = (kind: "experts" | "compared"): PeriodScores[typeof kind] =>
    groups(
      parts.flatMap((part) => part[kind]),
      ({ name }) => name,
    ).map((same) => pooled(same, "meanLoss", "blendMeanLoss"));
  const { rounds, meanLoss, mean } = pooled(
    parts.map((part) => ({ rounds: part.scored, meanLoss: part.meanLoss, ...part.baselines })),
    "meanLoss",
    "mean",
  );
  const coverage = groups(
    parts.flatMap((part) => part.coverage ?? []),
    ({ nominal }) => nominal,
  ).map((same) => pooled(same, "observed"));
  return {
    scored: rounds,
    meanLoss,
    baselines: { mean },
    experts: rivals("experts"),
    compared: rivals("compared"),
    ...(parts[0].coverage && { coverage }),
  };
}

/** Counts are added, and lists follow each other without repeating a name. */
function joinedChanges(parts: readonly RunChanges[]): RunChanges {
  const fields = Object.keys(NO_CHANGES) as (keyof RunChanges)[];
  const joined = fields.map((field) => {
    const values = parts.flatMap<unknown>((part) => part[field]);
    return [field, Array.isArray(NO_CHANGES[field]) ? [...new Set(values)] : sum(values as number[])];
  });
  return {
    ...Object.fromEntries(joined),
    replayedIssues: parts.reduce((most, part) => Math.max(most, part.replayedIssues), 0),
  };
}

/** What runs on the states of different series found, together. Each state's week and month end with its own newest outcome. */
export function mergeStateSummaries(parts: readonly StateSummary[]): StateSummary {
  const latest = (field: "lastOutcomeTime" | "lastForecastTime"): number | null =>
    parts.reduce<number | null>(
      (most, { [field]: time }) => (time === null || (most ?? time) > time ? most : time),
      null,
    );
  const onceEach = <Item extends { name: string }>(items: Item[]): Item[] =>
    groups(items, ({ name }) => name).map(([first]) => first);
  const periods = groups(
    parts.flatMap((part) => part.periods),
    ({ start }) => start,
  ).map((same) => pooled(same, "meanLoss", "mean"));
  return {
    ...parts[0],
    ...joinedChanges(parts),
    resumed: parts.some(({ resumed }) => resumed),
    repeats: parts.every(({ repeats }) => repeats)
      ? joinedChanges(parts.flatMap(({ repeats }) => repeats ?? []))
      : undefined,
    absent: [...new Set(parts.flatMap(({ absent }) => absent))],
    absentAhead: [...new Set(parts.flatMap(({ absentAhead }) => absentAhead))],
    lastOutcomeTime: latest("lastOutcomeTime"),
    lastForecastTime: latest("lastForecastTime"),
    overdue: sum(parts.map(({ overdue }) => overdue)),
    overdueRows: parts.flatMap(({ overdueRows }) => overdueRows),
    week: pooledPeriod(parts.map(({ week }) => week)),
    month: pooledPeriod(parts.map(({ month }) => month)),
    recent: pooled(
      parts.map(({ recent }) => recent),
      "meanLoss",
      "mean",
    ),
    periods: periods.sort((a, b) => a.start - b.start),
    stopped: onceEach(parts.flatMap(({ stopped }) => stopped)),
    worsened: onceEach(parts.flatMap(({ worsened }) => worsened)),
    concerns: {
      ...parts[0].concerns,
      overdue: sum(parts.map(({ concerns }) => concerns.overdue)),
      overdueRows: parts.flatMap(({ concerns }) => concerns.overdueRows),
      stopped: onceEach(parts.flatMap(({ concerns }) => concerns.stopped)),
      suspect: parts.flatMap(({ concerns }) => concerns.suspect),
      biased: onceEach(parts.flatMap(({ concerns }) => concerns.biased)),
    },
  };
}
