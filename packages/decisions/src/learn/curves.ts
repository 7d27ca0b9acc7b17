import type {
  Bound,
  DiscountedPoint,
  EntropyBound,
  Estimate,
  Expectations,
  Merging,
  MergingPoint,
} from "@noregret/processes";
import { exactly, leastBound, roundedUp } from "@noregret/processes/internal";
import { costBounds, type Stakes } from "../cost/cost-bounds.ts";
import { type DiscountedField, discountedBounds } from "../cost/discounted-bounds.ts";
import type { Curve, LearnCurves, LearnField } from "./result.ts";

/** A point's own bounds, and those on its cost. Where a value is simulated, its least bound stands in. */
export function boundsAt(point: MergingPoint, problem: Stakes | undefined): Bound<LearnField>[] {
  if (!problem) return point.bounds;
  const entropy = exactly(point.relativeEntropy) ?? leastBound(point.bounds, "relativeEntropy");
  const error = exactly(point.meanTV) ?? leastBound(point.bounds, "meanTV");
  const onCost = costBounds(problem, entropy === null ? null : entropy / point.n, error);
  return [...point.bounds, ...onCost.map((bound) => roundedUp(bound, exactly(point.quantity)))];
}

/** A discounted point's values, under the names that a result gives them. */
export function discountedEstimates(point: DiscountedPoint): Record<DiscountedField, Estimate | null> {
  return { discountedKL: point.relativeEntropy, discountedTV: point.meanTV, cost: point.quantity };
}

/** The bounds on a discounted point, given the `known` bounds on D_n. */
export function discountedBoundsAt(
  point: DiscountedPoint,
  problem: Stakes | undefined,
  known: readonly EntropyBound[],
): Bound<LearnField>[] {
  const { delta, omitted } = point;
  const exact = { relativeEntropy: exactly(point.relativeEntropy), meanTV: exactly(point.meanTV), omitted };
  const estimates = discountedEstimates(point);
  return discountedBounds(problem, delta, known, exact).map((bound) =>
    roundedUp(bound, exactly(estimates[bound.of])),
  );
}

/** Draws out of the points and their bounds the curve of one quantity, whose bounds are those on `field`. */
function curvesAlong(
  points: readonly Expectations[],
  bounds: readonly Bound[][],
): (quantity: keyof Expectations, field: LearnField) => Curve {
  return (quantity, field) => {
    const estimates = points.flatMap((point) => point[quantity] ?? []);
    const errors = estimates.flatMap((estimate) => estimate.standardError ?? []);
    return {
      value: estimates.map((estimate) => estimate.value),
      standardError: errors.length > 0 ? errors : null,
      paper: bounds.map((list) => leastBound(list, field, "paper")),
      sharp: bounds.map((list) => leastBound(list, field)),
    };
  };
}

/** The points, rearranged as a list for each line of a chart. */
export function curvesOf(
  { points, discountedPoints }: Merging,
  problem: Stakes | undefined,
  known: readonly EntropyBound[],
): LearnCurves {
  const plain = curvesAlong(
    points,
    points.map((point) => boundsAt(point, problem)),
  );
  const discounted = curvesAlong(
    discountedPoints,
    discountedPoints.map((point) => discountedBoundsAt(point, problem, known)),
  );
  return {
    n: points.map((point) => point.n),
    relativeEntropy: plain("relativeEntropy", "relativeEntropy"),
    meanTV: plain("meanTV", "meanTV"),
    cost: problem ? plain("quantity", "cost") : null,
    ...(discountedPoints.length > 0 && {
      discounted: {
        delta: discountedPoints.map((point) => point.delta),
        relativeEntropy: discounted("relativeEntropy", "discountedKL"),
        meanTV: discounted("meanTV", "discountedTV"),
        cost: problem ? discounted("quantity", "cost") : null,
      },
    }),
  };
}
