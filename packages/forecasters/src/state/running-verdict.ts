import { DEFAULT_LEVEL } from "../evaluate/significance/gain-test.ts";
import { addToBlocks, type LossBlocks, runningTest } from "../evaluate/significance/running.ts";
import { findBestExpert, meanLosses } from "../evaluate/significance/significance.ts";
import type { Comparison, Significance } from "../evaluate/significance/verdict.ts";
import type { Head } from "./head.ts";
import type { History } from "./history.ts";

type NamedBlocks = LossBlocks & { name: string };

/** The blend's losses beside each rival's over the life of a state, as plain data. */
export interface RunningLosses extends Record<"averages" | "experts" | "compared", NamedBlocks[]> {
  overlap: number;
}

export function runningLosses(
  { shape, overlap }: Head,
  { averages, experts, compared }: History,
): RunningLosses {
  const named = (all: LossBlocks[], names: readonly string[] = []): NamedBlocks[] =>
    all.map((blocks, k) => ({ ...blocks, name: names[k] }));
  return {
    overlap,
    averages: named(averages, ["mean", "median"]),
    experts: named(experts, shape.experts.names),
    compared: named(compared, shape.compared?.names),
  };
}

/** The losses of states of different series, as if they were one. Each rival's go into the blocks of its longest record. */
export function mergeRunning(parts: readonly RunningLosses[]): RunningLosses {
  const merged = (kind: Exclude<keyof RunningLosses, "overlap">): NamedBlocks[] => {
    const all = parts.flatMap((part) => part[kind]);
    return [...new Set(all.map(({ name }) => name))].map((name) => {
      const own: LossBlocks[] = all.filter((each) => each.name === name).sort((a, b) => b.issues - a.issues);
      return { ...own.reduce((sofar, blocks) => addToBlocks(sofar, blocks)), name };
    });
  };
  const overlap = parts.reduce((most, part) => Math.max(most, part.overlap), 0);
  return { overlap, averages: merged("averages"), experts: merged("experts"), compared: merged("compared") };
}

/** Is the gain real, over the life of a state? The answer stays valid however often it is asked for. */
export function runningSignificance({ averages, experts, compared, overlap }: RunningLosses): Significance {
  const test = (blocks: NamedBlocks, hindsight = false): Comparison => ({
    name: blocks.name,
    hindsight,
    ...runningTest(blocks, overlap),
  });
  const best = findBestExpert(experts.map(meanLosses));
  return {
    level: DEFAULT_LEVEL,
    mean: test(averages[0]),
    median: test(averages[1]),
    bestExpert: best < 0 ? null : test(experts[best], true),
    compared: compared.map((blocks) => test(blocks)),
  };
}
