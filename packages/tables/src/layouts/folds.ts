import type { ForecastTable } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import { distinct } from "../cells/groups.ts";
import { isWhole } from "../cells/profile.ts";
import type { Roles } from "../roles/roles.ts";
import { isCalendarPart } from "../roles/time.ts";
import { TIMING_REMEDIES, unstatedTiming } from "../roles/timing-advice.ts";
import { isFoldName, keyOf } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";
import type { Tasks } from "./tasks.ts";

/** Matches a fold's name: a number, perhaps after a word. Calendar periods such as `W7` and `FY24` do not match. */
const NUMBERED = /^(?!(?:[wqmp]|wk|kw|fy|week|month)[\W_]?\d)(?:[a-z]+[\W_]?)?(\d+)(?:\.0)?$/i;
/** Matches names of calendar counters, such as `week_no`, `gameweek` or `wday`, but not `backtest_round`. */
const CALENDAR_NAME =
  /^(?!.*(?:cv|test|train|window)).*(?:year|quarter|month|week|wk|(?:match|[wmy])day|round|fiscal|period|season)/i;
const FOLD_CELL = /^(?:fold|slice|split|window|resample|backtest|cv)[\W_]?\d+$/i;

/** The rows of the first series, oldest first. */
function firstSeries({ first }: Tasks, { series, time }: ForecastTable): number[] {
  const rows = [...first.keys()].filter((row) => !series || series.index[row] === 0);
  return time ? rows.sort((a, b) => time.values[a] - time.values[b]) : rows;
}

/** Whether a column is named or filled like a backtest's folds, and some fold has several times. */
function namesFolds(roles: Roles, column: Column): boolean {
  const { length } = roles.frame;
  const { texts } = column;
  const isNamed = isFoldName(column) && !texts.some((text) => /^train(?:ing)?$/i.test(text));
  if (!isNamed && !(texts.length > 0 && texts.slice(0, 20).every((text) => FOLD_CELL.test(text))))
    return false;
  const keys = [...roles.all("series"), column];
  const times = roles.one("time") ? distinct(length, [...keys, ...roles.all("time")]) : length;
  // A column such as "window" with a single value is a model's parameter, unless it is called "fold".
  return times > distinct(length, keys) && (keyOf(column.name) === "fold" || distinct(length, [column]) > 1);
}

/**
 * Where each run of equal cells starts. Undefined if a value returns in a later run, if there is only one run, or
 * if the runs average under two rows.
 */
function runStarts(cells: readonly string[]): Set<number> | undefined {
  const starts = new Set([...cells.keys()].filter((at) => cells[at] !== cells[at - 1]));
  return starts.size === new Set(cells).size && starts.size > 1 && 2 * starts.size <= cells.length
    ? starts
    : undefined;
}

/** Whether an expert not in `but` changes its forecast only at `starts`, as a naive one does from fold to fold. */
function holdsStill(
  { experts, outcomes }: ForecastTable,
  rows: readonly number[],
  starts: Set<number>,
  but: Set<string>,
): boolean {
  const stride = experts.values.length / outcomes.length;
  return experts.names.some((name, slot) => {
    const at = (position: number): number =>
      experts.values[(rows[position] + slot / experts.names.length) * stride];
    const moves = (position: number): boolean => Math.abs(at(position) - at(position - 1)) > 0;
    if (but.has(name) || rows.some((_, position) => !starts.has(position) && moves(position))) return false;
    return [...starts].filter(moves).length >= 2;
  });
}

/**
 * Whether the cells count folds, rising by one or not at all: `1, 1, 2, 2`. With `again`, whether they count steps
 * ahead, rising by a fixed step or returning to the start: `24, 48, 24, 48`.
 */
function counts(cells: readonly string[], again: boolean): boolean {
  const step = again ? Math.max(1, Number(cells[1]) - Number(cells[0])) : 1;
  const values = cells.map((cell) => Number(cell) / step);
  const other = (at: number): boolean => values[at] === (again ? values[0] : values[at - 1]);
  const steps = values.filter((value, at) => at > 0 && value === values[at - 1] + 1).length;
  const fits = values.every((value, at) => at === 0 || value === values[at - 1] + 1 || other(at));
  const isFlag = values.every((value) => value <= 1);
  return (
    fits && !isFlag && values[0] <= 1 && steps > (again ? values.length / 3 : 1) && steps < values.length - 1
  );
}

/**
 * Whether three or more stretches are numbered in even steps and, but for the first and the last, are equally long:
 * `B1, B1, B2, B2, B3, B3`, or the sizes of a growing training set.
 */
function areEvenWindows(cells: readonly string[], starts: readonly number[]): boolean {
  const isEven = (values: readonly number[]): boolean =>
    values.every((value, at) => at < 2 || value - values[at - 1] === values[1] - values[0]);
  const numbers = starts.map((start) => Number(NUMBERED.exec(cells[start])?.[1]));
  const lengths = [starts[1], cells.length - starts[starts.length - 1]];
  return (
    starts.length > 2 &&
    isEven(numbers) &&
    isEven(starts.slice(1)) &&
    lengths.every((length) => length <= starts[2] - starts[1])
  );
}

/**
 * Throws if a column seems to mark the folds of a backtest, or to count the steps within them, because the timing
 * must then be stated. `doubted` are numeric columns that may not be forecasts, and are checked too.
 */
export function requireNoFolds(
  roles: Roles,
  tasks: Tasks,
  table: ForecastTable,
  doubted: readonly Column[],
): void {
  const { frame } = roles;
  // Numeric columns that were ignored, in a long table or because `experts` omits them, may also mark folds.
  const numbers = [...doubted, ...roles.leftAside()].filter((column) => isWhole(frame, column));
  const isCalendar = (column: Column): boolean => isCalendarPart(column) || CALENDAR_NAME.test(column.name);
  const unnamed = [...roles.all("label"), ...numbers].filter((column) => !isCalendar(column));
  const rows = unnamed.length > 0 ? firstSeries(tasks, table) : [];
  const cellsOf = (column: Column): string[] => rows.map((row) => column.textAt(tasks.first[row]));
  const actsAsFolds = (column: Column): boolean => {
    const cells = cellsOf(column);
    const starts = runStarts(cells);
    if (!starts) return false;
    const times = table.time && new Set(rows.map((row) => table.time?.values[row])).size;
    return (
      ((times ?? 0) >= 2 * starts.size && areEvenWindows(cells, [...starts])) ||
      (numbers.includes(column) && counts(cells, false)) ||
      holdsStill(table, rows, starts, new Set(doubted.map(({ name }) => name)))
    );
  };
  const fold =
    roles.all("label", "series").find((column) => namesFolds(roles, column)) ?? unnamed.find(actsAsFolds);
  if (fold) {
    throw unstatedTiming(frame, `${quote(fold.name)} seems to mark the folds of a backtest`, fold, [
      { setting: "block", value: fold.name, when: "if each fold was forecast at once" },
      ...TIMING_REMEDIES.filter(({ setting }) => setting !== "block"),
    ]);
  }
  const lead = unnamed.find((column) => numbers.includes(column) && counts(cellsOf(column), true));
  if (lead) throw unstatedTiming(frame, `${quote(lead.name)} seems to count steps ahead`, lead);
}
