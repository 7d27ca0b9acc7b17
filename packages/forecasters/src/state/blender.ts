import { InputError, requireFinite, requireKnownOptions } from "@noregret/core";
import { METHOD_OPTIONS, type Method } from "../blend/options.ts";
import { BLEND, Forecaster } from "../engine/forecaster.ts";
import { offsetOf } from "../engine/offsets.ts";
import { Pipeline } from "../engine/pipeline.ts";
import { requireKnownPrior, resolvePrior } from "../engine/prior.ts";
import { quantileCells } from "../evaluate/quantile-scores.ts";
import { type QuantileScores, quantileScores } from "../evaluate/scorecard.ts";
import type { Certificate } from "../evaluate/summary.ts";
import { mergeRequest, quantileColumns } from "../intervals/request.ts";
import { checkTable, outcomeProblem, requireDistinct } from "../losses/check-table.ts";
import { pack, unpack } from "../memory/packed.ts";
import { type ResolvedMethod, resolveMethod } from "../recipes/method.ts";
import type { Books } from "../stages/built-in.ts";
import {
  type Forecast,
  packActivities,
  packExtra,
  packForecasts,
  parseOutcome,
} from "../table/forecast-table.ts";
import { RowError } from "../table/row-error.ts";
import { hasForecast } from "../table/select-rows.ts";
import { sortQuantiles } from "../table/sort-quantiles.ts";
import type { ForecastTable, Target } from "../table/table.ts";
import { BLENDER_HEAD, closeTicket, type SavedBlender, type Ticket } from "./saved-blender.ts";
import { packMemory, unpackMemory, withChecksum } from "./stored.ts";

export interface BlenderOptions extends Method {
  /** The experts known at the start. Others join by giving a forecast. */
  experts: readonly string[];
  /** A point by default. */
  target?: Target;
  /**
   * Says that each forecast really is made after the previous outcome is known, as `timing: { delay: 0 }` does for `blend`.
   * A backtest can learn each outcome at once whether or not that is so. So without this, the corrector uses the latest
   * outcome only once some forecast has been made while another was waiting.
   */
  oneStepAhead?: boolean;
}

export interface Prediction {
  /** For a point target, the blend; otherwise its first number. */
  forecast: number;
  /** The whole blend: its quantiles or class probabilities. */
  vector: number[];
  /** Effective weights by name, 0 for an absent expert: `vector = sum(weight * forecast) + offset`. */
  weights: Record<string, number>;
  offset: number[];
  /** The experts whose forecasts the guard set aside. */
  setAside: string[];
  /** What `level`, `quantiles` and `cost` ask for, under names such as `blend-lo-80`, `blend_q0.05` and `decision`. */
  columns?: Record<string, number>;
  /** With those: there was nothing to calibrate them on yet. */
  rough?: boolean;
  ticket: Ticket;
}

/** What may differ from one forecast to the next. */
export interface PredictOptions {
  /** How far some experts take part, from 0 to 1. */
  activity?: Readonly<Record<string, number>>;
  /** The hour of the day or the horizon, for rules that learn each one apart. */
  step?: number;
  /** The values of the columns that the option `given` names. One that is left out, or null, counts as ordinary. */
  given?: Readonly<Record<string, number | boolean | null>>;
}

const ONLY_ROW = [0];

/** Checks forecasts and activities that are given by name, and makes a table of their one row. */
function tableOfRow(
  names: readonly string[],
  forecasts: Readonly<Record<string, Forecast>>,
  { activity = {}, given: known = {} }: PredictOptions,
  { target, loss, rule }: ResolvedMethod,
): ForecastTable {
  requireKnownOptions(known, rule.stages.corrector?.given ?? [], "given");
  const given = new Map(Object.entries(forecasts));
  const columns = names.map((name): [string, Forecast[]] => [name, [given.get(name)]]);
  const levels = Object.entries(activity).map(([name, level]): [string, number[]] => [name, [level]]);
  try {
    const experts = packForecasts(columns, 1, loss.width);
    const table = {
      target,
      experts,
      activity: packActivities(levels, names, 1),
      outcomes: Float64Array.of(Number.NaN),
      extra: packExtra(Object.fromEntries(Object.entries(known).map(([name, value]) => [name, [value]])), 1),
    };
    checkTable(table, loss);
    if (hasForecast(table, 0, table.activity)) return sortQuantiles(table).table;
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    // The caller gave no table, so the number of a row would mean nothing.
    throw new InputError(`${JSON.stringify(error.expert)}: ${error.problem}`, {
      place: { column: error.expert },
    });
  }
  throw new InputError("No expert gave a forecast, so there is nothing to blend.");
}

/** Blends one row at a time, with the same stages as `blend`. Make one with {@link createBlender}. */
export class Blender {
  private names: readonly string[];
  private readonly method: ResolvedMethod;
  private forecaster: Forecaster;
  /** The ids of the tickets that await their outcome. */
  private readonly open: Set<string>;
  /** How many forecasts have been issued. Outcomes given between two of them count as one arrival. */
  private issued: number;
  private isTimingStated: boolean;

  constructor(
    private readonly options: BlenderOptions,
    saved?: SavedBlender,
  ) {
    requireKnownOptions(options, [...METHOD_OPTIONS, "experts", "target", "oneStepAhead"], "createBlender");
    this.names = [...options.experts];
    if (this.names.length === 0) throw new InputError("There is no expert to blend.");
    requireDistinct(this.names);
    requireKnownPrior(this.names, options.prior);
    this.method = resolveMethod(options, options.target ?? { kind: "point" }, saved?.recipe, true);
    this.forecaster = this.forecasterFor(this.names, saved);
    this.open = new Set(saved?.open);
    this.issued = saved?.issued ?? 0;
    this.isTimingStated = saved?.stated ?? options.oneStepAhead ?? false;
  }

