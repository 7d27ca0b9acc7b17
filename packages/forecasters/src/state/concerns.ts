import { anomaliesIn } from "../evaluate/anomalies/index.ts";
import type { Concerns, LoggedRow, TrackRecord } from "../evaluate/summary.ts";
import type { Loss } from "../losses/loss.ts";
import { inOrder } from "../schedule/order.ts";
import { RowStatus } from "../schedule/status.ts";
import { onOwnClock } from "../table/own-clock.ts";
import type { ForecastTable, Times } from "../table/table.ts";
import type { Head } from "./head.ts";
import type { Log } from "./log/log.ts";
import { positions, type Selection } from "./log/selection.ts";
import { cellsIn } from "./new-rows.ts";

/** A concern lapses once so many later periods have a score. */
const LATELY = 14;
/** A large panel looks back over fewer periods, so that a morning reads little of its log. */
const [MOST_ROWS, FEWEST_PERIODS] = [250_000, 7];
const MOST_NAMED = 100;

type Recent = Pick<TrackRecord, "periods" | "stopped" | "lastOutcomeTime">;

type RecentRows = { rows: Selection; table: ForecastTable };

/** The scored rows of the latest periods, from the last issue that forecast each time. */
export function recentRows(
  log: Log,
  { overlap, shape }: Head,
  { periods, lastOutcomeTime }: Recent,
): RecentRows {
  const rowsInPeriod = (periods.at(-1)?.rounds ?? 0) / (overlap + 1);
  const count = Math.max(FEWEST_PERIODS, Math.floor(MOST_ROWS / rowsInPeriod));
  const [since, until] = [periods.slice(-count)[0]?.start ?? Infinity, lastOutcomeTime ?? -Infinity];
  const lastOrigin = new Map<number, number>();
  const isOutdated = (time: number, origin: number): boolean => origin < (lastOrigin.get(time) ?? -Infinity);
  const note = (time: number, origin: number): void => {
    if (origin < time && !isOutdated(time, origin)) lastOrigin.set(time, origin);
  };
  for (const block of log.unread())
    if (block.firstTime === block.lastTime && block.lastLearned < Infinity)
      note(block.firstTime, block.firstOrigin);
  const rows = log.rows(
    ({ firstTime, lastTime, lastOrigin: origin }) =>
      lastTime >= since && firstTime <= until && !(firstTime === lastTime && isOutdated(firstTime, origin)),
  );
  const [time, origin, status] = ["time", "origin", "status"].map((name) => rows.numbers(name));
  const scored = positions(rows.length, (row) => status[row] === RowStatus.scored && time[row] >= since);
  for (const row of scored) note(time[row], origin[row]);
  const latest = rows.pick(scored.filter((row) => !isOutdated(time[row], origin[row]))).bySeries();
  return { rows: latest, table: latest.table(shape) };
}

function named(rows: Selection, { shape, headings }: Head): LoggedRow[] {
  const { series, time } = rows.table(shape);
  const { values, local = values } = time as Times;
  const cellsOf = cellsIn(rows, headings);
  return Array.from(local, (written, row) => ({
    series: series?.names[series.index[row]] ?? "",
    time: written,
    cells: cellsOf(row),
  }));
}

/** Finds the recent problems in a log. `overdue` holds its rows whose outcome should have come. */
export function concernsIn(
  { rows, table }: RecentRows,
  head: Head,
  record: Recent,
  overdue: Selection,
  loss: Loss,
): Concerns {
  const lately = record.periods.at(-LATELY)?.start ?? -Infinity;
  const times = table.time as Times;
  const { suspect, biased } = anomaliesIn(table, rows.numbers("issued"), loss);
  const fresh = suspect.filter(({ row }) => times.values[row] >= lately).slice(0, MOST_NAMED);
  const names = named(rows.pick(Int32Array.from(fresh, ({ row }) => row)), head);
  const waiting = overdue.bySeries();
  const due = waiting.numbers("time");
  const late = inOrder(
    positions(due.length, (row) => due[row] >= lately),
    due,
  );
  const last = record.lastOutcomeTime ?? 0;
  return {
    overdue: late.length,
    overdueRows: named(waiting.pick(late.subarray(0, MOST_NAMED)), head),
    stopped: record.stopped.flatMap(({ name, lastForecastTime: time }) =>
      time !== null && time >= lately ? { name, time: onOwnClock(times, time) } : [],
    ),
    suspect: fresh.map(({ row: _, ...found }, i) => ({ ...found, ...names[i] })),
    biased,
    clockOffset: onOwnClock(times, last) - last,
  };
}
