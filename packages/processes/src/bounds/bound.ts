/** A theorem's upper bound on one quantity. */
export interface Bound<Field extends string = string> {
  /** The result's id in docs/methods/theory.md. */
  id: string;
  /** The field that it bounds. */
  of: Field;
  value: number;
  /** `paper` marks a bound of Gossner and Tomala (2008). */
  source: "paper" | "extension";
  formula: string;
}

/** A value near a quantity or a bound, which guarantees nothing. */
export interface Approximation<Field extends string = string> {
  id: string;
  of: Field;
  value: number;
  /** What it is, in a few words. */
  note: string;
}

/**
 * `bound`, raised to the exact value that it bounds if rounding alone has left it below. Several bounds are
 * attained, and then the two are one number computed in two ways.
 */
export function roundedUp<Field extends string>(
  bound: Bound<Field>,
  exact: number | undefined,
): Bound<Field> {
  const rounding = exact !== undefined && exact > bound.value && exact <= bound.value * (1 + 1e-9) + 1e-15;
  return rounding ? { ...bound, value: exact } : bound;
}

/** The least of the bounds on `field`, from `source` if one is given; null if there is none. */
export function leastBound(bounds: readonly Bound[], field: string, source?: Bound["source"]): number | null {
  const chosen = bounds.filter((bound) => bound.of === field && (!source || bound.source === source));
  return chosen.length > 0 ? Math.min(...chosen.map((bound) => bound.value)) : null;
}
