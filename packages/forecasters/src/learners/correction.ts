import { addOuter, correct, fitCorrection, rescale, results, type Stretch } from "@noregret/core/kernels";
import type { Loss } from "../losses/loss.ts";
import type { Guarantee } from "../rules/rule.ts";
import { extend, loadMemory, saveMemory } from "../state/plain.ts";
import { type Discountable, type LearnerFactory, NO_THEOREM, type Setting } from "./learner.ts";
import { clampToRow } from "./mix.ts";
import type { Round } from "./round.ts";

/** Past this many experts there is too little data for a regression, and its cost grows with their cube. */
const MOST_REGRESSORS = 20;

/** Room in a row of the equations for the intercept, the experts and the target, in whole pairs. */
const strideFor = (experts: number): number => 2 * Math.ceil((Math.min(experts, MOST_REGRESSORS) + 2) / 2);

class Correction implements Discountable {
  readonly ticketSize = 1;
  private readonly loss: Loss;
  private readonly memory;
  private regressors: Float64Array;
  private coefficients: Float64Array;
  private solved = false;
  private forecast = Number.NaN;
  private clipped = false;

  constructor(
    { loss, prior, vector }: Setting,
    private readonly penalty: number,
    intercept: boolean,
  ) {
    const stride = strideFor(prior.length);
    this.loss = loss;
    this.regressors = vector(stride);
    this.regressors[0] = intercept ? 1 : 0;
    this.coefficients = vector(stride);
    // Regressor 0 is the intercept. Experts get theirs on first being learned from, so that one who has
    // not appeared yet changes nothing. `used` passes the limit for good when one too many appears.
    const slot: Float64Array = vector(prior.length);
    const equations: Float64Array = vector(stride * (stride - 1));
    this.memory = { slot, equations, used: 0, rows: 0, rowWeight: 0, error: 0 };
  }

  /** Fills in the regressors. The fitted value is left in `results`. */
  private read(round: Round): void {
    const { slot, used } = this.memory;
    const mean = round.mean()[0];
    correct(
      this.regressors,
      this.coefficients,
      slot,
      round.activity,
      round.columns(),
      round.columnsAt,
      used,
      mean,
    );
  }

  predict(round: Round, tickets: Float64Array, at: number): void {
    const { memory } = this;
    tickets[at] = Number.NaN;
    if (memory.used > MOST_REGRESSORS) return;
    if (!this.solved) fitCorrection(this.coefficients, memory.equations, this.penalty, memory);
    this.solved = true;
    this.read(round);
    const fitted = results[0];
    tickets[at] = fitted;
    clampToRow(round, 0, tickets, at);
    this.forecast = tickets[at];
    this.clipped = tickets[at] !== fitted;
  }

  explain({ values, at, activity, experts }: Round, weights: Float64Array, share: number): void {
    const { slot } = this.memory;
    const own = (k: number): number =>
      this.clipped || slot[k] === 0 ? 0 : activity[k] * this.coefficients[slot[k]];
    // What the coefficients leave goes to the mean or, after clipping, to the experts at that end of the range.
    const base = (k: number): number => (this.clipped && values[at + k] !== this.forecast ? 0 : activity[k]);
    let rest = 1;
    let mass = 0;
    for (let k = 0; k < experts; k++) {
      rest -= own(k);
      mass += base(k);
    }
    for (let k = 0; k < experts; k++) weights[k] += share * (own(k) + (rest * base(k)) / mass);
  }

  arrive(): void {}

  discount(factor: number): void {
    const { memory } = this;
    rescale(memory.equations, factor);
    memory.rows *= factor;
    memory.rowWeight *= factor;
    memory.error *= factor;
    this.solved = false;
  }

  /** The weight under which least squares has the loss's own slope at this error. */
  private weigh({ outcome, slope }: Round, tickets: Float64Array, at: number): number {
    const { loss, memory } = this;
    const error = tickets[at] - outcome;
    memory.error += Math.abs(error);
    if (loss.form?.kind === "square") return 1;
    if (loss.form?.kind === "expectile") return error > 0 ? 1 - loss.form.tau : loss.form.tau;
    loss.slope(tickets, at, outcome, slope);
    // Without the floor, one lucky hit would outweigh every other row.
    return slope[0] === 0
      ? 0
      : Math.abs(slope[0]) / Math.max(Math.abs(error), memory.error / memory.rows / 2, 1e-100);
  }

  /** Gives an expert the next regressor, which moves the target one column on. */
  private admit(k: number): void {
    const { memory } = this;
    const { equations } = memory;
    const column = ++memory.used;
    memory.slot[k] = column;
    if (column > MOST_REGRESSORS) return;
    for (let i = 0, at = column; i < column; i++, at += this.regressors.length) {
      equations[at + 1] = equations[at];
      equations[at] = 0;
    }
  }

  learn(round: Round, tickets: Float64Array, at: number): void {
    const { memory, regressors } = this;
    const { slot } = memory;
    if (memory.used > MOST_REGRESSORS) return;
    if (memory.used < slot.length) {
      for (let k = 0; k < slot.length; k++) if (slot[k] === 0 && round.activity[k] > 0) this.admit(k);
      if (memory.used > MOST_REGRESSORS) return;
    }
    this.read(round);
    regressors[memory.used + 1] = round.outcome - round.mean()[0];
    memory.rows++;
    const weight = this.weigh(round, tickets, at);
    memory.rowWeight += weight;
    addOuter(memory.equations, regressors, memory.used + 1, weight);
    this.solved = false;
  }

  reach({ rows, experts }: Stretch): number {
    return this.memory.used === experts && experts <= MOST_REGRESSORS ? rows : 0;
  }

  playStretch(stretch: Stretch, discount = 1): void {
    const { memory, regressors, penalty } = this;
    const vectors = [regressors, this.coefficients, memory.equations, memory.slot, stretch.ones];
    stretch.play(
      "correctionStretch",
      vectors,
      8 * regressors.length,
      penalty,
      discount,
      memory.rows,
      memory.rowWeight,
      memory.error,
    );
    memory.rows = results[0];
    memory.rowWeight = results[1];
    memory.error = results[2];
    this.solved = false;
  }

  join(prior: Float64Array): void {
    const { memory } = this;
    const [before, stride] = [this.regressors.length, strideFor(prior.length)];
    const equations = new Float64Array(stride * (stride - 1));
    for (let i = 0; i < before - 1; i++)
      equations.set(memory.equations.subarray(i * before, (i + 1) * before), i * stride);
    memory.equations = equations;
    memory.slot = extend(memory.slot, prior.length);
    this.regressors = extend(this.regressors, stride);
    this.coefficients = new Float64Array(stride);
    this.solved = false;
  }

  guarantee(): Guarantee {
    return NO_THEOREM;
  }

  save(): unknown {
    return saveMemory(this.memory);
  }

  load(saved: unknown): void {
    loadMemory(this.memory, saved);
    this.solved = false;
  }
}

/**
 * The mean of point forecasts, corrected by a ridge regression of `y - mean` on `x_k - mean` and clipped to
 * the row's range. The penalty is worth `penalty` average rounds, so it follows the unit of the data.
 * It abstains for good once it has met more than 20 experts.
 */
export function correction(penalty: number, intercept: boolean): LearnerFactory<Discountable> {
  return (setting) => new Correction(setting, penalty, intercept);
}
