import type { QuantileRows } from "../intervals/quantile-rows.ts";
import type { QuantileTotals } from "../intervals/totals.ts";
import type { ResolvedMethod } from "../recipes/method.ts";
import { type Agenda, panelAgenda, seriesAgendas } from "../schedule/agenda.ts";
import type { Schedule } from "../schedule/schedule.ts";
import type { AddingUpTotals } from "../stages/add-up/adding-up.ts";
import type { Hierarchy } from "../stages/add-up/find-sums.ts";
import type { CorrectionTotals } from "../stages/corrector/corrector.ts";
import type { Bounds } from "../stages/row-bounds.ts";
import type { Rows } from "../table/rows.ts";
import type { ForecastTable } from "../table/table.ts";
import { Forecaster, type MemoryLayouts } from "./forecaster.ts";
import { fusedLoop } from "./fused.ts";
import type { ReplayOptions } from "./options.ts";
import { AgendaPlayer, type Ending } from "./player.ts";
import { resolvePrior } from "./prior.ts";
import type { TracePoint } from "./trace.ts";

/** The forecasts of the new rows of a table, and where they leave the learner. */
export interface Replay {
  forecasts: Rows;
  status: Uint8Array;
  weights?: Rows;
  /** On request, `[series][expert]`. */
  weightSums?: Float64Array;
  /** Where quantiles were asked for: those of the rows, and how they did in each series. */
  calibrated?: { rows: QuantileRows; totals: QuantileTotals[] };
  /** With a corrector: its given columns, each series' losses and, with `weights`, the uncorrected rows. */
  corrected?: { given: readonly string[]; totals: CorrectionTotals[]; rows?: Rows };
  /** Under `addUp`: the hierarchy, what was done to each series and, with `weights`, the blends as they were before. */
  addedUp?: { hierarchy: Hierarchy; totals: AddingUpTotals[]; before?: Float64Array };
  /** The user's `min` and `max`, if there are any. */
  bounds?: Bounds;
  trace?: TracePoint[][];
  /** For each series, or for the pool. */
  endings: Ending[];
  pooled: boolean;
  /** The series learned from each other. */
  shared: boolean;
  /** Some forecast could use an outcome. */
  informed: boolean;
  /** By row, the experts whose forecasts were set aside. */
  setAside: ReadonlyMap<number, readonly number[]>;
  /** The names and sizes of the fields in its snapshots and tickets. */
  layouts: MemoryLayouts;
}

/** Builds the forecaster. Series without times learn apart unless pooled, since nothing orders their rows. */
export function forecasterFor(
  table: ForecastTable,
  method: ResolvedMethod,
  options: ReplayOptions,
): Forecaster {
  const separate = options.separate ?? false;
  const untimed = table.series !== undefined && !table.time && !options.pool;
  return new Forecaster(method, resolvePrior(table.experts.names, options.prior), separate || untimed);
}

/** Plays the rows of a schedule through the stages, in the order things happened. It scores nothing. */
export function replay(schedule: Schedule, method: ResolvedMethod, options: ReplayOptions = {}): Replay {
  const { table } = schedule;
  const { pooled, recipe } = method.rule;
  const { resuming } = options;
  const forecaster = forecasterFor(table, method, options);
  const together = table.series !== undefined && forecaster.joinsSeries;
  if (method.hierarchy) schedule.joinIssues();
  const player = new AgendaPlayer(schedule, forecaster, options);
  const restore = resuming && player.restore(resuming);
  const fused = resuming ? undefined : fusedLoop(forecaster, table, player);

  /** Plays an agenda from position `start` up to an instant, and gives the position that it has reached. */
  function play(agenda: Agenda, start: number, until: number): number {
    const { issues, axis } = agenda;
    let i = start;
    while (i < issues.length && axis.issued[issues[i]] <= until) {
      i += fused?.(agenda, i) ?? 0;
      const next = agenda.endOfIssue(i);
      player.playIssue(agenda, i, next);
      i = next;
    }
    return i;
  }

  // The default rule orders rows of one time by their content. Other rules keep the table's order, as opera does.
  const byContent = recipe.use === "hedged";
  const endings: Ending[] = [];
  const { forecasts, setAside, calibrated } = player.pipeline;
  const totals: QuantileTotals[] = [];
  const { corrector, bounds: { min, max } = {} } = method.rule.stages;
  const corrections: CorrectionTotals[] = [];
  let addedUp: Replay["addedUp"];
  for (const agenda of together
    ? [panelAgenda(schedule, pooled, byContent)]
    : seriesAgendas(schedule, byContent)) {
    const members = together ? [...schedule.series.keys()] : [endings.length];
    if (restore) for (const series of members) restore(series);
    let position = 0;
    for (let stop = 0; resuming && stop < resuming.stops.length; stop++) {
      position = play(agenda, position, resuming.stops[stop]);
      if (members[0] === 0) resuming.keepPanel(stop, player.savePanel());
      for (const series of members) resuming.keepSeries(stop, series, player.saveSeries(series));
    }
    play(agenda, position, Infinity);
    player.learnBefore(agenda, agenda.issues.length);
    for (const series of calibrated ? members : [])
      totals.push(forecaster.quantileTotals(series) as QuantileTotals);
    for (const series of corrector ? members : [])
      corrections.push(forecaster.correctionTotals(series) as CorrectionTotals);
    if (method.hierarchy) {
      const totals = (table.series?.names ?? []).map((name, series) =>
        forecaster.addingUpTotals(series, name),
      );
      addedUp = { hierarchy: method.hierarchy, totals, before: player.unreconciled };
    }
    for (const series of pooled ? [0] : members) {
      endings.push(player.ending(series));
      forecaster.series.release(series);
    }
  }
  const { status, weights, weightSums, informed } = player;
  return {
    forecasts,
    status,
    weights,
    weightSums,
    trace: player.traces?.map(({ points }) => points),
    endings,
    calibrated: calibrated && { rows: calibrated, totals },
    corrected: corrector && { given: corrector.given, totals: corrections, rows: player.uncorrected },
    addedUp,
    bounds: (min ?? max) === undefined ? undefined : { min, max },
    pooled,
    shared: together && !forecaster.panel.isEmpty,
    informed,
    setAside,
    layouts: forecaster.layouts,
  };
}
