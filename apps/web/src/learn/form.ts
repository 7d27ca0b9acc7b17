/** The sliders' positions. Each model reads those that it lists. */
export interface Dials {
  heads: number;
  afterHeads: number;
  afterTails: number;
  first: number;
  second: number;
  believed: number;
  strength: number;
  grain: number;
  steps: number;
  delta: number;
}

export interface Dial {
  label: string;
  /** The values that it can take, in order. */
  stops: readonly number[];
}

interface Model {
  label: string;
  /** What it is, and what the results call it. */
  about: string;
  dials: readonly (keyof Dials)[];
  /** A belief about a coin cannot be held about a die. */
  coinOnly?: boolean;
  /** As the library takes it. */
  spec(dials: Dials): unknown;
}

/** Drops the stray digits of binary arithmetic, which would show in a command. */
const tidy = (value: number): number => Number(value.toPrecision(12));
const law = (heads: number): number[] => [heads, tidy(1 - heads)];

const CHANCES = Array.from({ length: 199 }, (_, i) => (i + 1) / 200);
const roundNumbers = (first: number, last: number): number[] =>
  [1, 10, 100, 1e3, 1e4, 1e5, 1e6]
    .flatMap((power) => [1, 1.5, 2, 3, 5, 7].map((digit) => digit * power))
    .filter((value) => value >= first && value <= last);

export const DIALS: Record<keyof Dials, Dial> = {
  heads: { label: "True chance of heads", stops: CHANCES },
  afterHeads: { label: "Chance of heads after heads", stops: CHANCES },
  afterTails: { label: "Chance of heads after tails", stops: CHANCES },
  first: { label: "Chance of the first face", stops: CHANCES },
  second: { label: "The second face's share of the rest", stops: CHANCES },
  believed: { label: "Believed chance of heads", stops: CHANCES },
  strength: { label: "Strength of that belief, in tosses", stops: roundNumbers(1, 1000) },
  grain: { label: "Weight on the truth", stops: CHANCES },
  steps: { label: "Steps", stops: roundNumbers(10, 1e5) },
  delta: {
    label: "Discount factor",
    stops: [0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.998, 0.999],
  },
};

export const TRUTHS = {
  coin: {
    label: "A coin",
    about: "Its tosses are independent, or iid. Heads is letter 0.",
    dials: ["heads"],
    spec: ({ heads }) => `iid:${law(heads)}`,
  },
  chain: {
    label: "A coin that remembers its last toss",
    about: "A Markov chain: the chance of heads depends on the toss before.",
    dials: ["afterHeads", "afterTails"],
    spec: ({ afterHeads, afterTails }) => `markov:${law(afterHeads)}/${law(afterTails)}`,
  },
  die: {
    label: "A die with three faces",
    about: "Its throws are independent, or iid.",
    dials: ["first", "second"],
    spec: ({ first, second }) => `iid:${[first, ...law(second).map((share) => tidy(share * (1 - first)))]}`,
  },
  blocks: {
    label: "A coin with ever rarer fixed blocks",
    about:
      "Fair tosses in blocks that double in length, the dyadic blocks. Now and then a whole block is heads.",
    dials: [],
    spec: () => "dyadic-blocks",
  },
} satisfies Record<string, Model>;

export const BELIEFS = {
  laplace: {
    label: "Learns, from a uniform prior",
    about: "Laplace's rule: it counts the outcomes, starting from 1 for each.",
    dials: [],
    spec: () => "laplace",
  },
  kt: {
    label: "Learns, from Jeffreys' prior",
    about: "The KT rule: it counts the outcomes, starting from 1/2 for each.",
    dials: [],
    spec: () => "kt",
  },
  prior: {
    label: "Learns, from a prejudice",
    about: "A Dirichlet prior: it counts the tosses, starting from some that it has imagined.",
    dials: ["believed", "strength"],
    coinOnly: true,
    spec: ({ believed, strength }) => `dirichlet:${law(believed).map((chance) => tidy(chance * strength))}`,
  },
  chain: {
    label: "Learns, and allows for memory",
    about: "It keeps a count of what followed each outcome.",
    dials: [],
    spec: () => "markov-kt:1",
  },
  grain: {
    label: "Is torn between two coins",
    about: "A mixture of the true coin and another, which Bayes' rule weighs as the tosses come.",
    dials: ["grain", "believed"],
    coinOnly: true,
    spec: ({ grain, heads, believed }) => ({
      type: "mixture",
      weights: law(grain),
      components: [law(heads), law(believed)],
    }),
  },
  fixed: {
    label: "Never learns",
    about: "It keeps to one chance of heads, whatever it sees.",
    dials: ["believed"],
    coinOnly: true,
    spec: ({ believed }) => `iid:${law(believed)}`,
  },
} satisfies Record<string, Model>;

