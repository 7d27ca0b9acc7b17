import { InputError, requireFinite, requireKnownOptions } from "@noregret/core";
import { METHOD_OPTIONS, type Method } from "../blend/options.ts";
import { type ResolvedMethod, resolveMethod } from "../blend/plan.ts";
import { Forecaster } from "../engine/forecaster.ts";
import { offsetOf } from "../engine/offsets.ts";
import { priorOf, requireKnownPrior } from "../engine/prior.ts";
import { quantileCells } from "../evaluate/quantile-scores.ts";
import { type QuantileScores, quantileScores } from "../evaluate/scorecard.ts";
import type { Certificate } from "../evaluate/summary.ts";
import { quantileColumns, requestOf } from "../intervals/request.ts";
import { RoundReader } from "../learners/round.ts";
import { outcomeProblem, requireDistinct } from "../losses/check-table.ts";
import type { Loss } from "../losses/loss.ts";
import { pack, unpack } from "../memory/packed.ts";
import type { ResolvedRule } from "../recipes/resolve-rule.ts";
import { type Forecast, outcomeOf } from "../table/forecast-table.ts";
import type { Target } from "../table/table.ts";
import { namedRound } from "./named-round.ts";
import { BLENDER_HEAD, closeTicket, type SavedBlender, type Ticket } from "./saved-blender.ts";
import { packMemory, unpackMemory, withChecksum } from "./stored.ts";

export interface BlenderOptions extends Method {
  /** The experts known at the start. Others join by giving a forecast. */
  experts: readonly string[];
  /** A point by default. */
  target?: Target;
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
}

/** Blends one row at a time, with the same learners as `blend`. Make one with {@link createBlender}. */
export class Blender {
  private names: readonly string[];
  private readonly target: Target;
  private readonly loss: Loss;
  private readonly rule: ResolvedRule;
  private readonly intervals: ResolvedMethod["intervals"];
  private forecaster: Forecaster;
  /** The ids of the tickets that await their outcome. */
  private readonly open: Set<string>;
  /** How many forecasts have been issued. Outcomes given between two of them count as one arrival. */
  private issued: number;

  constructor(
    private readonly options: BlenderOptions,
    saved?: SavedBlender,
  ) {
    requireKnownOptions(options, [...METHOD_OPTIONS, "experts", "target"], "createBlender");
    this.names = [...options.experts];
    if (this.names.length === 0) throw new InputError("There is no expert to blend.");
    requireDistinct(this.names);
    requireKnownPrior(this.names, options.prior);
    this.target = options.target ?? { kind: "point" };
    const { loss, rule, intervals } = resolveMethod(options, this.target, saved?.recipe);
    [this.loss, this.rule, this.intervals] = [loss, rule, intervals];
    this.forecaster = this.forecasterFor(this.names, saved);
    this.open = new Set(saved?.open);
    this.issued = saved?.issued ?? 0;
  }

  /** Everyone who has been named so far. */
  get experts(): readonly string[] {
    return this.names;
  }

  private forecasterFor(names: readonly string[], saved?: SavedBlender): Forecaster {
    const forecaster = new Forecaster(this.rule.learner, this.loss, priorOf(names, this.options.prior), true);
    if (saved)
      forecaster.series.restorer(saved.layouts.series, saved.layouts.experts)(0, unpackMemory(saved.memory));
    return forecaster;
  }

