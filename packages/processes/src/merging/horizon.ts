import { InputError, requireFraction, requireInteger } from "@noregret/core";

/** The steps to add up. */
export interface Horizon {
  n: number;
  /** If given, the discounted sums are kept too. */
  delta?: number;
}

/** A discounted sum stops when the steps that remain weigh no more than this. */
export const TRUNCATION = 1e-14;

const POINTS = 200;
const DISCOUNTS = 12;

function stepsUnder(delta: number): number {
  return Math.ceil(Math.log(TRUNCATION) / Math.log(delta));
}

/** The horizon for a number of steps or a discount factor: exactly one of them. */
export function settleHorizon({ n, delta }: Partial<Horizon>): Horizon {
  if (n !== undefined && delta === undefined) return { n: requireInteger(n, "n", 1) };
  if (delta === undefined || n !== undefined) {
    throw new InputError("Give either n, a number of steps, or delta, a discount factor; one and not both.", {
      code: "invalid-setting",
    });
  }
  const steps = stepsUnder(requireFraction(delta, "delta"));
  if (!Number.isSafeInteger(steps))
    throw new InputError(`delta is too close to 1; got ${delta}.`, { code: "invalid-setting" });
  return { n: steps, delta };
}

/**
 * The discount factors at which curves are kept, each with the steps that its sums need. The last is the horizon's
 * own, and their values of `1/(1 - delta)` are even on a log scale. Without discounting there are none.
 */
export function discounts({ n, delta }: Horizon): Required<Horizon>[] {
  if (delta === undefined) return [];
  const lower = Array.from({ length: DISCOUNTS - 1 }, (_, i) => 1 - (1 - delta) ** ((i + 1) / DISCOUNTS));
  const usable = lower.filter((each) => each > 0 && each < delta);
  return [...usable.map((each) => ({ n: stepsUnder(each), delta: each })), { n, delta }];
}

/** The values of n at which curves are kept: all of them for a short run, and else even on a log scale. */
export function checkpoints(n: number): number[] {
  if (n <= POINTS) return Array.from({ length: n }, (_, i) => i + 1);
  const decades = Math.log10(n);
  const perDecade = Math.floor(POINTS / decades);
  const marks = Array.from({ length: Math.ceil(decades * perDecade) }, (_, i) =>
    Math.round(10 ** (i / perDecade)),
  );
  return [...new Set(marks.filter((mark) => mark < n)), n];
}