export const PAYOFFS = {
  guess: "1 for each right guess",
  brier: "The Brier score of its probabilities",
  quadratic: "Minus the squared error of an estimate",
  log: "The log score of its probabilities",
  "": "None: show only the error",
};

export const HORIZONS = { steps: "An average over the first steps", delta: "All steps, discounted" };

export interface Form {
  truth: keyof typeof TRUTHS;
  belief: keyof typeof BELIEFS;
  payoff: keyof typeof PAYOFFS;
  horizon: keyof typeof HORIZONS;
  dials: Dials;
}

export const FIRST_FORM: Form = {
  truth: "coin",
  belief: "laplace",
  payoff: "guess",
  horizon: "steps",
  dials: {
    heads: 0.7,
    afterHeads: 0.9,
    afterTails: 0.2,
    first: 0.5,
    second: 0.6,
    believed: 0.5,
    strength: 20,
    grain: 0.125,
    steps: 1000,
    delta: 0.95,
  },
};

/** The beliefs that can be held about a truth. */
export function beliefsAbout(truth: Form["truth"]): Form["belief"][] {
  const fits = ([name, { coinOnly }]: [string, Model]): boolean =>
    name === "grain" ? truth === "coin" : !(coinOnly && truth === "die");
  return Object.entries(BELIEFS)
    .filter(fits)
    .map(([name]) => name as Form["belief"]);
}

/** The sliders that a form shows. */
export function dialsOf({ truth, belief, horizon }: Form): (keyof Dials)[] {
  return [...TRUTHS[truth].dials, ...BELIEFS[belief].dials, horizon];
}

/** A form, and a sentence for each choice in it that was made for the user. */
export interface Fitted {
  form: Form;
  changes: string[];
}

/** The form with a belief that can be held about its truth. */
export function withFittingBelief(form: Form): Fitted {
  if (beliefsAbout(form.truth).includes(form.belief)) return { form, changes: [] };
  const [from, to] = [BELIEFS[form.belief].label, BELIEFS.laplace.label];
  return {
    form: { ...form, belief: "laplace" },
    changes: [`The belief “${from}” does not fit this truth, so it was changed to “${to}”.`],
  };
}

/** A truth other than a coin takes longer to compute, and its curves would lag behind the sliders. */
const QUICK_STEPS = 100;

/** The form after one of its lists has changed. */
export function chosen(before: Form, part: Exclude<keyof Form, "dials">, choice: string): Fitted {
  const { form, changes } = withFittingBelief({ ...before, [part]: choice });
  const most = part === "truth" && form.truth !== "coin" ? QUICK_STEPS : Math.max(...DIALS.steps.stops);
  if (form.dials.steps <= most) return { form, changes };
  const lowered = `The steps were lowered to ${most.toLocaleString("en-US")}, so that the curves keep up with the sliders.`;
  return {
    form: { ...form, dials: { ...form.dials, steps: most } },
    changes: form.horizon === "steps" ? [...changes, lowered] : changes,
  };
}

/** The spec that the library and `noregret learn` take. */
export function specOf({ truth, belief, payoff, horizon, dials }: Form): Record<string, unknown> {
  return {
    truth: TRUTHS[truth].spec(dials),
    belief: BELIEFS[belief].spec(dials),
    ...(payoff && { payoff }),
    // This belief has to be simulated, and the usual number of runs takes seconds.
    ...(belief === "chain" && { runs: 300 }),
    ...(horizon === "steps" ? { n: dials.steps } : { delta: dials.delta }),
  };
}
