import { type BlendResult, type ForecastTable, RowStatus } from "@noregret/forecasters";
import {
  anomaliesIn,
  columnsOf,
  onOwnClock,
  placeIn,
  quantilesOfRow,
  rowsWith,
} from "@noregret/forecasters/internal";
import type { NamedRows } from "./blend-report.ts";
import { spellAge, spellTime } from "./spell-time.ts";

/** How to spell rows and times as the user wrote them. A `Dataset` of `@noregret/tables` fits. */
export interface Spelling {
  describe(row: number): string;
  formatTime(time: number): string;
}

const MOST_NAMED = 100;
/** The hours of the longest day. A summary shows an issue of up to so many rows whole. */
const WHOLE_ISSUE = 25;

function defaultSpelling(table: ForecastTable): Spelling {
  const { series, time, labels } = table;
  return {
    describe: (row) =>
      [
        series?.names[series.index[row]],
        time ? spellTime(table.time?.scale, (time.local ?? time.values)[row]) : `row ${row + 1}`,
        labels?.[row],
      ]
        .filter(Boolean)
        .join(", "),
    formatTime: (value) => spellTime(time?.scale, time ? onOwnClock(time, value) : value),
  };
}

/**
 * The awaiting rows in the order in which someone needs them: the future before gaps in the record, and of the
 * future, the newest origin first.
 */
function inOrderOfNeed(table: ForecastTable, result: BlendResult, waiting: number[]): number[] {
  const { status, issued, summary } = result;
  const timeOf = (row: number): number => table.time?.values[row] ?? row;
  let lastOutcome = summary.state?.lastOutcomeTime ?? -Infinity;
  for (let row = 0; waiting.length > 1 && row < status.length; row++)
    if (status[row] === RowStatus.scored || status[row] === RowStatus.unscored)
      lastOutcome = Math.max(lastOutcome, timeOf(row));
  const overdue = new Set(summary.state?.overdueRows);
  // Under a delay, today's blends were issued yesterday. If not all can be shown, tomorrow's come first.
  const isEarlier = (row: number): boolean =>
    !table.origin && waiting.length > WHOLE_ISSUE && issued[row] <= lastOutcome;
  const rank = (row: number): number =>
    overdue.has(row) ? 3 : timeOf(row) <= lastOutcome ? 2 : Number(isEarlier(row));
  return waiting.sort((a, b) => {
    if (rank(a) !== rank(b)) return rank(a) - rank(b);
    if (rank(a) > 1) return timeOf(b) - timeOf(a) || a - b;
    return (table.origin ? issued[b] - issued[a] : 0) || timeOf(a) - timeOf(b) || a - b;
  });
}

/**
 * Picks the rows that a summary names. Of those awaiting an outcome, the latest issue comes first, in time order.
 * `only` keeps them to the series of that name.
 */
export function nameRows(
  table: ForecastTable,
  result: BlendResult,
  spelling: Spelling = defaultSpelling(table),
  only?: string,
): NamedRows {
  const { exceptions, state } = result.summary;
  const isWanted = (row: number): boolean =>
    only === undefined || table.series?.names[table.series.index[row]] === only;
  const waiting = rowsWith(result.status, RowStatus.awaiting).filter(isWanted);
  const [first] = inOrderOfNeed(table, result, waiting);
  const due = waiting.filter((row) => result.issued[row] === result.issued[first]);
  const absent = columnsOf(table.experts, result.loss.width, table.activity).filter(
    (expert) => due.length > 0 && due.every((row) => placeIn(expert, row) < 0),
  );
  // A run that goes on from a state may be given only today's rows, so the state looks for these in its log.
  const { suspect = [], biased = [] } = state?.resumed ? {} : anomaliesIn(table, result.issued, result.loss);
  const describe = (some: readonly { row: number }[] = []): string[] =>
    some.slice(0, MOST_NAMED).map(({ row }) => spelling.describe(row));
  const overdue = new Set(state?.overdueRows);
  const changes = state?.repeats ?? state;
  const rows: NamedRows = {
    target: table.target,
    awaiting: waiting.slice(0, MOST_NAMED).map((row) => ({
      label: spelling.describe(row),
      forecast: result.forecasts.vector(row) ?? [],
      ...quantilesOfRow(result, row),
      ...(overdue.has(row) && { overdue: true }),
    })),
    setAside: describe(exceptions.awaitingSetAside),
    revised: describe(changes?.revisions),
    ...(due.length <= WHOLE_ISSUE && { due: due.length }),
    absent: absent.map(({ name }) => name),
    suspect: suspect
      .filter(({ row }) => isWanted(row))
      .slice(0, MOST_NAMED)
      .map(({ row, ...found }) => ({ ...found, label: spelling.describe(row) })),
    biased,
    ...(state && { reblended: describe(changes?.reblends) }),
  };
  if (state && state.lastOutcomeTime !== null) {
    const span = (state.lastForecastTime ?? state.lastOutcomeTime) - state.lastOutcomeTime;
    rows.lastOutcome = { time: spelling.formatTime(state.lastOutcomeTime) };
    if (span > 0) rows.lastOutcome.age = spellAge(state.scale, span);
  }
  return rows;
}