  /** Everyone who has been named so far. */
  get experts(): readonly string[] {
    return this.names;
  }

  private forecasterFor(names: readonly string[], saved?: SavedBlender): Forecaster {
    const forecaster = new Forecaster(this.method, resolvePrior(names, this.options.prior), true);
    if (saved)
      forecaster.series.restorer(saved.layouts.series, saved.layouts.experts)(0, unpackMemory(saved.memory));
    return forecaster;
  }

  private pipelineFor(table: ForecastTable, step: number, keepWeights?: Books["keepWeights"]): Pipeline {
    return new Pipeline(
      this.forecaster,
      table,
      { stepOf: () => step, mayUse: () => true },
      { keepWeights, assumesTiming: !this.isTimingStated },
    );
  }

  /** Blends forecasts given by name. An expert who is left out, or null, is absent; a new name joins. */
  predict(forecasts: Readonly<Record<string, Forecast>>, options: PredictOptions = {}): Prediction {
    requireKnownOptions(options, ["activity", "step", "given"], "predict");
    const step = requireFinite(options.step ?? 0, "step");
    const names = [...new Set([...this.names, ...Object.keys(forecasts)])];
    const table = tableOfRow(names, forecasts, options, this.method);
    if (names.length > this.names.length) this.forecaster = this.forecasterFor(names, this.save());
    this.names = names;
    this.isTimingStated ||= this.open.size > 0;

    const { tickets } = this.forecaster;
    const weights = new Float64Array(names.length);
    const pipeline = this.pipelineFor(table, step, (_, made) => weights.set(made));
    pipeline.predict(ONLY_ROW);
    const numbers = tickets.save(pipeline.slots[0]);
    pipeline.release(0);
    const id = crypto.randomUUID();
    this.open.add(id);
    this.issued++;
    const { blends, calibrated, setAside } = pipeline;
    const { intervals } = this.method;
    const round = pipeline.round(0);
    return {
      forecast: blends[0],
      vector: Array.from(blends),
      weights: Object.fromEntries(names.map((name, k) => [name, weights[k]])),
      offset: Array.from(blends, (value, d) => offsetOf(round, d, value, weights)),
      setAside: setAside.get(0)?.map((k) => names[k]) ?? [],
      ...(intervals &&
        calibrated && {
          columns: Object.fromEntries(
            quantileColumns(intervals).map(([name, at]) => [name, calibrated.quantiles.buffer[at]]),
          ),
          rough: calibrated.rough[0] === 1,
        }),
      ticket: withChecksum({
        id,
        step,
        forecasts: pack(round.values),
        activity: pack(round.activity),
        layout: tickets.layout,
        numbers: pack(numbers),
      }),
    };
  }

  /** Learns the outcome of an earlier forecast, once. The outcome of a class forecast is its name, or its position. */
  learn(ticket: Ticket, outcome: number | string): void {
    const { names } = this;
    const { loss, target } = this.method;
    const value = parseOutcome(outcome, target);
    const problem = typeof value === "string" ? value : outcomeProblem(value, loss);
    if (typeof value === "string" || problem) throw new InputError(`Cannot learn: ${problem}`);
    const { step, forecasts, activity, layout, numbers } = closeTicket(ticket, this.open);
    // Those who have joined since were absent from this round.
    const [values, levels] = [new Float64Array(names.length * loss.width), new Float64Array(names.length)];
    const issuedTo = unpack(activity);
    values.set(unpack(forecasts));
    levels.set(issuedTo);
    const table = { target, experts: { names, values }, activity: levels, outcomes: Float64Array.of(value) };
    const pipeline = this.pipelineFor(table, step);
    pipeline.slots[0] = this.forecaster.tickets.restorer(layout, issuedTo.length)(unpack(numbers), 0);
    pipeline.recall(ONLY_ROW);
    pipeline.update(ONLY_ROW, [value], this.issued);
  }

  /** Gives up on a forecast whose outcome will never come. */
  discard(ticket: Ticket): void {
    closeTicket(ticket, this.open);
  }

  /** The certificate so far. A blender keeps no history, so `regret` is null; `linearised` bounds it. */
  certificate(): Certificate {
    this.forecaster.select(BLEND, 0, 0, false);
    return { regret: null, ...this.forecaster.account.certificate() };
  }

  /** How the calibrated quantiles have done so far. It is empty if none were asked for. */
  calibration(): QuantileScores {
    const { intervals } = this.method;
    const totals = this.forecaster.quantileTotals(0);
    return intervals && totals ? quantileScores(quantileCells(intervals)(totals)) : {};
  }

  /** All that it knows, as JSON for {@link restoreBlender}. Tickets that are open now stay valid there. */
  save(): SavedBlender {
    const { forecaster } = this;
    const { rule, loss, target } = this.method;
    return withChecksum({
      ...BLENDER_HEAD,
      rule: rule.name,
      recipe: rule.recipe,
      loss: loss.name,
      target: structuredClone(target) as SavedBlender["target"],
      prior: Object.entries(this.options.prior ?? {}),
      ...mergeRequest(this.options),
      experts: [...this.names],
      layouts: forecaster.layouts,
      memory: packMemory(forecaster.series.save(0)),
      open: [...this.open],
      issued: this.issued,
      stated: this.isTimingStated,
    });
  }
}

/**
 * The step-by-step door: predict, and later learn from the ticket.
 *
 * @example
 * const blender = createBlender({ experts: ["a", "b"] });
 * const { forecast, ticket } = blender.predict({ a: 9, b: 11 }); // 10
 * blender.learn(ticket, 10.8);
 */
export function createBlender(options: BlenderOptions): Blender {
  return new Blender(options);
}
