import { createRandom } from "@noregret/core";
import { addScaled, dot } from "./matrix.ts";

/** The value at `x`, with a subgradient written out. Infinity outside the function's domain. */
export type Objective = (x: Float64Array, gradient: Float64Array) => number;

interface Point {
  x: Float64Array;
  value: number;
  gradient: Float64Array;
}

function visit(objective: Objective, x: Float64Array): Point {
  const gradient = new Float64Array(x.length);
  return { x, value: objective(x, gradient), gradient };
}

/** A line search for a step that meets the weak Wolfe conditions or, failing that, at least lowers the value. */
function search(objective: Objective, from: Point, direction: Float64Array): Point {
  const slope = dot(from.gradient, direction);
  let best = from;
  for (let trial = 0, low = 0, high = Infinity, length = 1; trial < 60 && slope < 0; trial++) {
    const x = from.x.slice();
    addScaled(x, length, direction);
    const point = visit(objective, x);
    if (point.value < from.value + 1e-4 * length * slope) {
      if (dot(point.gradient, direction) > 0.5 * slope) return point;
      [best, low] = [point, length];
    } else if (-length * slope < Number.EPSILON * Math.abs(from.value)) break;
    else high = length;
    length = high < Infinity ? (low + high) / 2 : 2 * length;
  }
  return best;
}

function run(objective: Objective, start: Point, radius: number): Point {
  const size = start.x.length;
  const inverse = Array.from({ length: size }, () => new Float64Array(size));
  const norm = Math.sqrt(dot(start.gradient, start.gradient));
  for (let k = 0; k < size; k++) inverse[k][k] = radius / norm;
  let point = start;
  for (let step = 0; step < 200 * size + 200; step++) {
    const { x, gradient } = point;
    const direction = x.map((_, k) => -dot(inverse[k], gradient));
    const next = search(objective, point, direction);
    if (next === point) break;
    point = next;
    const moved = next.x.map((entry, k) => entry - x[k]);
    const turned = next.gradient.map((entry, k) => entry - gradient[k]);
    const curvature = dot(moved, turned);
    if (!(curvature > 0)) continue;
    const image = x.map((_, k) => dot(inverse[k], turned) / curvature);
    const stretch = (1 + dot(image, turned)) / curvature;
    for (let k = 0; k < size; k++) {
      addScaled(inverse[k], stretch * moved[k] - image[k], moved);
      addScaled(inverse[k], -moved[k], image);
    }
  }
  return point;
}

/**
 * Minimises by BFGS, with first steps of length about `radius`, restarting until two runs agree. With this line
 * search it also converges at kinks, as Lewis and Overton observed (2013).
 */
export function bfgs(objective: Objective, start: Float64Array, radius: number): Float64Array {
  const random = createRandom("bfgs");
  let best = visit(objective, start);
  for (let restart = 0, jitter = radius / 100; restart < 12; restart++, jitter /= 10) {
    // At a kink the subgradient may give no direction of descent, so each run starts from a slightly perturbed point.
    const nearby = best.x.map((entry) => entry + jitter * random.normal());
    const aside = visit(objective, nearby);
    if (aside.value === Infinity) continue;
    const before = best.value;
    const found = run(objective, aside, radius);
    if (found.value < before) best = found;
    if (Math.abs(before - found.value) <= 1e-10 * Math.abs(before)) break;
  }
  return best.x;
}
