import { Cholesky } from "./matrix.ts";

/**
 * Minimises `gradient . (x - from) + (x - from)' hessian (x - from)/2` over `x >= 0`, by Lawson and Hanson's
 * active-set method from the point `from`. Only coordinates above 0 are ever factored.
 */
export function minimiseQuadratic(
  hessian: Float64Array,
  gradient: Float64Array,
  from: Float64Array,
): Float64Array {
  const size = from.length;
  const x = from.slice();
  const slope = gradient.slice();
  const step = new Float64Array(size);
  const free = new Cholesky(size);
  const { members } = free;
  // Marks coordinates that entered but could not rise. Their slope was rounding noise, so they are not tried again.
  const spent = new Uint8Array(size);
  for (let k = 0; k < size; k++) if (x[k] > 0) free.push(hessian, k);

  for (let turn = 0; turn < 10 * size + 10; turn++) {
    for (const k of members) step[k] = -slope[k];
    free.solve(step);
    let length = 1;
    let blocking = -1;
    for (let j = 0; j < members.length; j++) {
      const k = members[j];
      if (x[k] + length * step[k] >= 0) continue;
      length = -x[k] / step[k];
      blocking = j;
    }
    for (const k of members) {
      const move = length * step[k];
      x[k] = Math.max(0, x[k] + move);
      for (let j = 0; j < size; j++) slope[j] += move * hessian[k * size + j];
    }
    if (blocking >= 0) {
      x[members[blocking]] = 0;
      if (length === 0) spent[members[blocking]] = 1;
      free.remove(blocking);
      continue;
    }
    let entering = -1;
    let steepest = 0;
    for (let k = 0; k < size; k++) {
      const descent = -slope[k] / Math.sqrt(hessian[k * size + k]);
      if (x[k] > 0 || spent[k] || !(descent > steepest) || members.includes(k)) continue;
      steepest = descent;
      entering = k;
    }
    if (entering < 0) break;
    free.push(hessian, entering);
  }
  return x;
}
