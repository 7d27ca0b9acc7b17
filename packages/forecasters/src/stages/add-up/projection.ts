import type { Proposal, Sum } from "./labelling.ts";

/** The limits are far above what real hierarchies need. The result adds up even if one is reached. */
const MOST_STEPS = 50;
const MOST_ITERATIONS = 1000;

/**
 * Finds the forecasts z that add up, have their leaves at or above their floors, and minimise Σ (z - f)² / v.
 *
 * Theorem (van Erven and Cugliari 2015). Such forecasts are a convex set, and z is the projection of f on it. So if the
 * outcomes y are in the set, |y - z|² <= |y - f|² - |z - f|² in that weighted norm.
 *
 * Each sum has a multiplier, which Newton's method finds. A step is solved by conjugate gradients, preconditioned by the
 * exact solution on a tree of the largest sums, so a plain hierarchy needs one iteration. Every vector here has an entry
 * for each series, whether that is a leaf or a sum.
 */
export class Projection {
  /** The caller writes f, v and the floors. A leaf whose v is 0 stays where it is, and a sum whose v is 0 has no say. */
  readonly forecast: Float64Array;
  readonly variance: Float64Array;
  readonly floor: Float64Array;
  private readonly leaves: Int32Array;
  private readonly sums: readonly Sum[];
  /** The sums that nest, from the largest down; and for each of those and each leaf, the one above it. */
  private readonly tree: number[] = [];
  private readonly parent: Int32Array;
  private readonly work: Record<string, Float64Array>;

  constructor({ leaves, sums, levels: { length } }: Proposal) {
    // One more entry stands for the parent of those that have none.
    const vector = (): Float64Array => new Float64Array(length + 1);
    [this.forecast, this.variance, this.floor] = [vector(), vector(), vector()];
    const names = "z multiplier trial gap step free weight residual solved direction move pull mass".split(
      " ",
    );
    this.work = Object.fromEntries(names.map((name) => [name, vector()]));
    this.leaves = leaves;
    this.sums = sums;
    this.parent = new Int32Array(length).fill(length);
    for (const { series, parts } of sums.toSorted((a, b) => b.parts.length - a.parts.length)) {
      const above = this.parent[parts[0]];
      if (parts.some((part) => this.parent[part] !== above)) continue;
      this.tree.push(series);
      this.parent[series] = above;
      for (const part of parts) this.parent[part] = series;
    }
  }

  /** Sets each sum to the total of its parts. */
  addUp(values: Float64Array): void {
    for (const { series, parts } of this.sums) {
      let total = 0;
      for (let p = 0; p < parts.length; p++) total += values[parts[p]];
      values[series] = total;
    }
  }

  /** Sets each leaf to the total of the sums that it is part of. */
  handDown(values: Float64Array): void {
    const { leaves } = this;
    for (let j = 0; j < leaves.length; j++) values[leaves[j]] = 0;
    for (const { series, parts } of this.sums) {
      const value = values[series];
      for (let p = 0; p < parts.length; p++) values[parts[p]] += value;
    }
  }

  /** The projection. It is valid until the next call. */
  solve(): Float64Array {
    const { z, multiplier, trial, gap, step, weight } = this.work;
    let size = 0;
    for (const { series } of this.sums) {
      weight[series] = this.variance[series] > 0 ? 1 / this.variance[series] : 0;
      size += weight[series] * this.forecast[series] ** 2;
    }
    const slope = (): number =>
      this.sums.reduce((total, { series }) => total + gap[series] * step[series], 0);
    let distance = this.evaluate(multiplier.fill(0));
    for (let n = 0, enough = 1e-18 * distance + 1e-24 * size; n < MOST_STEPS && distance > enough; n++) {
      this.newtonStep();
      // The dual is concave, so a step has not gone too far while the slope along it is still positive.
      for (let length = 1, start = slope(); ; ) {
        for (const { series } of this.sums) trial[series] = multiplier[series] + length * step[series];
        distance = this.evaluate(trial);
        const there = slope();
        if (!(there < -1e-3 * start) || length < 1e-9) break;
        length *= Math.min(0.999, Math.max(0.1, start / (start - there)));
      }
      multiplier.set(trial);
    }
    return z;
  }

  /** Sets z and the gaps for some multipliers, and returns twice the duality gap. z is within its root of the solution. */
  private evaluate(multipliers: Float64Array): number {
    const { forecast, variance, floor, leaves } = this;
    const { z, gap, free, weight } = this.work;
    this.handDown(multipliers);
    for (let j = 0; j < leaves.length; j++) {
      const s = leaves[j];
      const wanted = forecast[s] + variance[s] * multipliers[s];
      z[s] = Math.max(floor[s], wanted);
      free[s] = wanted >= floor[s] ? variance[s] : 0;
    }
    this.addUp(z);
    let total = 0;
    for (const { series: s } of this.sums) {
      gap[s] = forecast[s] - variance[s] * multipliers[s] - z[s];
      total += weight[s] * gap[s] ** 2;
    }
    return total;
  }

  /**
   * With A adding leaves up to sums, solves (1 / free + A' weight A) x = A' weight gap for the leaves' move x, and sets
   * step = weight (gap - A x). Directions are kept divided by `free`, which is 0 for a leaf that is held at its floor.
   */
  private newtonStep(): void {
    const { leaves, sums } = this;
    const { gap, step, free, weight, residual, solved, direction, move, pull } = this.work;
    for (const { series: s } of sums) residual[s] = step[s] = weight[s] * gap[s];
    this.handDown(residual);
    direction.fill(0);
    let [before, now] = [Infinity, this.solveOnTree()];
    for (let n = 0, enough = 1e-14 * now; now > enough && n < MOST_ITERATIONS; n++) {
      let curvature = 0;
      for (let j = 0; j < leaves.length; j++) {
        const s = leaves[j];
        direction[s] = solved[s] + (now / before) * direction[s];
        move[s] = free[s] * direction[s];
        curvature += move[s] * direction[s];
      }
      this.addUp(move);
      for (const { series: s } of sums) {
        pull[s] = weight[s] * move[s];
        curvature += pull[s] * move[s];
      }
      this.handDown(pull);
      const length = now / curvature;
      for (let j = 0; j < leaves.length; j++)
        residual[leaves[j]] -= length * (direction[leaves[j]] + pull[leaves[j]]);
      for (const { series: s } of sums) step[s] -= length * pull[s];
      before = now;
      now = this.solveOnTree();
    }
  }

  /** Solves the same equations with only the tree's sums, in a pass up and a pass down, and returns the residual's size. */
  private solveOnTree(): number {
    const { leaves, tree, parent } = this;
    const { free, weight, residual, solved, mass } = this.work;
    solved.fill(0);
    mass.fill(0);
    for (let j = 0; j < leaves.length; j++) {
      const s = leaves[j];
      solved[parent[s]] += free[s] * residual[s];
      mass[parent[s]] += free[s];
    }
    for (let i = tree.length - 1; i >= 0; i--) {
      const s = tree[i];
      solved[parent[s]] += solved[s] / (1 + mass[s] * weight[s]);
      mass[parent[s]] += mass[s] / (1 + mass[s] * weight[s]);
    }
    solved[parent.length] = 0;
    for (const s of tree) solved[s] = (solved[parent[s]] - weight[s] * solved[s]) / (1 + mass[s] * weight[s]);
    let size = 0;
    for (let j = 0; j < leaves.length; j++) {
      const s = leaves[j];
      solved[s] = residual[s] + solved[parent[s]];
      size += free[s] * solved[s] * residual[s];
    }
    return size;
  }
}
