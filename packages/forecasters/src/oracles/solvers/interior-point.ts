import { argmax, argmin } from "../hindsight.ts";
import { addScaled, Cholesky, dot, Gram, toSimplex } from "./matrix.ts";
import type { Solution, Terms } from "./terms.ts";

const TOLERANCE = 1e-11;
const MAX_STEPS = 200;
const TO_BOUNDARY = 0.9995;

/**
 * The linear programme of pinball terms, in primal-dual form. Each error `a . w` is `over - under`, and its
 * slope is `rise - level` with `rise + fall = 1`. At the optimum `over fall`, `under rise` and `w slack` are 0.
 */
class Programme {
  readonly w: Float64Array;
  /** The mean of the three kinds of product above, which measures the distance from the optimum. */
  mu = 0;
  private readonly slack: Float64Array;
  private readonly over: Float64Array;
  private readonly under: Float64Array;
  private readonly rise: Float64Array;
  private readonly fall: Float64Array;
  /** The change of each slope in the predictor, and in the full step. */
  private readonly predicted: Float64Array;
  private readonly corrected: Float64Array;
  private readonly a: Float64Array;
  private readonly gram: Gram;
  private readonly cholesky: Cholesky;
  /** Right-hand sides: of the predictor, of a unit of centring, and of the second-order correction. */
  private readonly sides: Float64Array[];
  /** The heaviest weight, which is eliminated through `sum w = 1`. */
  private anchor = 0;

  constructor(
    private readonly terms: Terms,
    start: Float64Array,
  ) {
    const { count, size } = terms;
    const perTerm = (): Float64Array => new Float64Array(count);
    const perWeight = (): Float64Array => new Float64Array(size);
    [this.over, this.under, this.rise, this.fall] = [perTerm(), perTerm(), perTerm(), perTerm()];
    [this.predicted, this.corrected] = [perTerm(), perTerm()];
    this.sides = [perWeight(), perWeight(), perWeight()];
    this.a = perWeight();
    this.gram = new Gram(size);
    this.cholesky = new Cholesky(size);
    this.w = start.slice();
    for (let i = 0; i < count; i++) {
      terms.load(i, this.a);
      this.over[i] = dot(this.a, start);
      this.mu += Math.abs(this.over[i]) / count;
    }
    const { mu } = this;
    for (let i = 0; i < count; i++) {
      const error = this.over[i] / mu;
      const spread = Math.sqrt(error * error + 4);
      this.fall[i] = 2 / (2 + spread + error);
      this.rise[i] = 2 / (2 + spread - error);
      this.over[i] = mu / this.fall[i];
      this.under[i] = mu / this.rise[i];
    }
    this.slack = start.map((weight) => mu / weight);
  }

  /** Sets up the Newton system. Returns the loss of `w`, and the least loss that the slopes allow. */
  assemble(): [upper: number, lower: number] {
    const { terms, a, w, over, under, rise, fall, gram } = this;
    const [affine, centring] = this.sides;
    const dual = this.sides[2].fill(0);
    const anchor = argmax(w);
    this.anchor = anchor;
    affine.fill(0);
    centring.fill(0);
    gram.clear();
    let loss = 0;
    for (let i = 0; i < terms.count; i++) {
      const level = terms.load(i, a);
      const error = dot(a, w);
      loss += error * (error > 0 ? 1 - level : -level);
      const slope = rise[i] < 0.5 ? rise[i] - level : 1 - level - fall[i];
      const stiffness = 1 / (over[i] / fall[i] + under[i] / rise[i]);
      const pull = stiffness * error + slope;
      const push = stiffness * (1 / fall[i] - 1 / rise[i]);
      const base = a[anchor];
      for (let k = 0; k < a.length; k++) {
        dual[k] += slope * a[k];
        a[k] -= base;
        affine[k] -= pull * a[k];
        centring[k] += push * a[k];
      }
      gram.add(a, Math.sqrt(stiffness));
    }
    return [loss, dual[argmin(dual)]];
  }

  /** One predictor-corrector step. */
  advance(): void {
    const { w, slack, anchor, cholesky, gram } = this;
    const [affine, centring, correction] = this.sides;
    gram.add(this.a.fill(1), Math.sqrt(slack[anchor] / w[anchor]));
    const matrix = gram.finish();
    cholesky.members.length = 0;
    for (let k = 0; k < w.length; k++) {
      matrix[k * w.length + k] += slack[k] / w[k];
      if (k !== anchor) cholesky.push(matrix, k);
    }
    const guess = this.solve(affine);
    const target = this.predict(guess);
    const aims = guess.map((move, k) => target + move * slack[k] * (1 + move / w[k]));
    addScaled(centring.fill(0, anchor, anchor + 1), 1 / target, correction);
    const side = centring.map((entry, k) => target * entry + aims[k] / w[k] - aims[anchor] / w[anchor]);
    const move = this.solve(side);
    addScaled(move, 1, guess);
    this.correct(move, aims, target);
  }

