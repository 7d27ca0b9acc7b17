import type { BlendOptions } from "../blend/options.ts";
import { type Plan, planOf, scoringOf } from "../blend/plan.ts";
import { type Replay, replay } from "../engine/replay.ts";
import type { EngineSnapshot } from "../engine/snapshot.ts";
import type { Scoring } from "../evaluate/totals.ts";
import type { Recipe } from "../learners/recipe.ts";
import { unpack } from "../memory/packed.ts";
import { gatherRows } from "../table/select-rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { NextCheckpoint } from "./checkpoint.ts";
import { engineOf, panelOf, windowOf } from "./encoding.ts";
import { quantileRestorer } from "./issued-quantiles.ts";
import { type Ledger, News } from "./ledger.ts";
import { Stage } from "./row-columns.ts";
import type { StateBody } from "./schema.ts";
import type { StateWindow } from "./state.ts";
import { nextWindows } from "./window.ts";

/** A run that has gone on from a state's checkpoint. Its plan's table has the rows of its ledger. */
export interface Continuation {
  before: StateBody | undefined;
  ledger: Ledger;
  plan: Plan;
  /** With the blends of earlier runs as they were issued. Its snapshot is the next checkpoint. */
  played: Replay;
  scoring: Scoring;
  windows: StateWindow[];
  /** 1 for each row that comes after the next checkpoint. */
  open: Uint8Array;
}

function snapshotOf(before: StateBody, ledger: Ledger): EngineSnapshot {
  const series = before.series.map((saved, s) => {
    const { tickets, ...engine } = engineOf(saved);
    const rows = ledger.tickets[s];
    const kept = [...rows.keys()].filter((i) => rows[i] >= 0);
    const pending = kept.map((i) => rows[i]);
    return {
      ...engine,
      pending,
      tickets: gatherRows(tickets, kept, tickets.length / Math.max(1, rows.length)),
    };
  });
  return { layouts: before.layouts, panel: panelOf(before), series };
}

/** Puts back the blends that stand, whatever the replay made of their rows. */
function restoreIssued({ forecasts, weights }: Replay, { columns, news, count }: Ledger): void {
  const restore = (from: Float64Array, to: Float64Array, row: number, width: number): void => {
    for (let at = row * width; at < (row + 1) * width; at++) to[at] = from[at];
  };
  for (let row = 0; row < count; row++) {
    if (news[row] >= News.again) continue;
    restore(columns.blend, forecasts.buffer, row, forecasts.width);
    if (weights && !Number.isNaN(columns.weights[row * weights.width]))
      restore(columns.weights, weights.buffer, row, weights.width);
  }
}

/** Plays a ledger's rows on from the checkpoint, as an unbroken run on them would. */
export function playOn(
  before: StateBody | undefined,
  ledger: Ledger,
  table: ForecastTable,
  options: BlendOptions,
  recipe?: Recipe | null,
): Continuation {
  const { stage, issued, step, blend, strides } = ledger.columns;
  const saved = before?.series ?? [];
  const plan = planOf(table, options, recipe, {
    isPlaced: (row) => stage[row] !== Stage.open,
    issued,
    step,
    clocks: saved.map(({ clock }) => clock),
    dates: saved.map(({ dates }) => Array.from(unpack(dates))),
  });
  const { schedule } = plan;
  const windows = nextWindows(
    schedule,
    ledger,
    saved.map(({ window }) => windowOf(window)),
  );
  const next = new NextCheckpoint(schedule, ledger, windows);
  const played = replay(schedule, plan, {
    ...options,
    weights: true,
    resuming: {
      from: before && snapshotOf(before, ledger),
      restoreQuantiles: quantileRestorer(ledger, plan.intervals?.levels ?? []),
      checkpoint: (agenda) => next.placeIn(agenda),
      issued: (row) =>
        ledger.news[row] < News.again
          ? blend.subarray(row * strides.blend, (row + 1) * strides.blend)
          : undefined,
    },
  });
  restoreIssued(played, ledger);
  return { before, ledger, plan, played, scoring: scoringOf(plan, played), windows, open: next.open };
}
