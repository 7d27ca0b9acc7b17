import { type Cell, type Line, type ScoreTable, tableOf } from "../../../evaluate/score-table.ts";
import { BASELINES } from "../../../evaluate/totals.ts";
import { type History, latestPeriods, noHistory, periodStart } from "../../history.ts";
import { numberOf, type Stream, type Version1 } from "./schema.ts";

type SavedTotals = Version1["series"][number]["totals"];
type Saved = SavedTotals["blend"];

/** A line is saved by position, so a cell needs a name only if it is to be merged first. */
function cell<Named extends string | number>(
  name: Named,
  count: Saved,
  sum: Saved,
  reference: Saved = 0,
): Cell<Named> {
  return { name, count: numberOf(count), sum: numberOf(sum), reference: numberOf(reference) };
}

/** The totals of a series, less the `pending` rows that it has seen, which are counted where they are held. */
export function totalsOf(totals: SavedTotals, pending: number): Line {
  const { rounds, gaps, scored, blend, mean, median } = totals;
  const rivals = (triples: Saved[]): Cell<string>[] =>
    Array.from({ length: triples.length / 3 }, (_, k) =>
      cell("", triples[3 * k], triples[3 * k + 1], triples[3 * k + 2]),
    );
  return {
    rows: [cell("rows", rounds - pending, gaps)],
    baselines: [blend, mean, median].map((sum, k) => cell(BASELINES[k], scored, sum)),
    experts: rivals(totals.experts),
    compared: rivals(totals.compared),
    blendCoverage: totals.covered.map((sum) => cell(0, scored, sum)),
    regrets: totals.linearised.map((sum) => cell("", scored, sum)),
  };
}

/** The UTC offset of a stream's dates. Format 1 kept it only for pending rows, so it is read from the first. */
export function offsetOf({ pending }: Stream): number {
  return pending.length > 0 ? pending[0].local - pending[0].time : 0;
}

/** Format 1 kept the recent losses of the blend and the mean, and of no one else. */
export function historyOf({ settings, experts, series, streams }: Version1): History {
  const periods = streams.flatMap((stream) =>
    stream.recent.flatMap(({ time, loss, meanLoss }): ScoreTable<number>[] => {
      if (loss === null) return [];
      const baselines = [cell("blend", 1, loss), cell("mean", 1, meanLoss), cell("median", 0, 0)];
      const line = { rows: [cell("rows", 1, 0)], baselines, experts: [], compared: [] };
      return [tableOf(periodStart(time + offsetOf(stream), settings.scale), line)];
    }),
  );
  const latest = streams.reduce(
    (most, { issues }) => Math.max(most, ...issues.slice(-1).map(numberOf)),
    -Infinity,
  );
  return {
    ...noHistory(),
    periods: latestPeriods(periods),
    lastIssue: experts.map(() => latest),
    unrecorded: series.reduce((total, { totals }) => total + totals.scored, 0),
  };
}
