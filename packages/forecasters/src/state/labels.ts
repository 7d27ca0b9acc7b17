import { couldRepeat } from "../schedule/calendar.ts";
import { RowStatus } from "../schedule/status.ts";
import { hasForecast } from "../table/select-rows.ts";
import { type ForecastTable, KEY_SEPARATOR, type Times } from "../table/table.ts";
import type { GivenColumns } from "./given-columns.ts";
import type { Block } from "./log/block.ts";
import type { RowFinder } from "./match.ts";
import type { StateWindow } from "./window.ts";

/** How a file's reader marks the second of two rows that share a time. */
const SECOND = "#2";

/** What it takes to match today's rows with logged ones by time and origin alone, before labels count. */
export interface Meeting {
  table: ForecastTable;
  finders: readonly RowFinder[];
  given: GivenColumns;
  blocks: readonly Block[];
}

/** Calls `visit` for each logged row that has the series, the time and the origin of one of today's. */
function forEachPair(
  { finders, blocks }: Meeting,
  isWanted: (time: number) => boolean,
  visit: (row: number, block: Block, at: number) => void,
): void {
  for (const block of blocks) {
    const [series, time, origin] = ["series", "time", "origin"].map((name) => block.numbers(name));
    for (let at = 0; at < block.count; at++) {
      const row = isWanted(time[at]) ? finders[series[at]].find(time[at], origin[at], "").row : -1;
      if (row >= 0) visit(row, block, at);
    }
  }
}

const labelAt = (block: Block, at: number): string =>
  (block.lists.get("labels")?.[at] as string | null) ?? "";

const changesForecasts = ({ table, given }: Meeting, row: number, block: Block, at: number): boolean => {
  const edit = hasForecast(table, row) ? given.editOf(row, block, at) : undefined;
  return edit !== undefined && edit.changed.length + edit.withdrawn.length > 0;
};

/**
 * Whether labels are part of a row's identity. Mostly they are notes that may be edited; but they tell events apart
 * once two share a time, in today's table or across runs.
 */
export function needsLabels(meeting: Meeting, windows: readonly StateWindow[]): boolean {
  const { labels, series, time } = meeting.table;
  if (!labels) return false;
  let isNeeded = meeting.finders.some((finder) => finder.twin() !== undefined);
  forEachPair(
    meeting,
    () => !isNeeded,
    (row, block, at) => {
      const isOver = block.numbers("status")[at] !== RowStatus.awaiting;
      const isPast =
        isOver && (time as Times).values[row] < (windows[series?.index[row] ?? 0].issues.at(-1) ?? -Infinity);
      const label = labelAt(block, at);
      isNeeded ||=
        !isPast &&
        label !== "" &&
        labels[row] !== "" &&
        labels[row] !== label &&
        changesForecasts(meeting, row, block, at);
    },
  );
  return isNeeded;
}

/**
 * Today's labels with the second of an hour that comes twice marked as such, if there is one. Without offsets, the hour
 * at which clocks go back has the time of the hour before it. One file that has both tells them apart by their order.
 * Across runs, a row is the second if it has other forecasts than the first, once that has its outcome.
 */
export function withRepeatedHour(meeting: Meeting): readonly string[] | undefined {
  const { table } = meeting;
  const { scale, values, local } = table.time as Times;
  if (scale !== "calendar" || local || !values.some(couldRepeat)) return undefined;
  const pairs = new Map<number, [Block, number][]>();
  forEachPair(meeting, couldRepeat, (row, block, at) =>
    pairs.set(row, [...(pairs.get(row) ?? []), [block, at]]),
  );
  const isMarked = (label = ""): boolean => label.endsWith(SECOND);
  const givenTwice = new Set(Array.from(values.filter((_, row) => isMarked(table.labels?.[row]))));
  const seconds = [...pairs].flatMap(([row, logged]) => {
    const [first, second] = [false, true].map((wanted) =>
      logged.find((each) => isMarked(labelAt(...each)) === wanted),
    );
    if (!first || givenTwice.has(values[row])) return [];
    const outcome = first[0].numbers("outcomes")[first[1]];
    const isOver = !Number.isNaN(outcome);
    if (changesForecasts(meeting, row, ...first)) return second || isOver ? row : [];
    // Where the forecasts fit both rows, or there are none, only the outcome can tell.
    return second && isOver && outcome !== table.outcomes[row] && !changesForecasts(meeting, row, ...second)
      ? row
      : [];
  });
  if (seconds.length === 0) return undefined;
  const labels = table.labels?.slice() ?? Array.from(values, () => "");
  for (const row of seconds) labels[row] = labels[row] ? labels[row] + KEY_SEPARATOR + SECOND : SECOND;
  return labels;
}
