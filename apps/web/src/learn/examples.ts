import { type Dials, FIRST_FORM, type Form } from "./form.ts";

interface Example {
  label: string;
  /** What it shows, and where to look. */
  point: string;
  form: Form;
}

function example(label: string, point: string, choices: Partial<Form>, dials: Partial<Dials>): Example {
  return { label, point, form: { ...FIRST_FORM, ...choices, dials: { ...FIRST_FORM.dials, ...dials } } };
}

/** The examples of Gossner and Tomala (2008), by their files in `examples/`. A test holds each to its file. */
export const EXAMPLES: Record<string, Example> = {
  "dyadic-blocks": example(
    "Example 10: right only on average",
    "The belief takes the coin for fair, and is wrong only inside a block of heads. Those grow rarer, so the expected error falls. Yet they never stop, and each is as long as all that came before, so on almost every run the mean error keeps coming back.",
    { truth: "blocks", belief: "fixed", payoff: "" },
    { steps: 1_048_575 },
  ),
  "grain-of-truth": example(
    "Example 13: a grain of truth",
    "The belief gives the true coin one chance in eight. That is enough: the relative entropy levels off under ln 8, about 2.08 nats, so all the mistakes together are limited.",
    { belief: "grain" },
    { heads: 0.75, believed: 0.375, steps: 500 },
  ),
  "uniform-coin": example(
    "Example 14: a uniform prior",
    "The belief gives no single coin any weight, so it has no grain of truth. It still learns: the relative entropy grows only like ln n, and the error falls like 1 over the root of n.",
    { payoff: "" },
    { heads: 0.5, steps: 10_000 },
  ),
  parametric: example(
    "Example 15: two unknown chances",
    "Each unknown chance adds about half of ln n to the relative entropy. This die has two, so it grows like ln n, close to the Clarke-Barron formula under “Approximations”.",
    { truth: "die", belief: "kt", payoff: "brier" },
    { steps: 10_000 },
  ),
  quadratic: example(
    "Example 21: a smooth payoff",
    "Under a smooth payoff, a small error costs only its square. So the curve of the cost falls about twice as steeply as that of the error.",
    { payoff: "quadratic" },
    { steps: 10_000 },
  ),
  "matching-pennies": example(
    "Example 22: a payoff with a kink",
    "The coin is nearly fair and the belief says that it is fair, so the two guesses tie, and the tie goes against the agent. It loses 0.02 a step for a relative entropy of only 0.0002 a step. Where the best action jumps, the cost follows the error and not its square.",
    { belief: "fixed" },
    { heads: 0.51 },
  ),
  discounted: example(
    "Proposition 23: a patient agent",
    "With a grain of truth, the mistakes come early. The more patient the agent is, the less the early steps weigh, so the cost tends to 0 as the discount factor nears 1.",
    { belief: "grain", horizon: "delta" },
    { heads: 0.75, believed: 0.375 },
  ),
};
