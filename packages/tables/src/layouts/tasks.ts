import type { ForecastTable } from "@noregret/forecasters";
import { KEY_SEPARATOR } from "@noregret/forecasters/internal";
import type { Column } from "../cells/column.ts";
import { categories, type Groups, groupBy, occurrences } from "../cells/groups.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import type { ReadOptions } from "../options.ts";
import { isRemark } from "../roles/identifiers.ts";
import type { Roles } from "../roles/roles.ts";
import { NO_TIME } from "../roles/time.ts";
import { agreedOutcomes } from "./outcomes.ts";
import { areEvents, findStacked, type Keys, numberedKey, repeatedHour, stackedSeries } from "./repeats.ts";
import { requireOneSpelling } from "./spellings.ts";
import { pickTimes, requireForwards, type Timeline } from "./timeline.ts";
import { requireNoTotals } from "./totals.ts";

/** The things to forecast. Each is one row of the table, and one or more rows of the frame. */
export interface Tasks extends Groups {
  /** Groups the frame's rows by what they forecast, regardless of issue. Absent where `index` would do. */
  targets?: Groups;
  /** The columns behind `labels`. */
  labelColumns: Column[];
  /** A label that seems to tell series apart. */
  stacked?: Column;
  identity: Pick<ForecastTable, "time" | "origin" | "series" | "labels">;
}

/** What `findTasks` needs to know about the forecasts in a frame's rows. */
export interface RowContents {
  /** The keys that tell apart the rows of one task, such as the model and the quantile level. */
  within: Keys;
  outcomes?: Float64Array;
  probabilities(): boolean;
}

/** Each series' name, which is its keys joined. */
function namesOfKeys(keys: readonly { values: readonly string[] }[]): readonly string[] {
  const [{ values: first }] = keys;
  return keys.length === 1
    ? first
    : first.map((_, at) => keys.map(({ values }) => values[at]).join(KEY_SEPARATOR));
}

function withoutNaN(values: Float64Array): Float64Array {
  return values.includes(Number.NaN)
    ? values.map((value) => (Number.isNaN(value) ? Infinity : value))
    : values;
}

function eachAlone(length: number): Groups {
  const index = new Int32Array(length);
  for (let row = 0; row < length; row++) index[row] = row;
  return { index, first: index };
}

/** Whether the times of each series only rise or only fall, so that none comes twice. */
function isMonotone(values: Float64Array, series?: Groups): boolean {
  const last = new Float64Array(series?.first.length ?? 1).fill(Number.NaN);
  const signs = new Float64Array(last.length).fill(Number.NaN);
  for (let row = 0; row < values.length; row++) {
    const s = series ? series.index[row] : 0;
    const sign = Math.sign(values[row] - last[s]);
    if (sign === 0 || sign === -signs[s]) return false;
    signs[s] = sign;
    last[s] = values[row];
  }
  return true;
}

function readSeries(roles: Roles, allowBlank: boolean): Groups & NonNullable<ForecastTable["series"]> {
  const { frame } = roles;
  const columns = roles.all("series");
  const groups = groupBy(frame.length, columns);
  requireWithin(groups.first.length, LIMITS.series, "series", frame.name);
  for (const column of allowBlank ? [] : columns) {
    const row = groups.first.find((first) => column.textAt(first) === "");
    if (row !== undefined)
      throw frame.fault(row, column, "the series is missing. Fill it in, or remove the row.", {
        code: "missing-series",
        remedies: [{ setting: "addUp", value: true, when: "if a blank marks a total" }],
      });
  }
  const keys = columns.map((column) => ({
    name: column.name,
    values: Array.from(groups.first, (row) => column.textAt(row)),
  }));
  const names = namesOfKeys(keys);
  if (new Set(names).size < names.length)
    throw frame.problem('two series have one name. Remove " / " from their cells.', {
      code: "repeated-series",
    });
  return { ...groups, names, keys };
}

function joinLabels(columns: readonly Column[], again: Int32Array | undefined, first: Int32Array): string[] {
  const texts = columns.map(categories);
  return Array.from(first, (row) => {
    const cells = texts.map(({ names, index }) => names[index[row]]);
    return (again?.[row] ? [...cells, `#${again[row] + 1}`] : cells).join(" / ");
  });
}

