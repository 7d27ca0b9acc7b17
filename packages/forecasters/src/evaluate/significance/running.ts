import { DEFAULT_LEVEL, decide, untested } from "./gain-test.ts";
import { ratioOverTime } from "./over-time.ts";
import { lastUpTo, type TimedLosses } from "./paired-losses.ts";
import type { Law } from "./student.ts";
import type { GainTest } from "./verdict.ts";

/**
 * The whole history of the blend against one rival, in under 400 numbers: their losses summed in blocks of `size`
 * issue times. `times` holds the first time of each block. The last block may not be full yet.
 */
export interface LossBlocks extends TimedLosses {
  size: number;
  issues: number;
  /** The newest issue time. */
  latest: number | null;
}

const MOST_BLOCKS = 128;
/** The running interval is narrowest, for its length of record, at some tens of times this many issues. */
const PRIOR_ISSUES = 10;

export function noBlocks(): LossBlocks {
  return { size: 1, issues: 0, latest: null, rounds: 0, times: [], blend: [], rival: [] };
}

function mergeNeighbours(blocks: LossBlocks): void {
  const pairs = (sums: number[]): number[] => sums.flatMap((sum, i) => (i % 2 ? [] : sum + sums[i + 1]));
  blocks.size *= 2;
  blocks.times = blocks.times.filter((_, i) => i % 2 === 0);
  blocks.blend = pairs(blocks.blend);
  blocks.rival = pairs(blocks.rival);
}

/**
 * The blocks with further losses in them. An outcome that comes late joins the block of its issue time, and so does
 * a correction, given as the change in each loss with no `rounds`. The given blocks are left as they were.
 */
export function addToBlocks(before: LossBlocks, { times, blend, rival, rounds }: TimedLosses): LossBlocks {
  const blocks = {
    ...before,
    rounds: before.rounds + rounds,
    times: [...before.times],
    blend: [...before.blend],
    rival: [...before.rival],
  };
  for (const [i, time] of times.entries()) {
    if (blocks.latest === null || time > blocks.latest) {
      if (blocks.issues++ % blocks.size === 0) {
        blocks.times.push(time);
        blocks.blend.push(0);
        blocks.rival.push(0);
      }
      blocks.latest = time;
    }
    const block = lastUpTo(blocks.times, time);
    blocks.blend[block] += blend[i];
    blocks.rival[block] += rival[i];
    if (blocks.issues === MOST_BLOCKS * blocks.size) mergeNeighbours(blocks);
  }
  return blocks;
}

/** Replaces Student's law by the boundary of a mixture of t-tests, which stays valid under repeated looks. */
function everyLook(issues: number, freedom: number): Law {
  const share = PRIOR_ISSUES / (issues + PRIOR_ISSUES);
  const power = (freedom + 1) / 2;
  return {
    tail: (t) =>
      Math.min(1, (2 / Math.sqrt(share)) * ((freedom + share * t * t) / (freedom + t * t)) ** power),
    critical(level) {
      const k = (((1 - level) / 2) * Math.sqrt(share)) ** (-1 / power);
      return k * share < 1 ? Math.sqrt((freedom * (k - 1)) / (1 - k * share)) : Infinity;
    },
  };
}

/**
 * A verdict on the whole history that allows for being looked at after every issue. It needs at least 45 of them.
 * Its error rate is measured, and not proved.
 */
export function runningTest(blocks: LossBlocks, overlap: number, level: number = DEFAULT_LEVEL): GainTest {
  const { issues } = blocks;
  const silent = untested(blocks, issues);
  if (silent.reason !== "too-few-issues") return silent;
  const ratio = ratioOverTime(blocks, { issues, overlap, level }, (freedom) => everyLook(issues, freedom));
  return decide(blocks, issues, ratio, "running") ?? silent;
}
