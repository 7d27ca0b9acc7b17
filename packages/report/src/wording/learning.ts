import type { LearnField, LearnResult } from "@noregret/decisions";

export const QUANTITIES: Record<LearnField, string> = {
  cost: "Cost of learning",
  meanTV: "Prediction error",
  discountedTV: "Discounted prediction error",
  relativeEntropy: "Relative entropy",
  discountedKL: "Discounted relative entropy",
};

/** The quantities that a result holds. */
export function fieldsOf(result: LearnResult): LearnField[] {
  return (Object.keys(QUANTITIES) as LearnField[]).filter((field) => typeof result[field] === "number");
}

/** The bounds on a quantity, the least first. */
export function boundsOn({ bounds }: LearnResult, field: LearnField): LearnResult["bounds"] {
  return bounds.filter(({ of }) => of === field).sort((a, b) => a.value - b.value || 0);
}

/** What each result of docs/methods/theory.md rests on, by its id. */
const GROUNDS: Record<string, string> = {
  grain: "the prior weight on the truth",
  "mixture-softmin": "the mixture's best components",
  "switching-bound": "the mixture that never switches",
  "coin-uniform": "the uniform prior on a coin",
  "coin-root-n": "the variance of a coin's count",
  "dirichlet-bound": "the learner's worst sequence",
  "mean-bound": "the relative entropy, by Pinsker's inequality",
  "mean-envelope": "the relative entropy, at its tightest",
  "mean-stagewise": "each step's own relative entropy",
  "mean-hellinger": "the Hellinger distance",
  "tv-known-coin": "the relative entropy, for this very coin",
  "cost-linear": "the relative entropy and the largest payoff",
  "cost-spread": "the prediction error and the payoff's spread",
  "cost-smooth": "the relative entropy",
  "cost-log": "the relative entropy, which is the cost here",
  "discounted-bound": "the total relative entropy",
  "discounted-sharp": "the total relative entropy, more tightly",
  "discounted-entropy": "the discounted relative entropy",
};

/** A bound in words: what it follows from. */
export function groundsOf({ id, of, formula }: LearnResult["bounds"][number]): string {
  if (of === "discountedKL") return "from a bound on the relative entropy of n letters";
  return `from ${GROUNDS[id]}${formula.startsWith("(M/4)") ? " and the curvature" : ""}`;
}

/** Why the paper has no bound on a quantity. Nothing, if it has one. */
export function whyNoPaperBound(result: LearnResult, field: LearnField): string | undefined {
  const bounds = boundsOn(result, field);
  if (bounds.some(({ source }) => source === "paper")) return undefined;
  if (field === "discountedKL" || field === "discountedTV")
    return "The paper discounts only the cost, so it has no bound here.";
  if (field === "relativeEntropy")
    return "The paper bounds the relative entropy only for a belief that gives the truth itself some prior weight, and for a coin under the uniform prior.";
  if (field === "cost" && result.payoff?.supNorm === null && result.payoff.M === null)
    return "The paper's bounds on the cost need a payoff that is bounded, and this one is not.";
  if (result.delta !== undefined)
    return "The paper's bound needs a limit on the relative entropy of all letters together, as when the belief gives the truth itself some prior weight. None is known for this pair.";
  return "The paper's bound needs the exact relative entropy or a bound on it. For this pair it is only simulated.";
}

/** The terms that a result is stated in, each with a sentence or two for a reader who is new to them. */
export function termsOf({ letters, payoff, delta }: LearnResult): [term: string, meaning: string][] {
  const terms: ([string, string] | null)[] = [
    [
      "Letter",
      `One outcome, such as a side of a coin. Here there are ${letters}, numbered from 0. At each step the belief gives each a probability, and then sees which one the truth draws.`,
    ],
    [
      "Total variation",
      "The largest gap between the true and the believed probability of any event. It runs from 0 to 1. For a coin, it is how far the believed chance of heads is from the true one.",
    ],
    [
      "Nat",
      "The unit of relative entropy. A letter of probability p brings ln(1/p) nats of surprise, and one nat is 1.44 bits.",
    ],
    payoff && [
      "Ties",
      "If the belief finds several actions equally good, the agent is taken to choose the one that is really worst.",
    ],
    delta === undefined
      ? null
      : [
          "Discounting",
          "Each step counts delta times as much as the one before, and the weights add up to 1. The agent's patience, 1/(1 - delta), is about how many steps matter to it.",
        ],
  ];
  return terms.filter((term) => term !== null);
}
