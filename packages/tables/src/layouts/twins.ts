import type { ForecastTable } from "@noregret/forecasters";
import { distinct, groupBy, occurrences } from "../cells/groups.ts";
import { listNames, type Roles } from "../roles/roles.ts";
import { isCalendarPart } from "../roles/time.ts";
import { unstatedTiming } from "../roles/timing-advice.ts";
import type { Tasks } from "./tasks.ts";

/** A series' outcomes by time. */
type Track = Map<number, number>;

/** A cheap first test, which most tables fail: whether another row repeats a sampled time and outcome. */
function mayHaveTwins(
  times: Float64Array,
  outcomes: Float64Array,
  rows: number,
  series?: Int32Array,
): boolean {
  const own: number[] = [];
  for (let row = 0; row < rows; row++)
    if (!Number.isNaN(outcomes[row]) && series?.[row] === series?.[own[0] ?? row]) own.push(row);
  return [0, own.length >> 1, own.length - 1].some((at) => {
    const probe = own[at];
    for (let row = 0; row < rows; row++)
      if (times[row] === times[probe] && outcomes[row] === outcomes[probe] && row !== probe) return true;
    return false;
  });
}

/** Whether outcomes vary too much for another series to have the same by chance. */
function isTelling(outcomes: readonly number[]): boolean {
  return new Set(outcomes).size >= (outcomes.length < 10 ? 3 : 2);
}

/** The outcomes that two tracks share, or none if they disagree anywhere. */
function agreement(own: Track, other: Track): number[] {
  const shared: number[] = [];
  for (const [time, outcome] of own) {
    if (!other.has(time)) continue;
    if (other.get(time) !== outcome) return [];
    shared.push(outcome);
  }
  return shared;
}

/**
 * Whether every track has a twin with the same outcomes, and over a quarter vary too much for that to be chance.
 * Twins need only overlap, because forecasts at different leads cover different times.
 */
function allHaveTwins(tracks: readonly Track[]): boolean {
  const holders = new Map<string, Track[]>();
  for (const track of tracks) {
    for (const point of track)
      if (!holders.get(String(point))?.push(track)) holders.set(String(point), [track]);
  }
  let telling = 0;
  for (const track of tracks) {
    // To save time, twins are sought only among tracks that share this one's rarest point or its middle one.
    const groups = Array.from(track, (point) => holders.get(String(point)) ?? []).filter(
      ({ length }) => length > 1,
    );
    const rarest = groups.reduce((few, group) => (group.length < few.length ? group : few), groups[0] ?? []);
    const candidates = [...rarest, ...(groups[groups.length >> 1] ?? [])].filter((other) => other !== track);
    const varies = isTelling([...track.values()]);
    const isTwin = (other: Track): boolean => {
      const shared = agreement(track, other);
      return varies ? isTelling(shared) : shared.length > 0;
    };
    if (!candidates.some(isTwin)) return false;
    if (varies) telling++;
  }
  return 4 * telling > tracks.length;
}

/** Throws if every series has a twin with the same outcomes, which suggests one series forecast at several leads. */
export function requireNoTwins(roles: Roles, tasks: Tasks, { time, outcomes, series }: ForecastTable): void {
  const { frame } = roles;
  const { first } = tasks;
  const rows = first.length;
  if (!time || !(series || tasks.identity.labels)) return;
  if (!mayHaveTwins(time.values, outcomes, rows, series?.index)) return;
  const recurring = tasks.labelColumns.filter(
    (column) => !isCalendarPart(column) && 3 * distinct(frame.length, [column]) <= rows,
  );
  const columns = [...roles.all("series"), ...recurring].filter(
    (column) => distinct(frame.length, [column]) > 1,
  );
  const named = groupBy(frame.length, columns).index;
  const keys = [first.map((row) => named[row])];
  const lanes = groupBy(rows, [...keys, occurrences(groupBy(rows, [...keys, time.values]))]);
  const tracks = Array.from(lanes.first, (): Track => new Map());
  for (let row = 0; row < rows; row++)
    if (!Number.isNaN(outcomes[row])) tracks[lanes.index[row]].set(time.values[row], outcomes[row]);
  if (!allHaveTwins(tracks.filter(({ size }) => size > 0))) return;
  const which =
    columns.length > 0 ? `each series of ${listNames(columns)} has a twin with` : "rows of one time have";
  throw unstatedTiming(
    frame,
    `${which} the same outcomes, like one thing forecast at several leads`,
    columns.at(-1),
  );
}
