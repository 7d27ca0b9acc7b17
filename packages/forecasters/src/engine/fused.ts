import {
  type BoaMemory,
  type ExponentialWeightsMemory,
  type MlPolyMemory,
  playBoa,
  playExponentialWeights,
  playMlPoly,
  type SquareLossRows,
} from "@noregret/kernels";
import type { Mixture } from "../learners/mixture.ts";
import type { Recipe } from "../learners/recipe.ts";
import { square } from "../losses/point.ts";
import type { Agenda } from "../schedule/agenda.ts";
import type { ForecastTable } from "../table/table.ts";
import { BLEND, type Forecaster } from "./forecaster.ts";
import type { AgendaPlayer } from "./player.ts";

// A round of a plain rule is so cheap that the calls around it cost more than its arithmetic. So runs of complete,
// consecutive rows are played by a loop inside WebAssembly, which gives the same result bit for bit.

/** Plays as many of the leading rows as it can, and returns their count. */
type Kernel = (rows: SquareLossRows, prior: Float64Array, memory: unknown, recipe: Recipe) => number;

const KERNELS: Record<string, Kernel | undefined> = {
  "ml-poly": (rows, prior, memory) => playMlPoly(rows, prior, memory as MlPolyMemory),
  eg(rows, prior, memory, recipe) {
    const weights = memory as ExponentialWeightsMemory;
    return weights.eta < Infinity ? playExponentialWeights(rows, prior, weights, recipe.with?.scale ?? 0) : 0;
  },
  boa: (rows, prior, memory) =>
    (memory as BoaMemory).variance.includes(0) ? 0 : playBoa(rows, prior, memory as BoaMemory),
};

const MOST_ROWS = 8192;
const FEWEST_ROWS = 64;

/** Plays rows of a series from position `i` of its agenda on, and returns how many. */
export type FusedLoop = (agenda: Agenda, i: number) => number;

/** Writes the sizes of the blocks from `i` on whose outcomes the next block knows. Returns how many there are. */
function findBlocks({ issues, axis }: Agenda, i: number, most: number, sizes: Int32Array): number {
  const { known, issued } = axis;
  let blocks = 0;
  for (let j = i, start = i; j < i + most; j++) {
    const row = issues[j];
    if (issues[j + 1] !== row + 1) break;
    if (issued[row + 1] > known[row]) {
      sizes[blocks++] = j + 1 - start;
      start = j + 1;
    } else if (issued[row + 1] !== issued[row]) break;
  }
  return blocks;
}

/** The fused loop, if the rule has a kernel and nothing but the blend is wanted for each row. */
export function fusedLoop(
  forecaster: Forecaster,
  { experts, outcomes, activity, origin, vintages }: ForecastTable,
  player: AgendaPlayer,
): FusedLoop | undefined {
  const { loss, rule } = forecaster.method;
  const kernel = KERNELS[rule.recipe.use];
  if (!kernel || loss !== square || activity || origin || vintages) return undefined;
  if (forecaster.stages.length > 1 || player.weights || player.traces) return undefined;
  const { prior, account } = forecaster;
  const { memory } = (forecaster.learner as Mixture).rule;
  const sizes = new Int32Array(MOST_ROWS);
  // Trying the kernel on rows that it cannot play wastes time, so each failure doubles the wait for the next try.
  let [offer, pause, waiting] = [FEWEST_ROWS, 0, 0];
  return (agenda, i) => {
    if (waiting-- > 0) return 0;
    player.learnBefore(agenda, i);
    if (!agenda.isSettledAt(i)) return 0;
    const first = agenda.issues[i];
    const series = player.seriesOf(first);
    const blockSizes = sizes.subarray(
      0,
      findBlocks(agenda, i, Math.min(offer, agenda.issues.length - 1 - i), sizes),
    );
    let end = first;
    for (let block = 0; block < blockSizes.length; block++) end += blockSizes[block];
    const rows = {
      forecasts: experts.values.subarray(first * prior.length, end * prior.length),
      outcomes: outcomes.subarray(first, end),
      blends: player.pipeline.blends.subarray(first, end),
      blockSizes: blockSizes.length < end - first ? blockSizes : undefined,
      linearised: account.memory.regret,
      weights: player.weightSums?.subarray(series * prior.length, (series + 1) * prior.length),
    };
    forecaster.select(BLEND, series, 0, true);
    const played = end > first ? kernel(rows, prior, memory, rule.recipe) : 0;
    account.memory.rounds += played;
    agenda.skip(played);
    if (played > 0) player.notePlayed(first, first + played - 1);
    offer = played === end - first ? Math.min(2 * offer, MOST_ROWS) : FEWEST_ROWS;
    pause = played >= FEWEST_ROWS / 4 ? 0 : Math.min(2 * pause + 1, 1024);
    waiting = pause;
    return played;
  };
}
