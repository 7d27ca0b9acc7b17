import { requireFraction, sum } from "@noregret/core";
import type { ForecastTable } from "../../table/table.ts";
import { type BlendResult, scoredIn } from "../result.ts";
import type { RivalScore } from "../summary.ts";
import { DEFAULT_LEVEL, testGain } from "./gain-test.ts";
import { mergePairs, type PairedLosses, pairWith, type TimedLosses } from "./paired-losses.ts";
import type { Comparison, Significance } from "./verdict.ts";

/** The blend's losses beside each rival's, as plain data that can be merged across tables with different series. */
export interface RivalLosses {
  overlap: number;
  mean: PairedLosses;
  median: PairedLosses;
  experts: PairedLosses[];
  compared: PairedLosses[];
}

/**
 * The position of the expert who did best, or -1. Where forecasts are missing, each is measured against the
 * blend on its own rounds, so that skipping hard rounds earns nothing; and it needs half the rounds of the
 * most diligent, so that one lucky forecast does not win.
 */
export function findBestExpert(experts: readonly Omit<RivalScore, "name">[]): number {
  const most = experts.reduce((rounds, expert) => Math.max(rounds, expert.rounds), 1);
  const eligible = experts.filter((expert) => 2 * expert.rounds >= most);
  const bases = eligible.map(({ blendMeanLoss }) => blendMeanLoss ?? 0);
  const byRatio = bases.every((base) => base > 0 && base < Infinity);
  const scores = eligible.map(({ meanLoss }, k) => (meanLoss ?? 0) / (byRatio ? bases[k] : 1));
  return experts.indexOf(eligible[scores.reduce((best, score, k) => (score < scores[best] ? k : best), 0)]);
}

export function meanLosses({ rounds, blend, rival }: TimedLosses): Omit<RivalScore, "name"> {
  return { rounds, meanLoss: sum(rival) / rounds, blendMeanLoss: sum(blend) / rounds };
}

/** The losses of a run, with only one of the experts if its position is given. */
export function rivalLosses(given: ForecastTable, result: BlendResult, expert?: number): RivalLosses {
  const { table, rivals, rows } = scoredIn(given, result);
  const { loss, issued, overlap } = result;
  const pair = pairWith(rivals.blend, { table, loss, issued, rows });
  return {
    overlap,
    mean: pair(rivals.mean),
    median: pair(rivals.median),
    experts: rivals.experts.filter((_, k) => k === (expert ?? k)).map(pair),
    compared: rivals.compared.map(pair),
  };
}

/** The losses of several tables as if they were one. Rivals are matched by name. */
export function mergeRivalLosses(parts: readonly RivalLosses[]): RivalLosses {
  const merged = (kind: Exclude<keyof RivalLosses, "overlap">, name: string): PairedLosses => {
    const pairs = parts.flatMap((part) => part[kind]).filter((pair) => pair.name === name);
    return mergePairs(name, pairs);
  };
  const byName = (kind: "experts" | "compared"): PairedLosses[] =>
    [...new Set(parts.flatMap((part) => part[kind].map(({ name }) => name)))].map((name) =>
      merged(kind, name),
    );
  return {
    overlap: parts.reduce((most, part) => Math.max(most, part.overlap), 0),
    mean: merged("mean", "mean"),
    median: merged("median", "median"),
    experts: byName("experts"),
    compared: byName("compared"),
  };
}

/** {@link significance} from losses, such as those merged from several tables. */
export function testRivals(losses: RivalLosses, level: number = DEFAULT_LEVEL): Significance {
  const compare = (pair: PairedLosses, hindsight = false): Comparison => ({
    name: pair.name,
    hindsight,
    ...testGain(pair, losses.overlap, level),
  });
  const best = findBestExpert(losses.experts.map(meanLosses));
  return {
    level,
    mean: compare(losses.mean),
    median: compare(losses.median),
    bestExpert: best < 0 ? null : compare(losses.experts[best], true),
    compared: losses.compared.map((pair) => compare(pair)),
  };
}

/**
 * Is the gain real? Tests the blend against the plain mean, the median, the best expert and each compared column.
 * A verdict is about the period scored, and never contradicts the scores of that period.
 *
 * @example
 * significance(table, blend(table)).mean.verdict; // such as "better", "worse" or "undecided"
 */
export function significance(
  table: ForecastTable,
  result: BlendResult,
  level: number = DEFAULT_LEVEL,
): Significance {
  requireFraction(level, "level");
  const { state, experts } = result.summary;
  // After a resume, the summary has scored the experts on more rows than are tested here.
  const best = state?.resumed ? undefined : findBestExpert(experts);
  return testRivals(rivalLosses(table, result, best), level);
}
