import { type Cell, type Layout, type Line, lineOf, type Name, tableOf } from "../evaluate/score-table.ts";
import { type LossBlocks, MOST_BLOCKS } from "../evaluate/significance/running.ts";
import { BASELINES } from "../evaluate/totals.ts";
import { type Packed, pack, unpack } from "../memory/packed.ts";
import { type History, latestPeriods } from "./history.ts";
import type { SavedHistory } from "./schema.ts";

/** A line as its counts of rows, then five lists of counts with their sums, and then its regrets. Cells go by position. */
export function packLine(line: Line): Packed {
  const { rows, baselines, experts, compared, belowBlend, blendCoverage, weights = [], regrets = [] } = line;
  const plain = (cells: Cell[]): number[] => [
    cells.length,
    ...cells.flatMap(({ count, sum }) => [count, sum]),
  ];
  const paired = (cells: Cell[]): number[] => [
    2 * cells.length,
    ...cells.flatMap(({ count, sum, reference }) => [count, sum, count, reference]),
  ];
  return pack([
    rows[0].count,
    Math.sign(rows[0].sum),
    ...plain(baselines),
    ...paired(experts),
    ...paired(compared),
    ...plain(belowBlend ?? blendCoverage ?? []),
    ...plain(weights),
    ...regrets.map(({ sum }) => sum),
  ]);
}

/** A line under the names of today's `layout`, which may have more experts and compared columns, at the end. */
export function unpackLine(packed: Packed, layout: Layout): Line {
  const numbers = unpack(packed);
  let at = 2;
  function next<Named extends Name>(names: readonly Named[] = [], isPaired = false): Cell<Named>[] {
    const [first, size] = [at + 1, isPaired ? 4 : 2];
    at = first + 2 * numbers[at];
    return Array.from({ length: (at - first) / size }, (_, k) => {
      const start = first + k * size;
      const reference = isPaired ? numbers[start + 3] : 0;
      return { name: names[k], count: numbers[start], sum: numbers[start + 1], reference };
    });
  }
  return {
    rows: [{ name: "rows", count: numbers[0], sum: numbers[1], reference: 0 }],
    baselines: next(BASELINES),
    experts: next(layout.experts, true),
    compared: next(layout.compared, true),
    [layout.belowBlend ? "belowBlend" : "blendCoverage"]: next(layout.belowBlend ?? layout.blendCoverage),
    weights: next(layout.weights),
    regrets: Array.from(numbers.subarray(at), (sum, k) => ({
      name: layout.experts?.[k] ?? "",
      count: 0,
      sum,
      reference: 0,
    })),
  };
}

const COUNTERS = 5;

/** There is room for all the blocks from the start, so that a state keeps its size. */
function packBlocks({ size, issues, latest, rounds, times, blend, rival }: LossBlocks): Packed {
  const numbers = new Float64Array(COUNTERS + 3 * MOST_BLOCKS);
  numbers.set([size, issues, latest ?? Number.NaN, rounds, times.length, ...times, ...blend, ...rival]);
  return pack(numbers);
}

function unpackBlocks(packed: Packed): LossBlocks {
  const [size, issues, latest, rounds, count, ...sums] = unpack(packed);
  const [times, blend, rival] = [0, 1, 2].map((i) => sums.slice(i * count, (i + 1) * count));
  return { size, issues, latest: Number.isNaN(latest) ? null : latest, rounds, times, blend, rival };
}

/** The intervals go by their levels, since those may change between runs. */
function packCoverage({ coverage = [] }: Line): Packed {
  return pack(coverage.flatMap(({ name, count, sum }) => [name, count, sum]));
}

function unpackCoverage(packed: Packed): Cell<number>[] {
  const numbers = unpack(packed);
  return Array.from({ length: numbers.length / 3 }, (_, i) => {
    const [name, count, sum] = numbers.subarray(3 * i);
    return { name, count, sum, reference: Number.NaN };
  });
}

export function encodeHistory(history: History): SavedHistory {
  const { overlap, unrecorded, lastIssue, lastTime, periods, averages, experts, compared } = history;
  const lines = periods.keys.map((_, i) => lineOf(periods, i));
  return {
    numbers: pack([overlap, unrecorded ?? Number.NaN]),
    lastIssue: pack(lastIssue),
    lastTime: pack(lastTime),
    starts: pack(periods.keys),
    periods: lines.map(packLine),
    covered: [lineOf(history.covered, 0), ...lines].map(packCoverage),
    averages: averages.map(packBlocks),
    experts: experts.map(packBlocks),
    compared: compared.map(packBlocks),
  };
}

export function decodeHistory(saved: SavedHistory, layout: Layout): History {
  const periods = Array.from(unpack(saved.starts), (start, i) =>
    tableOf(start, {
      ...unpackLine(saved.periods[i], layout),
      coverage: unpackCoverage(saved.covered[i + 1]),
    }),
  );
  const [overlap, unrecorded] = unpack(saved.numbers);
  return {
    overlap,
    unrecorded: Number.isNaN(unrecorded) ? undefined : unrecorded,
    lastIssue: Array.from(unpack(saved.lastIssue)),
    lastTime: Array.from(unpack(saved.lastTime)),
    periods: latestPeriods(periods),
    covered: tableOf(0, { coverage: unpackCoverage(saved.covered[0]) }),
    averages: saved.averages.map(unpackBlocks),
    experts: saved.experts.map(unpackBlocks),
    compared: saved.compared.map(unpackBlocks),
  };
}
