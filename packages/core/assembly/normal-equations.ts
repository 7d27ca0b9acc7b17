import { add, both, get, mul, put, sub, sumOf } from "./lanes";

// A matrix is stored by rows of `stride` bytes, a multiple of 16, and only its upper triangle matters.
// So a row can be swept in whole pairs, from the pair that holds its diagonal. Rows go two at a time too.

export function addOuter(matrix: usize, x: usize, rows: usize, stride: usize, weight: f64, keep: f64): void {
  const end = (rows + 1) << 3;
  const kept = both(keep);
  for (let i: usize = 0; i < rows; i += 2) {
    const top = matrix + i * stride;
    const upper = both(weight * load<f64>(x + (i << 3)));
    // An odd last row stands in for its own partner.
    const step = usize(i + 1 < rows);
    const bottom = top + step * stride;
    const lower = both(weight * load<f64>(x + ((i + step) << 3)));
    for (let j = i << 3; j < end; j += 16) {
      const pair = get(x + j, false);
      const below = add(mul(kept, get(bottom + j, false)), mul(lower, pair));
      put(top + j, add(mul(kept, get(top + j, false)), mul(upper, pair)), false);
      put(bottom + j, below, false);
    }
  }
}

// An elimination keeps its factors `U = D L` in rows of the longest length: a row of U, then the same row of L.
const L: usize = 8 * 24;
const ROW: usize = 2 * L;

/** Fills `work` with the factors. After an odd last row comes one that has no meaning. */
function eliminate(work: usize, matrix: usize, rows: usize, stride: usize, first: f64, rest: f64): void {
  const end = (rows + 1) << 3;
  let penalty = first;
  for (let i: usize = 0; i < rows; i += 2) {
    const diagonal = i << 3;
    const row = work + i * ROW;
    const given = matrix + i * stride;
    const next = i + 1 < rows ? stride : 0;
    for (let j = diagonal; j < end; j += 16) {
      let top = get(given + j, false);
      let bottom = get(given + next + j, false);
      for (let above = work + diagonal, at = work + j; at < row; above += 2 * ROW, at += 2 * ROW) {
        const a = v128.load(at);
        const b = v128.load(at, ROW);
        top = sub(top, add(mul(v128.load64_splat(above, L), a), mul(v128.load64_splat(above, ROW + L), b)));
        bottom = sub(
          bottom,
          add(mul(v128.load64_splat(above, L + 8), a), mul(v128.load64_splat(above, ROW + L + 8), b)),
        );
      }
      v128.store(row + j, top);
      v128.store(row + j, bottom, ROW);
    }
    const topInverse = 1 / (load<f64>(row + diagonal) + penalty);
    const link = load<f64>(row + diagonal, 8) * topInverse;
    const bottomInverse =
      1 / (load<f64>(row + diagonal, ROW + 8) + rest - link * load<f64>(row + diagonal, 8));
    for (let at = row + diagonal; at < row + end; at += 16) {
      const top = v128.load(at);
      const bottom = sub(v128.load(at, ROW), mul(both(link), top));
      v128.store(at, mul(top, both(topInverse)), L);
      v128.store(at, bottom, ROW);
      v128.store(at, mul(bottom, both(bottomInverse)), ROW + L);
    }
    penalty = rest;
  }
}

/** Solves up to 22 equations, with the penalty `first` on the first coefficient and `rest` on the others. */
export function solveRidge(
  solution: usize,
  work: usize,
  matrix: usize,
  rows: usize,
  stride: usize,
  first: f64,
  rest: f64,
): void {
  inline.always(eliminate(work, matrix, rows, stride, first, rest));
  const target = rows << 3;
  let last = target;
  let lone: f64 = 0;
  if (rows & 1) {
    last -= 8;
    lone = load<f64>(work + (rows - 1) * ROW + target, L);
  }
  // With -1 for the target, a row of L times the solution is 0.
  const tail = rows & 1 ? f64x2(lone, -1) : f64x2(-1, 0);
  v128.store(solution + last, tail);
  for (let diagonal = last; diagonal > 0; ) {
    diagonal -= 16;
    const row = work + (diagonal >> 3) * ROW;
    let top = both(0);
    let bottom = both(0);
    for (let j = last; j > diagonal; j -= 16) {
      const known = get(solution + j, false);
      top = sub(top, mul(v128.load(row + j, L), known));
      bottom = sub(bottom, mul(v128.load(row + j, ROW + L), known));
    }
    const second = sumOf(bottom);
    v128.store(solution + diagonal, f64x2(sumOf(top) - load<f64>(row + diagonal, L + 8) * second, second));
  }
}