  private solve(side: Float64Array): Float64Array {
    this.cholesky.solve(side);
    side[this.anchor] = 0;
    side[this.anchor] = -side.reduce((total, entry) => total + entry);
    return side;
  }

  /** Follows the step that aims at products of 0, and returns Mehrotra's target for them. */
  private predict(move: Float64Array): number {
    const { terms, a, w, slack, over, under, rise, fall, predicted, anchor } = this;
    const correction = this.sides[2].fill(0);
    // The fastest relative decline among the primal and the dual variables, and the products' changes.
    let [primal, dual, byPrimal, byBoth] = [1, 1, 0, 0];
    const follow = (product: number, change: number): void => {
      primal = Math.max(primal, 1 + change);
      dual = Math.max(dual, -change);
      byPrimal -= product * (1 + change);
      byBoth -= product * (1 + change) * change;
    };
    for (let k = 0; k < w.length; k++) follow(w[k] * slack[k], -1 - move[k] / w[k]);
    for (let i = 0; i < terms.count; i++) {
      terms.load(i, a);
      const stiffness = 1 / (over[i] / fall[i] + under[i] / rise[i]);
      // The two dot products stay separate to round as in `assemble`, because `stiffness` would magnify a difference.
      predicted[i] = stiffness * (dot(a, w) + dot(a, move));
      const [down, up] = [-predicted[i] / fall[i], predicted[i] / rise[i]];
      follow(over[i] * fall[i], down);
      follow(under[i] * rise[i], up);
      const push = stiffness * (over[i] * (1 + down) * down - under[i] * (1 + up) * up);
      const base = a[anchor];
      for (let k = 0; k < a.length; k++) correction[k] += push * (a[k] - base);
    }
    const total = this.mu * (2 * terms.count + w.length);
    const left = total + byPrimal / primal - (total + byPrimal) / dual + byBoth / (primal * dual);
    return this.mu * Math.min(1, Math.max(1e-3, left / total) ** 3);
  }

  private correct(move: Float64Array, aims: Float64Array, target: number): void {
    const { terms, a, w, slack, over, under, rise, fall, predicted, corrected } = this;
    // The new value of `over` or `under` if its dual variable, `fall` or `rise`, did not change.
    const landing = (size: number, partner: number, change: number): number =>
      (target + size * (1 + change / partner) * change) / partner;
    const slackMove = aims.map((aim, k) => (aim - slack[k] * (w[k] + move[k])) / w[k]);
    let [primal, dual] = [TO_BOUNDARY, TO_BOUNDARY];
    for (let k = 0; k < w.length; k++) {
      primal = Math.max(primal, -move[k] / w[k]);
      dual = Math.max(dual, -slackMove[k] / slack[k]);
    }
    for (let i = 0; i < terms.count; i++) {
      terms.load(i, a);
      const high = landing(over[i], fall[i], -predicted[i]);
      const low = landing(under[i], rise[i], predicted[i]);
      const change = (dot(a, w) + dot(a, move) - high + low) / (over[i] / fall[i] + under[i] / rise[i]);
      corrected[i] = change;
      primal = Math.max(primal, 1 - high / over[i] - change / fall[i], 1 - low / under[i] + change / rise[i]);
      dual = Math.max(dual, change / fall[i], -change / rise[i]);
    }
    const [primalStep, dualStep] = [TO_BOUNDARY / primal, TO_BOUNDARY / dual];
    addScaled(w, primalStep, move);
    addScaled(slack, dualStep, slackMove);
    let products = dot(toSimplex(w), slack);
    for (let i = 0; i < terms.count; i++) {
      const change = corrected[i];
      over[i] += primalStep * (landing(over[i], fall[i], -predicted[i]) + over[i] * (change / fall[i] - 1));
      under[i] += primalStep * (landing(under[i], rise[i], predicted[i]) - under[i] * (change / rise[i] + 1));
      fall[i] -= dualStep * change;
      rise[i] += dualStep * change;
      products += over[i] * fall[i] + under[i] * rise[i];
    }
    this.mu = products / (2 * terms.count + w.length);
  }
}

/**
 * Minimises a sum of pinball terms over the simplex by Mehrotra's interior-point method, from positive
 * weights `start`. The bound is the value of the dual programme.
 */
export function minimisePinballs(terms: Terms, start: Float64Array): Solution {
  const programme = new Programme(terms, start);
  const { w } = programme;
  const weights = start.slice();
  const floor = 1e-17 * programme.mu * terms.count;
  let [least, lower] = [Infinity, 0];
  for (let step = 0; step < MAX_STEPS && programme.mu > 0; step++) {
    const [loss, bound] = programme.assemble();
    if (loss < least) {
      least = loss;
      weights.set(w);
    }
    if (bound > lower) lower = bound;
    const left = programme.mu * (2 * terms.count + w.length);
    if (least - lower <= TOLERANCE * least || left <= Math.max(1e-3 * TOLERANCE * least, floor)) break;
    programme.advance();
  }
  return { weights, lower };
}
