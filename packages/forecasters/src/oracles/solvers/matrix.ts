import { addProducts } from "@noregret/kernels";
import type { ErrorTerms } from "./terms.ts";

const BLOCK = 64;

/** `a . b`. */
export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let k = 0; k < a.length; k++) total += a[k] * b[k];
  return total;
}

/** `target += factor * source`. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let k = 0; k < target.length; k++) target[k] += factor * source[k];
}

/** Scales non-negative entries to sum to 1, in place. */
export function toSimplex(weights: Float64Array): Float64Array {
  let total = 0;
  for (let k = 0; k < weights.length; k++) total += weights[k];
  for (let k = 0; k < weights.length; k++) weights[k] /= total;
  return weights;
}

/** A running sum of outer products. Vectors are held back and multiplied in blocks, which is several times faster. */
export class Gram {
  private readonly matrix: Float64Array;
  private readonly block: Float64Array;
  private held = 0;

  constructor(private readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.block = new Float64Array(size * BLOCK);
  }

  clear(): void {
    this.matrix.fill(0);
  }

  /** Adds `(factor a)(factor a)'`. */
  add(a: Float64Array, factor: number): void {
    const { block, size, held } = this;
    for (let k = 0; k < size; k++) block[held * size + k] = factor * a[k];
    if (++this.held === BLOCK) this.flush();
  }

  /** Adds `a a'` for every term, each loaded straight into the block. */
  addTerms(terms: ErrorTerms): void {
    for (let i = 0; i < terms.count; i++) {
      terms.load(i, this.block, this.held * this.size);
      if (++this.held === BLOCK) this.flush();
    }
  }

  /** Returns the symmetric sum, row by row. It is this object's own array and not a copy. */
  finish(): Float64Array {
    this.flush();
    const { matrix, size } = this;
    for (let j = 0; j < size; j++) for (let k = 0; k < j; k++) matrix[k * size + j] = matrix[j * size + k];
    return matrix;
  }

  private flush(): void {
    addProducts(this.matrix, this.block, this.size, this.held);
    this.held = 0;
  }
}

/** A pivot below this share of its diagonal entry is rounding noise. */
const PIVOT_FLOOR = 1e-15;

/**
 * The Cholesky factor of a symmetric matrix on a changing set of its coordinates. A pivot that collinear
 * coordinates wipe out is raised to a floor, as if by a tiny ridge.
 */
export class Cholesky {
  /** The coordinates, in the order of the factor's rows. */
  readonly members: number[] = [];
  private readonly factor: Float64Array;

  constructor(private readonly size: number) {
    this.factor = new Float64Array(size * size);
  }

  /** Takes in one more coordinate of `matrix`. */
  push(matrix: Float64Array, coordinate: number): void {
    const { factor, members, size } = this;
    const count = members.length;
    const at = count * size;
    const diagonal = matrix[coordinate * size + coordinate];
    let pivot = diagonal;
    for (let j = 0; j < count; j++) {
      let entry = matrix[coordinate * size + members[j]];
      for (let k = 0; k < j; k++) entry -= factor[at + k] * factor[j * size + k];
      factor[at + j] = entry / factor[j * size + j];
      pivot -= factor[at + j] * factor[at + j];
    }
    factor[at + count] = Math.sqrt(Math.max(Math.abs(pivot), PIVOT_FLOOR * diagonal));
    members.push(coordinate);
  }

  /** Drops the member at `position`, and restores the triangle by rotations. */
  remove(position: number): void {
    const { factor, members, size } = this;
    members.splice(position, 1);
    const count = members.length;
    factor.copyWithin(position * size, (position + 1) * size, (count + 1) * size);
    for (let j = position; j < count; j++) {
      const length = Math.hypot(factor[j * size + j], factor[j * size + j + 1]);
      const cos = factor[j * size + j] / length;
      const sin = factor[j * size + j + 1] / length;
      for (let at = j * size + j; at < count * size; at += size) {
        const left = factor[at];
        factor[at] = cos * left + sin * factor[at + 1];
        factor[at + 1] = cos * factor[at + 1] - sin * left;
      }
    }
  }

  /** Solves `matrix x = b` on the members, in place. Other entries of `b` are left as they are. */
  solve(b: Float64Array): void {
    const { factor, members, size } = this;
    for (let j = 0; j < members.length; j++) {
      let entry = b[members[j]];
      for (let k = 0; k < j; k++) entry -= factor[j * size + k] * b[members[k]];
      b[members[j]] = entry / factor[j * size + j];
    }
    for (let j = members.length - 1; j >= 0; j--) {
      const entry = b[members[j]] / factor[j * size + j];
      b[members[j]] = entry;
      for (let k = 0; k < j; k++) b[members[k]] -= factor[j * size + k] * entry;
    }
  }
}
