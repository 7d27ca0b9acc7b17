import { InputError, requireKnownOptions } from "@noregret/core";
import {
  type Approximation,
  type DiscountedPoint,
  type Estimate,
  entropyBounds,
  type Merging,
  type MergingOptions,
  type Pending,
  type Process,
  prepareMerging,
} from "@noregret/processes";
import { complete, exactly } from "@noregret/processes/internal";
import { costBounds } from "../cost/cost-bounds.ts";
import { observationsNeeded, patienceNeeded } from "../cost/needed.ts";
import { type DecisionProblem, requireSize } from "../problems/problem.ts";
import { boundsAt, curvesOf, discountedBoundsAt, discountedEstimates } from "./curves.ts";
import type { LearnField, LearnResult, Sufficient } from "./result.ts";

/** A truth, a belief, and how long to watch them. */
export interface Learning extends Omit<MergingOptions, "quantity"> {
  truth: Process;
  belief: Process;
  /** Left out, there is no cost: only the prediction error and the relative entropy. */
  problem?: DecisionProblem;
  /** Also ask how many observations, or how much patience, bring the cost down to this. */
  epsilon?: number;
}

type Estimates = Partial<Record<LearnField, Estimate | null>>;
type Findings = Pick<LearnResult, "n" | "delta" | "truncation" | "bounds" | "approximations"> & {
  estimates: Estimates;
};

function overSteps({ problem }: Learning, merged: Merging): Findings {
  const { n, relativeEntropy, meanTV, quantity } = merged;
  const guesses =
    problem && exactly(relativeEntropy) === undefined
      ? costBounds(problem, relativeEntropy.value / n, null)
      : [];
  const note = "the paper's bound at the simulated entropy";
  const approximations: Approximation<LearnField>[] = guesses
    .filter(({ source }) => source === "paper")
    .map(({ id, of, value }) => ({ id, of, value, note }));
  return {
    n,
    estimates: { relativeEntropy, meanTV, cost: quantity },
    bounds: boundsAt(merged, problem),
    approximations: [...merged.approximations, ...approximations],
  };
}

function discounted({ truth, belief, problem }: Learning, n: number, sums: DiscountedPoint): Findings {
  return {
    delta: sums.delta,
    truncation: { steps: n, weight: sums.omitted },
    estimates: discountedEstimates(sums),
    bounds: discountedBoundsAt(sums, problem, entropyBounds(truth, belief)),
    approximations: [],
  };
}

function sufficient({ truth, belief, problem, epsilon }: Learning): Sufficient | null {
  if (epsilon === undefined) return null;
  if (!problem)
    throw new InputError("epsilon is a target for the cost, so it needs a payoff.", {
      code: "conflicting-settings",
    });
  return {
    epsilon,
    observations: observationsNeeded(problem, truth, belief, epsilon),
    patience: patienceNeeded(problem, truth, belief, epsilon),
  };
}

function summarise(learning: Learning, merged: Merging, enough: Sufficient | null): LearnResult {
  const { truth, belief, problem } = learning;
  const { estimates, bounds, approximations, ...horizon } = merged.discounted
    ? discounted(learning, merged.n, merged.discounted)
    : overSteps(learning, merged);
  const pick = (part: keyof Estimate): Partial<Record<LearnField, number>> =>
    Object.fromEntries(
      Object.entries(estimates)
        .map(([field, estimate]) => [field, estimate?.[part] ?? null])
        .filter(([, value]) => value !== null),
    );
  return {
    truth: truth.name,
    belief: belief.name,
    letters: truth.size,
    payoff: problem ? { name: problem.name, ...problem.constants } : null,
    ...horizon,
    ...pick("value"),
    cost: estimates.cost?.value ?? null,
    method: merged.method,
    how: merged.how,
    states: merged.states,
    simulation: merged.simulation,
    standardErrors: pick("standardError"),
    bounds,
    approximations,
    diagnostics: merged.diagnostics,
    sufficient: enough,
    curves: curvesOf(merged, problem, entropyBounds(truth, belief)),
  };
}

/** The first half of {@link costOfLearning}, for callers that spread the simulation over threads. */
export function prepareLearning(learning: Learning): Pending<LearnResult> {
  requireKnownOptions(
    learning,
    ["truth", "belief", "problem", "epsilon", "n", "delta", "method", "budget", "runs", "seed", "onProgress"],
    "costOfLearning",
  );
  const { truth, belief, problem, epsilon: _, ...options } = learning;
  if (problem) requireSize(problem, truth.size);
  const enough = sufficient(learning);
  const pending = prepareMerging(truth, belief, { ...options, quantity: problem?.cost });
  return { ...pending, finish: (batches) => summarise(learning, pending.finish(batches), enough) };
}

/**
 * [cost] [discounted] What an agent who acts on `belief` expects to lose against one who knows `truth`:
 * per step over `n` steps, or discounted by `delta`; with the prediction error, and every bound that applies.
 *
 * @example
 * costOfLearning({ truth: iid([0.7, 0.3]), belief: laplace(2), problem: guess(2), n: 10_000 }).cost; // 0.000175
 */
export function costOfLearning(learning: Learning): LearnResult {
  return complete(prepareLearning(learning), learning.onProgress);
}
