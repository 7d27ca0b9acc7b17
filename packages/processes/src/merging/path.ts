import type { Distribution } from "@noregret/core";
import { InputError, pinsker, requireFraction, requireInteger, Sum, sum, tvEnvelope } from "@noregret/core";
import { type Bound, roundedUp } from "../bounds/bound.ts";
import { advance, type Process, requireLetters, requireSameAlphabet } from "../process.ts";
import { stageEntropy, stageError, withoutRounding } from "./stage.ts";

/** How a belief fared along one path. */
export interface PathMerging {
  n: number;
  /** [stage-error] e_t for each step. */
  stageErrors: Float64Array;
  meanError: number;
  /** [local-entropy] d_n, a total in nats. */
  localEntropy: number;
  /** `ln(P(path)/Q(path))`; Infinity if the belief rules the path out. */
  logLikelihoodRatio: number;
  /** The same per step. Lehrer and Smorodinsky's condition for merging is that it tends to 0. */
  logLikelihoodRate: number;
  /** [path-bound] These hold on every path. */
  bounds: Bound<"meanError">[];
}

/** Follows both processes along `letters`, which the truth must allow. `visit` sees each step's two laws. */
export function mergingAlong(
  truth: Process,
  belief: Process,
  letters: ArrayLike<number>,
  visit?: (p: Distribution, q: Distribution, letter: number, entropy: number) => void,
): PathMerging {
  requireSameAlphabet(truth, belief);
  requireLetters(truth, letters);
  const n = requireInteger(letters.length, "The number of letters", 1);
  const [real, believed] = [truth.start(), belief.start()];
  const stageErrors = new Float64Array(n);
  const [entropy, ratio] = [new Sum(), new Sum()];
  for (let t = 0; t < n; t++) {
    const p = real.predict();
    const q = withoutRounding(p, believed.predict());
    const step = stageEntropy(p, q, believed);
    stageErrors[t] = stageError(p, q);
    entropy.add(step);
    visit?.(p, q, letters[t], step);
    const logP = advance(real, letters[t]);
    if (logP === -Infinity)
      throw new InputError(`letters[${t}] is impossible under the truth.`, { code: "invalid-letter" });
    ratio.add(logP - advance(believed, letters[t]));
  }
  const [meanError, rate] = [sum(stageErrors) / n, entropy.value / n];
  const bounds: Bound<"meanError">[] = [
    { id: "path-bound", of: "meanError", value: pinsker(rate), source: "paper", formula: "sqrt(d_n/(2n))" },
    { id: "path-bound", of: "meanError", value: tvEnvelope(rate), source: "extension", formula: "U(d_n/n)" },
  ];
  return {
    n,
    stageErrors,
    meanError,
    localEntropy: entropy.value,
    logLikelihoodRatio: ratio.value,
    logLikelihoodRate: ratio.value / n,
    bounds: bounds.map((bound) => roundedUp(bound, meanError)),
  };
}

/** [merge-almost] The share of a path's steps with an error of `epsilon` or more. Merging sends it to 0. */
export function errorDensity({ stageErrors, n }: PathMerging, epsilon: number): number {
  requireFraction(epsilon, "epsilon");
  return stageErrors.reduce((count, error) => count + (error >= epsilon ? 1 : 0), 0) / n;
}

/**
 * [anytime] With probability at least `1 - beta` the mean error is below this for all n at once, if the
 * belief allows every history that the truth does. With a grain of truth lambda, `ln(1/lambda)` may stand
 * in for the log-likelihood ratio, and then the truth need not be known.
 */
export function anytimeBound(logLikelihoodRatio: number, n: number, beta: number): number {
  if (typeof logLikelihoodRatio !== "number" || Number.isNaN(logLikelihoodRatio)) {
    throw new InputError("logLikelihoodRatio must be a number.", { code: "invalid-argument" });
  }
  const budget = Math.max(0, logLikelihoodRatio - 2 * Math.log(requireFraction(beta, "beta")));
  return Math.sqrt(-Math.expm1(-budget / requireInteger(n, "n", 1)));
}