/** Sorts a frame's rows into tasks by their series, times and labels. */
export function findTasks(
  roles: Roles,
  timeline: Timeline,
  contents: RowContents,
  options: ReadOptions,
  hub: boolean,
): Tasks {
  const { frame } = roles;
  const { time, origin } = timeline;
  const series = roles.one("series") ? readSeries(roles, hub || options.addUp === true) : undefined;
  const seriesKeys = series ? [series.index] : [];
  const labels = roles.all("label").filter((column) => !isRemark(column));
  const horizons = origin ? [] : roles.all("horizon");
  const rowEach = contents.within.length === 0;
  const plain = rowEach && (!time || isMonotone(time.values, series));
  if (!time) requireNoTotals(roles);
  if (!time && options.time !== "none" && rowEach)
    requireForwards(roles, series?.index ?? new Int32Array(frame.length));
  const mayStack =
    options.series === undefined &&
    options.time !== "none" &&
    !(plain && time) &&
    (time || rowEach) &&
    labels.length > 0;
  const stacked = mayStack
    ? findStacked(frame, labels, timeline, seriesKeys, contents.probabilities())
    : undefined;
  const targetKeys: Keys = [...seriesKeys, ...(time ? [time.values] : []), ...labels];
  const issueKeys: Keys = [...(origin ? [withoutNaN(origin.values)] : []), ...horizons];
  if (!rowEach && targetKeys.length === seriesKeys.length) {
    throw roles.ask("no column says which rows forecast the same thing: there is no time.", NO_TIME);
  }
  for (const column of time && !hub && options.series === undefined ? roles.all("series") : []) {
    const others = roles.all("series").filter((other) => other !== column);
    const keys = [...others, ...targetKeys.slice(seriesKeys.length), ...issueKeys, ...contents.within];
    requireOneSpelling(frame, column, keys, {
      setting: "series",
      value: roles.all("series").map(({ name }) => name),
    });
  }
  let again: Int32Array | undefined;
  let tasks = eachAlone(plain ? frame.length : 0);
  if (!plain) {
    tasks = groupBy(frame.length, [...targetKeys, ...issueKeys]);
    const cells = rowEach ? tasks : groupBy(frame.length, [tasks.index, ...contents.within]);
    const repeats = cells.first.length < frame.length;
    const stated = [options.series].flat()[0] === "none";
    if (
      repeats &&
      rowEach &&
      (stated ||
        (roles.all("cutoff", "issued", "horizon").length === 0 && areEvents(roles, cells, contents.outcomes)))
    ) {
      again = occurrences(cells);
      frame.note("Rows that share a time were taken as separate events, forecast together.");
    } else again = repeatedHour(frame, timeline, cells);
    const key = repeats && rowEach && !again && !options.experts?.length && numberedKey(roles, cells.index);
    if (key && options.series === undefined) throw stackedSeries(roles, key);
    if (again) targetKeys.push(again);
    if (again) tasks = groupBy(frame.length, [tasks.index, again]);
  }
  const { first } = tasks;
  const same = first.length === frame.length;
  const labelColumns = [...labels, ...horizons];
  return {
    ...tasks,
    labelColumns,
    stacked,
    ...(!plain &&
      issueKeys.length > 0 &&
      contents.outcomes && { targets: groupBy(frame.length, targetKeys) }),
    identity: {
      ...(time && { time: same ? time : pickTimes(time, first) }),
      ...(origin && { origin: same ? origin : pickTimes(origin, first) }),
      ...(series && {
        series: {
          names: series.names,
          index: same ? series.index : first.map((row) => series.index[row]),
          keys: series.keys,
        },
      }),
      ...(time && (labelColumns.length > 0 || again) && { labels: joinLabels(labelColumns, again, first) }),
    },
  };
}

/** Each task's outcome. Rows of one target must agree, and one without an origin fills in the others' blanks. */
export function taskOutcomes(roles: Roles, column: Column, values: Float64Array, tasks: Tasks): Float64Array {
  const { targets, first, identity } = tasks;
  if (targets) agreedOutcomes(roles.frame, column, values, targets);
  const outcomes =
    first.length === values.length ? values : agreedOutcomes(roles.frame, column, values, tasks);
  const origins = identity.origin?.values;
  if (!targets || !origins?.some(Number.isNaN)) return outcomes;
  const told = new Float64Array(targets.first.length).fill(Number.NaN);
  for (const [task, row] of first.entries())
    if (Number.isNaN(origins[task])) told[targets.index[row]] = outcomes[task];
  return outcomes.map((own, task) => (Number.isNaN(own) ? told[targets.index[first[task]]] : own));
}