  /** Blends forecasts given by name. An expert who is left out, or null, is absent; a new name joins. */
  predict(forecasts: Readonly<Record<string, Forecast>>, options: PredictOptions = {}): Prediction {
    requireKnownOptions(options, ["activity", "step"], "predict");
    const step = requireFinite(options.step ?? 0, "step");
    const given = new Map(Object.entries(forecasts));
    const names = [...new Set([...this.names, ...given.keys()])];
    const round = namedRound(names, given, options.activity ?? {}, this.loss, this.target);
    if (names.length > this.names.length) this.forecaster = this.forecasterFor(names, this.save());
    this.names = names;

    const { learner, tickets } = this.forecaster;
    const weights = new Float64Array(names.length);
    const numbers = new Float64Array(tickets.fields.size);
    this.forecaster.select(0, step, false);
    learner.predict(round);
    learner.weights(round, weights, 1);
    tickets.fields.store(numbers, 0);
    const id = crypto.randomUUID();
    this.open.add(id);
    this.issued++;
    const vector = Array.from(learner.forecast);
    return {
      forecast: vector[0],
      vector,
      weights: Object.fromEntries(names.map((name, k) => [name, weights[k]])),
      offset: vector.map((value, d) => offsetOf(round, d, value, weights)),
      setAside: names.filter((_, k) => learner.setAside?.[k] === 1),
      ...this.calibrated(),
      ticket: withChecksum({
        id,
        step,
        forecasts: pack(round.values),
        activity: pack(round.activity),
        layout: tickets.fields.layout,
        numbers: pack(numbers),
      }),
    };
  }

  /** The calibrated quantiles of the row whose tickets are in place. */
  private quantiles(): { values: Float64Array; rough?: boolean } {
    const values = new Float64Array(this.intervals?.levels.length ?? 0);
    return { values, rough: this.forecaster.learner.quantiles?.write(values, 0) };
  }

  private calibrated(): Pick<Prediction, "columns" | "rough"> {
    if (!this.intervals) return {};
    const { values, rough } = this.quantiles();
    const columns = quantileColumns(this.intervals).map(([name, at]) => [name, values[at]]);
    return { columns: Object.fromEntries(columns), rough };
  }

  /** Learns the outcome of an earlier forecast, once. The outcome of a class forecast is its name, or its position. */
  learn(ticket: Ticket, outcome: number | string): void {
    const { forecaster, names, loss } = this;
    const value = outcomeOf(outcome, this.target);
    const problem = typeof value === "string" ? value : outcomeProblem(value, loss);
    if (typeof value === "string" || problem) throw new InputError(`Cannot learn: ${problem}`);
    const { step, forecasts, activity, layout, numbers } = closeTicket(ticket, this.open);
    // Those who have joined since were absent from this round.
    const [values, levels] = [new Float64Array(names.length * loss.width), new Float64Array(names.length)];
    const issuedTo = unpack(activity);
    values.set(unpack(forecasts));
    levels.set(issuedTo);
    const round = new RoundReader(names.length, loss.width).read(values, 0, levels);
    round.arrival = this.issued;
    forecaster.select(0, step, true);
    forecaster.tickets.fields.loaderOf(layout, issuedTo.length)(unpack(numbers), 0);
    forecaster.learner.update(round, value);
    forecaster.account.add(round, value, value);
    forecaster.learner.quantiles?.score(this.quantiles().values, 0, value);
  }

  /** Gives up on a forecast whose outcome will never come. */
  discard(ticket: Ticket): void {
    closeTicket(ticket, this.open);
  }

  /** The certificate so far. A blender keeps no history, so `regret` is null; `linearised` bounds it. */
  certificate(): Certificate {
    this.forecaster.select(0, 0, false);
    return { regret: null, ...this.forecaster.account.certificate() };
  }

  /** How the calibrated quantiles have done so far. It is empty if none were asked for. */
  calibration(): QuantileScores {
    const { forecaster, intervals } = this;
    forecaster.select(0, 0, false);
    const totals = forecaster.learner.quantiles?.totals();
    return intervals && totals ? quantileScores(quantileCells(intervals)(totals)) : {};
  }

  /** All that it knows, as JSON for {@link restoreBlender}. Tickets that are open now stay valid there. */
  save(): SavedBlender {
    const { forecaster, rule } = this;
    return withChecksum({
      ...BLENDER_HEAD,
      rule: rule.name,
      recipe: rule.recipe,
      loss: this.loss.name,
      target: structuredClone(this.target) as SavedBlender["target"],
      prior: Object.entries(this.options.prior ?? {}),
      ...requestOf(this.options),
      experts: [...this.names],
      layouts: forecaster.layouts,
      memory: packMemory(forecaster.series.save(0)),
      open: [...this.open],
      issued: this.issued,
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
