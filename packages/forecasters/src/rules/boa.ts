import { softmax } from "@noregret/kernels";
import { perExpert, type RuleFactory } from "./rule.ts";
import { softmaxAmong } from "./softmax.ts";
import { rescale, total } from "./vectors.ts";

/** Zeroes an expert's first regret if it is only rounding noise, which would give it a huge rate and all the weight. */
function dropNoise(regrets: Float64Array, variance: Float64Array): void {
  let largest = 0;
  for (let k = 0; k < regrets.length; k++) largest = Math.max(largest, Math.abs(regrets[k]));
  for (let k = 0; k < regrets.length; k++)
    if (variance[k] === 0 && Math.abs(regrets[k]) < 1e-9 * largest) regrets[k] = 0;
}

/**
 * Bernstein online aggregation (Wintenberger 2017) in the form that opera uses: with `W_k = 2.2 V_k` and
 * `Q_k += r_k - r_k^2/sqrt(W_k)`, scores are `pi_k exp(Q_k/sqrt(W_k))/sqrt(W_k)`. Experts who have had no
 * regret keep their prior. An expert with one small regret behind it can take most of the weight for a while.
 */
export const boa: RuleFactory = (prior) => {
  // `factor` is pi_k/sqrt(W_k). `exponent` is Q_k/sqrt(W_k), or -Infinity until an expert has had a regret.
  const [variance, corrected, factor, exponent] = [0, 0, 0, -Infinity].map((start) =>
    perExpert(prior, start),
  );
  const scores = prior.slice();
  const tried = perExpert(prior);
  return {
    memory: { variance, corrected, factor, exponent, scores },
    scores,
    rescore: (activity) => softmaxAmong(activity, factor, exponent, 1),
    update(regrets) {
      dropNoise(regrets, variance);
      for (let k = 0; k < regrets.length; k++) {
        const r = regrets[k];
        variance[k] += r * r;
        const rate = variance[k] > 0 ? 1 / Math.sqrt(2.2 * variance[k]) : 0;
        corrected[k] += r - r * r * rate;
        factor[k] = prior[k] * rate;
        exponent[k] = rate > 0 ? corrected[k] * rate : -Infinity;
        tried[k] = rate > 0 ? prior[k] : 0;
      }
      const mass = total(tried);
      if (mass > 0) rescale(scores, mass / softmax(scores, factor, exponent, 1));
      for (let k = 0; k < scores.length; k++) if (variance[k] === 0) scores[k] = prior[k];
    },
    guarantee: () => ({
      reason: "this form of BOA sets its rates from the current round, which its theorem does not cover",
    }),
  };
};
