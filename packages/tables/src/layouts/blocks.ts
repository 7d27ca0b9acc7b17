import type { ForecastTable, Times } from "@noregret/forecasters";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { groupBy, occurrences } from "../cells/groups.ts";
import { Missing } from "../cells/missing.ts";
import { profileOf } from "../cells/profile.ts";
import type { Block } from "../conventions.ts";
import type { ReadOptions } from "../options.ts";
import type { Roles } from "../roles/roles.ts";
import { NO_TIME } from "../roles/time.ts";
import { detectTool } from "../roles/tools.ts";
import { quote } from "../words.ts";
import { readOrigins } from "./undated.ts";

/** How many of the newest blocks are saved for the next run. */
const REMEMBERED = 1000;

/**
 * Gives the rows that share a cell of `column` one origin: the earliest of their origins, or else of their times.
 * `within` holds the series columns if a tool numbers its blocks anew in each series. A block that an `earlier` run
 * saw keeps its start, because today's file may hold only the end of it.
 */
function blockOrigins(
  frame: Frame,
  column: Column,
  within: readonly Column[],
  time: Times,
  given: ForecastTable["origin"],
  earlier: readonly Block[] = [],
): { origin: NonNullable<ForecastTable["origin"]>; blocks: Block[] } {
  const from = given ?? time;
  const { index, first } = groupBy(frame.length, [...within, column]);
  const names = Array.from(first, (row) => [...within, column].map((each) => each.textAt(row)).join(" / "));
  const missing = new Missing(column, frame.options);
  const found = names.map((name): Block => ({ name, start: Infinity, local: Infinity, end: -Infinity }));
  for (let row = 0; row < frame.length; row++) {
    const block = found[index[row]];
    if (from.values[row] < block.start)
      [block.start, block.local] = [from.values[row], (from.local ?? from.values)[row]];
    block.end = Math.max(block.end, time.values[row]);
  }
  const known = new Map(earlier.map((block) => [block.name, block]));
  const own = found.map((block, at) => {
    if (missing.at(first[at]) || block.start === Infinity) return undefined;
    const was = known.get(block.name);
    // A name that comes back after other blocks, for later times, is a new block.
    const goesOn = was && (block.start <= was.end || was === earlier.at(-1));
    known.set(block.name, goesOn ? { ...was, end: Math.max(was.end, block.end) } : block);
    return known.get(block.name);
  });
  const byRow = (field: "start" | "local"): Float64Array =>
    Float64Array.from(index, (at) => own[at]?.[field] ?? Number.NaN);
  return {
    origin: {
      scale: from.scale,
      kind: given?.kind ?? "issued",
      values: byRow("start"),
      ...(from.local && { local: byRow("local") }),
      ...(from.months && { months: from.months }),
    },
    blocks: [...known.values()].sort((a, b) => a.start - b.start).slice(-REMEMBERED),
  };
}

/** Times for a table without a time column: each row's position within its series. */
export function positions(roles: Roles, { earlier }: ReadOptions): Times {
  if (earlier || roles.all("model", "level", "class").length > 0)
    throw roles.ask("`block` needs a time column here.", NO_TIME);
  return {
    scale: "index",
    values: Float64Array.from(occurrences(groupBy(roles.frame.length, roles.all("series")))),
  };
}

/** Reads the blocks' names as issue times, if they are dates, such as the day of a run, that never follow the time. */
function datedBlocks(frame: Frame, column: Column, time: Times): ForecastTable["origin"] {
  const { times, filled } = profileOf(frame, column);
  const dates =
    time.scale === "calendar" && times === filled ? readOrigins(frame, column, column) : undefined;
  return dates?.values.every((date, row) => !(date > time.values[row]))
    ? { ...dates, kind: "issued" }
    : undefined;
}

/** The times and origins of a table whose rows with one value of `column` are forecast together. */
export function readBlocks(
  roles: Roles,
  column: Column,
  given: Pick<ForecastTable, "time" | "origin">,
  options: ReadOptions,
): Pick<ForecastTable, "time" | "origin"> & { blocks: Block[] } {
  const { frame } = roles;
  if (options.delay) {
    throw frame.problem("`delay` cannot go with a `block` that is a column.", {
      code: "conflicting-settings",
      remedies: [
        { setting: "cutoff", when: "in their place, with a column of the last time that each block knew" },
      ],
    });
  }
  const time = given.time ?? positions(roles, options);
  const origin = given.origin ?? datedBlocks(frame, column, time);
  frame.note(`Rows with the same ${quote(column.name)} were forecast together.`);
  const within = detectTool(frame)?.roles?.block?.includes(column.name) ? roles.all("series") : [];
  return { time, ...blockOrigins(frame, column, within, time, origin, options.earlier?.blocks) };
}
