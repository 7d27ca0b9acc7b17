import { type Cell, type Line, type Name, type ScoreLayout, tableOf } from "../../../evaluate/score-table.ts";
import type { LossBlocks } from "../../../evaluate/significance/running.ts";
import { BASELINES } from "../../../evaluate/totals.ts";
import { type Packed, unpack } from "../../../memory/packed.ts";
import { type History, latestPeriods } from "../../history.ts";
import type { Version2 } from "./schema.ts";

/**
 * A line was saved as its counts of rows, then five lists of counts with their sums, and then its regrets. Its cells
 * get the names of a `layout`, which may have more experts and compared columns, at the end.
 */
export function unpackLine(packed: Packed, layout: ScoreLayout): Line {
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

function unpackBlocks(packed: Packed): LossBlocks {
  const [size, issues, latest, rounds, count, ...sums] = unpack(packed);
  const [times, blend, rival] = [0, 1, 2].map((i) => sums.slice(i * count, (i + 1) * count));
  return { size, issues, latest: Number.isNaN(latest) ? null : latest, rounds, times, blend, rival };
}

function unpackCoverage(packed: Packed): Cell<number>[] {
  const numbers = unpack(packed);
  return Array.from({ length: numbers.length / 3 }, (_, i) => {
    const [name, count, sum] = numbers.subarray(3 * i);
    return { name, count, sum, reference: Number.NaN };
  });
}

export function decodeHistory(saved: Version2["history"], layout: ScoreLayout): History {
  const periods = Array.from(unpack(saved.starts), (start, i) =>
    tableOf(start, {
      ...unpackLine(saved.periods[i], layout),
      coverage: unpackCoverage(saved.covered[i + 1]),
    }),
  );
  const [, unrecorded] = unpack(saved.numbers);
  return {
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
