import { LimitError } from "@noregret/core";
import type { Loss } from "../losses/loss.ts";
import type { Hindsight } from "./hindsight.ts";

/** Multiplications that a default blend may spend on hindsight: a few seconds. */
const BUDGET = 4e9;
/** A blend may also spend this many multiplications per number in the table, which is in proportion to reading it. */
const PER_NUMBER = 1000;
/** An oracle that the caller asks for may do this many times the default work, which takes some minutes. */
const PATIENCE = 100;
const MAX_EXPERTS = 4000;

function work(rows: number, experts: number, { form, width }: Loss): number {
  if (!form) return 200 * experts * (rows * width * (experts + 10) + experts ** 2);
  const once = form.kind === "square" || form.kind === "brier";
  const steps = once ? 1 : form.kind === "expectile" || form.kind === "log" ? 10 : 30;
  const terms = form.kind === "log" ? rows : rows * width;
  return steps * ((terms * experts ** 2) / 2 + experts ** 3 / 3);
}

function allowance(rows: number, experts: number, loss: Loss): number {
  return Math.max(BUDGET, PER_NUMBER * rows * experts * loss.width);
}

/**
 * Whether `bestConvex` is cheap enough to run unasked: about 4e9 multiplications, or 1,000 for each number
 * in the table if that is more. Square loss passes up to about 2,000 experts; absolute loss up to 66 experts on
 * any number of rows, 160 on 10,000 rows and 440 on 1,000.
 */
export function hindsightIsAffordable(rows: number, experts: number, loss: Loss): boolean {
  return work(rows, experts, loss) <= allowance(rows, experts, loss);
}

/** Refuses a problem that would run for more than some minutes, or whose matrices would not fit in memory. */
export function requireSolvable({ rows, experts, loss }: Hindsight): void {
  const allowed = PATIENCE * allowance(rows.length, experts, loss);
  if (experts <= MAX_EXPERTS && work(rows.length, experts, loss) <= allowed) return;
  throw new LimitError(
    `The best weights for ${experts} experts on ${rows.length} rows under ${loss.name} loss are too costly to find. Use fewer experts.`,
  );
}
