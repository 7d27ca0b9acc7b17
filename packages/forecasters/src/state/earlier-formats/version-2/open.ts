import { type Packed, unpack } from "../../../memory/packed.ts";
import { joined } from "../../../memory/records.ts";
import { RowStatus } from "../../../schedule/status.ts";
import { widthOf } from "../../../table/table.ts";
import type { Cells } from "../../new-rows.ts";
import { NO_CHANGES } from "../../state-summary.ts";
import { unpackMemory } from "../../stored.ts";
import { NO_WINDOW } from "../../window.ts";
import type { EarlierSeries, EarlierState } from "../earlier-state.ts";
import { totalsLayout } from "../layout.ts";
import { unpackRuns } from "./runs.ts";
import type { SavedSeries, Version2 } from "./schema.ts";
import { decodeHistory, unpackLine } from "./scores.ts";

type Held = EarlierSeries["held"];

/** Unpacks the held rows. Format 2 had one text for each issue, with the columns of `strides` end to end. */
function heldIn(
  issues: readonly Packed[],
  state: Omit<Version2, "format" | "version" | "checksum" | "series">,
): Held {
  const { settings, experts, compared, extra, spelling, graded, levels } = state;
  const width = widthOf(settings.target);
  const strides = Object.entries({
    time: 1,
    "time.local": Number(spelling.time.zoned),
    origin: Number(settings.origin !== null),
    "origin.local": Number(spelling.origin.zoned),
    outcomes: 1,
    issued: 1,
    step: 1,
    stage: 1,
    status: 1,
    blend: width,
    quantiles: levels?.length ?? 0,
    weights: experts.length,
    experts: experts.length * width,
    activity: graded ? experts.length : 0,
    compared: compared.length * width,
    extra: extra?.length ?? 0,
  });
  const size = strides.reduce((total, [, stride]) => total + stride, 0);
  const unpacked = issues.map(unpackRuns);
  const held: Held = {};
  let start = 0;
  for (const [name, stride] of strides) {
    held[name] = joined(
      unpacked.map((numbers) =>
        numbers.subarray((start * numbers.length) / size, ((start + stride) * numbers.length) / size),
      ),
    );
    start += stride;
  }
  return held;
}

/** 1 for each held row that was not held `before` the last run, or had no outcome then and has one now. */
function broughtSince(before: Held | undefined, now: Held): Float64Array {
  const keyOf = ({ time, origin, status }: Held, row: number): string =>
    `${time[row]} ${origin[row]} ${status[row]}`;
  const known = new Set(before && Array.from(before.time, (_, row) => keyOf(before, row)));
  return now.time.map((_, row) => Number(!known.has(keyOf(now, row))));
}

/** A column whose cells were all the same held only one. */
function cellsAt({ cells }: SavedSeries, position: number): Cells {
  return Object.fromEntries(
    cells.flatMap(([name, column]) => {
      const cell = column[Math.min(position, column.length - 1)];
      return cell === null ? [] : [[name, cell]];
    }),
  );
}

function openSeries(saved: SavedSeries, s: number, old: Version2): EarlierSeries {
  const { name, clock, labels, vintages, totals } = saved;
  const [learnedThrough, issuedThrough] = unpack(saved.through);
  const [issuesWithoutOutcome, expired, newestOutcome, today, overdueBefore, ...issues] = unpack(
    saved.window,
  );
  const settled = unpackRuns(saved.settled);
  const [time, origin, outcomes] = [0, 1, 2].map((i) =>
    settled.subarray((i * settled.length) / 3, ((i + 1) * settled.length) / 3),
  );
  const held = heldIn(saved.issues, old);
  const from = old.lastRun?.from;
  // An issue that the last run left alone was given by its position.
  const before = from?.series[s]?.issues.map((text) =>
    typeof text === "number" ? saved.issues[text] : text,
  );
  if (from) held.broughtIn = broughtSince(before && heldIn(before, from), held);
  return {
    name,
    snapshot: { memory: unpackMemory(saved), learnedThrough, issuedThrough },
    clock,
    dates: Array.from(unpack(saved.dates)),
    held,
    tickets: unpack(saved.tickets),
    labels,
    vintages,
    cells: Array.from(
      held.status.filter((status) => status === RowStatus.awaiting),
      (_, position) => cellsAt(saved, position),
    ),
    totals: totals === null ? null : unpackLine(totals, totalsLayout(old)),
    settled: { time, origin, outcomes, labels: saved.settledLabels },
    window: { ...NO_WINDOW, issuesWithoutOutcome, expired, newestOutcome, today, overdueBefore, issues },
  };
}

export function openVersion2(old: Version2): EarlierState {
  const { panel, history, lastRun } = old;
  return {
    ...old,
    panel: { memory: unpackMemory(panel.memory), learnedThrough: unpack(panel.learnedThrough)[0] },
    history: decodeHistory(history, totalsLayout(old)),
    overlap: unpack(history.numbers)[0],
    series: old.series.map((series, s) => openSeries(series, s, old)),
    // Format 2 kept the last run's fingerprint, but not its report of changes.
    lastRun: lastRun && {
      input: lastRun.input,
      from: lastRun.from && 0,
      changes: NO_CHANGES,
      absent: [],
      absentAhead: [],
    },
  };
}
