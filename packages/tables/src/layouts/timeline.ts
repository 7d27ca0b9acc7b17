import type { ForecastTable, Times } from "@noregret/forecasters";
import { addMonths, DAY, type TimeUnit } from "../cells/calendar.ts";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { readNumbers } from "../cells/numbers.ts";
import { isWhole } from "../cells/profile.ts";
import { ROWS_IN_ORDER } from "../cells/time-parts.ts";
import { readTimes } from "../cells/times.ts";
import type { Block } from "../conventions.ts";
import type { ReadOptions } from "../options.ts";
import type { Roles } from "../roles/roles.ts";
import { blockColumn, findHorizon, isOneBlock } from "../roles/time.ts";
import { readTimeColumns } from "../roles/time-parts.ts";
import { detectTool } from "../roles/tools.ts";
import { CYCLES, mentions, timePart } from "../roles/vocabulary.ts";
import { quote } from "../words.ts";
import { positions, readBlocks } from "./blocks.ts";
import { blankOrigins, readOrigins } from "./undated.ts";

/** When each row of a frame is for, and when it was forecast. An origin is NaN where the frame gives none. */
export type Timeline = Pick<ForecastTable, "time" | "origin"> & { blocks?: Block[] };

export function pickTimes<T extends Times>(times: T, rows: Int32Array): T {
  const pick = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[row]);
  return { ...times, values: pick(times.values), ...(times.local && { local: pick(times.local) }) };
}

function fromHorizon(
  frame: Frame,
  origin: Times,
  horizon: Column,
  unitOf: (row: number) => TimeUnit | undefined,
): Times {
  const values = readNumbers(frame, horizon).map((steps, row) => {
    if (!Number.isInteger(steps) || Math.abs(steps) > 10_000) {
      throw frame.fault(row, horizon, "the horizon must be a whole number of steps.", {
        code: "bad-horizon",
      });
    }
    const start = origin.values[row];
    if (origin.scale === "index") return start + steps;
    if (origin.months) return addMonths(start, steps * origin.months);
    const unit = unitOf(row);
    if (!unit) {
      const problem = "nothing says whether this counts days, weeks or months.";
      throw frame.fault(row, horizon, `${problem} Add a column with the date that is forecast.`, {
        code: "unknown-horizon-unit",
      });
    }
    frame.note(`The date forecast is the date of issue plus the horizon in ${unit}s.`);
    return unit === "month" ? addMonths(start, steps) : start + steps * (unit === "week" ? 7 : 1) * DAY;
  });
  return { scale: origin.scale, values, ...(origin.months && { months: origin.months }) };
}

/** Throws if the time column is a cyclic count, such as a month or an hour, that wraps and so cannot order rows. */
function requireNoWrap(frame: Frame, column: Column, { values }: Times): void {
  const cycle = CYCLES.get(timePart(column) ?? "");
  if (!cycle || values.some((value) => value > cycle)) return;
  const falls = [...values.keys()].filter((row) => values[row] < values[row - 1]);
  const rises = values.filter((value, row) => value > values[row - 1]).length;
  if (falls.length === 0 || 2 * falls.length >= rises) return;
  // In file order, an hour would learn from the hour before, and rows of one time from each other. Both may leak.
  const wouldLeak =
    ["hour", "minute"].includes(timePart(column) ?? "") || rises + falls.length < values.length - 1;
  throw frame.fault(
    falls[0],
    column,
    "the count starts again, so it cannot put the rows in order. Add a column of dates.",
    {
      code: "time-wraps",
      remedies: [
        ...(wouldLeak ? [] : [ROWS_IN_ORDER]),
        { setting: "series", when: "if there are several series" },
      ],
    },
  );
}

/** Throws if rows that are taken in file order go back in time, going by their labels for year, month and day. */
export function requireForwards(roles: Roles, series: Int32Array): void {
  const { frame } = roles;
  const parts = [...CYCLES.keys()].flatMap((key) =>
    roles.all("label").filter((column) => timePart(column) === key && isWhole(frame, column)),
  );
  if (parts.length === 0 || timePart(parts[0]) !== "year") return;
  const values = parts.map((column) => readNumbers(frame, column));
  const last = new Map<number, number>();
  for (let row = 0; row < frame.length; row++) {
    const before = last.get(series[row]) ?? row;
    const differing = values.find((part) => part[row] !== part[before]);
    if (differing && differing[row] < differing[before]) {
      const problem = "the rows go back in time here, and no single column holds the date.";
      throw frame.fault(row, undefined, `${problem} Sort them oldest first.`, { code: "rows-out-of-order" });
    }
    last.set(series[row], row);
  }
}

/** Reads the time and origin columns. With no time column, the time is the origin plus the horizon. */
function readColumns(
  roles: Roles,
  options: ReadOptions,
  unitOf: (row: number) => TimeUnit | undefined,
): Timeline {
  const { frame } = roles;
  const [timeColumn] = roles.all("time");
  const originColumn = roles.one("cutoff") ?? roles.one("issued");
  const time = readTimeColumns(frame, roles.all("time"));
  if (time && mentions(timeColumn, ["end", "ending"])) time.endsPeriod = true;
  if (time && options.time === undefined && !roles.one("series") && !roles.one("model"))
    requireNoWrap(frame, timeColumn, time);
  if (!originColumn) return time ? { time } : {};
  const kind = roles.roleOf(originColumn) === "cutoff" ? "cutoff" : "issued";
  if (!time) {
    const origin = { ...readTimes(frame, originColumn), kind } as const;
    return { origin, time: fromHorizon(frame, origin, findHorizon(roles) as Column, unitOf) };
  }
  const origin = readOrigins(frame, originColumn, timeColumn);
  if (origin && time.scale !== origin.scale) {
    const problem = `${quote(timeColumn.name)} and ${quote(originColumn.name)} must both hold dates, or both numbers.`;
    throw frame.problem(problem, { code: "mixed-time-scales" });
  }
  return { time, origin: origin ? { ...origin, kind } : blankOrigins(time, options.earlier?.lead?.kind) };
}

/** Reads each row's time and origin. Some tools forecast a whole table at once, which is then the default timing. */
export function readTimeline(
  roles: Roles,
  options: ReadOptions,
  unitOf: (row: number) => TimeUnit | undefined,
): Timeline {
  const timeline = readColumns(roles, options, unitOf);
  const block = blockColumn(roles, options);
  if (block) return readBlocks(roles, block, timeline, options);
  const { earlier, knownExperts = [] } = options;
  const isStated = isOneBlock(roles.frame, options);
  const isAssumed =
    detectTool(roles.frame)?.oneOrigin &&
    (options.block ?? options.delay) === undefined &&
    knownExperts.length === 0;
  const time = timeline.time ?? (isStated ? positions(roles, options) : undefined);
  return time && !timeline.origin && (earlier?.lead || isStated || isAssumed)
    ? { time, origin: blankOrigins(time, earlier?.lead?.kind) }
    : timeline;
}
