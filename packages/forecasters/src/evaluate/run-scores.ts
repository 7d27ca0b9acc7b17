import { InputError, sum } from "@noregret/core";
import { overallScores } from "./overall.ts";
import { cellsOf } from "./score-table.ts";
import { meanOf } from "./scorecard.ts";
import { type SeriesScores, seriesScorecard } from "./series-scores.ts";
import type { BlendSummary, Scorecard, SeriesScorecard } from "./summary.ts";

/** What a summary says besides scores. */
export type RunFacts = Omit<BlendSummary, keyof Scorecard | "series" | "relative">;

// A record, so that the compiler notices a fact that is missing here.
const FACTS: Record<keyof RunFacts, true> = {
  rule: true,
  loss: true,
  timing: true,
  exceptions: true,
  intervals: true,
  bounds: true,
  hierarchy: true,
  feedback: true,
  shared: true,
  pooled: true,
  outsidePeriod: true,
  state: true,
};

/** All that a summary is made from, as plain data without a scorecard for each series. */
export interface RunScores {
  facts: RunFacts;
  parts: readonly SeriesScores[];
}

/** The sums behind each summary. They are kept in a WeakMap so that the summary itself stays plain data. */
const PARTS = new WeakMap<BlendSummary, readonly SeriesScores[]>();

function scorecardsIn(part: SeriesScores): SeriesScorecard[] {
  return part.sums.keys.map((name, s) => ({ name, ...seriesScorecard(part, s) }));
}

/** The facts of runs on different series. Their lists of rows follow each other. */
function joinFacts(all: readonly RunFacts[]): RunFacts {
  const [first] = all;
  if (all.length === 1) return first;
  if (all.some(({ rule, loss }) => rule !== first.rule || loss !== first.loss))
    throw new InputError("Summaries can be merged only if they have the same rule and loss.");
  const total = (count: (facts: RunFacts) => number | undefined): number =>
    sum(all.map((facts) => count(facts) ?? 0));
  return {
    ...first,
    timing: [...new Set(all.map(({ timing }) => timing))].join(" "),
    exceptions: {
      awaiting: total(({ exceptions }) => exceptions.awaiting),
      empty: total(({ exceptions }) => exceptions.empty),
      late: total(({ exceptions }) => exceptions.late),
      sorted: total(({ exceptions }) => exceptions.sorted),
      guarded: all.flatMap(({ exceptions }) => exceptions.guarded),
      setAside: total(({ exceptions }) => exceptions.setAside),
      awaitingSetAside: all.flatMap(({ exceptions }) => exceptions.awaitingSetAside),
    },
    ...(first.intervals && {
      intervals: { ...first.intervals, rough: total((each) => each.intervals?.rough) },
    }),
    feedback: all.some(({ feedback }) => feedback),
    ...(all.some(({ shared }) => shared) && { shared: true }),
    ...(first.outsidePeriod !== undefined && { outsidePeriod: total((each) => each.outsidePeriod) }),
  };
}

/**
 * The summary of one run, or of several on different series that were neither pooled nor resumed. Its `series` are
 * made when they are first read, since a scorecard takes several times the memory of the sums behind it.
 */
export function buildSummary(runs: readonly RunScores[]): BlendSummary {
  const { rule, loss, ...facts } = joinFacts(runs.map((run) => run.facts));
  const parts = runs.flatMap((run) => run.parts);
  const summary: BlendSummary = { rule, loss, ...overallScores(parts), ...facts };
  PARTS.set(summary, parts);
  if (!parts[0].named) return summary;
  let series: SeriesScorecard[] | undefined;
  return Object.defineProperty(summary, "series", {
    enumerable: true,
    configurable: true,
    get: () => (series ??= parts.flatMap(scorecardsIn)),
    set(given: SeriesScorecard[]) {
      series = given;
      PARTS.delete(summary);
    },
  });
}

/** What a summary from {@link buildSummary} was made from, with its facts as they now stand. */
export function scoresBehind(summary: BlendSummary): RunScores {
  const given = (Object.keys(FACTS) as (keyof RunFacts)[]).filter((name) => summary[name] !== undefined);
  const facts = Object.fromEntries(given.map((name) => [name, summary[name]])) as RunFacts;
  return { facts, parts: PARTS.get(summary) ?? [] };
}

/** A series' mean losses, under the blend and under the plain mean. */
export interface SeriesLosses extends Pick<SeriesScorecard, "name" | "scored" | "meanLoss"> {
  mean: number | null;
}

/** Each series' mean losses, for ranking them without building their scorecards. */
export function* seriesLosses(summary: BlendSummary): Generator<SeriesLosses> {
  const parts = PARTS.get(summary);
  if (!parts?.[0].named) {
    for (const { name, scored, meanLoss, baselines } of summary.series ?? [])
      yield { name, scored, meanLoss, mean: baselines.mean };
    return;
  }
  for (const { sums } of parts) {
    for (const [s, name] of sums.keys.entries()) {
      const [blend, mean] = cellsOf(sums, s, "baselines");
      yield { name, scored: blend.count, meanLoss: meanOf(blend), mean: meanOf(mean) };
    }
  }
}

/** How many named series a summary has. */
export function seriesCount(summary: BlendSummary): number {
  const parts = PARTS.get(summary);
  return parts?.[0].named ? sum(parts.map(({ sums }) => sums.keys.length)) : (summary.series?.length ?? 0);
}
