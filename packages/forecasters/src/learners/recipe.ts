/** A learner and its later stages, as data. A saved state holds its recipe, so it goes on as it began whatever the default has become. */
export interface Recipe {
  /** A rule, learner or combinator of the registry. */
  use: string;
  /** What the memory of a member goes by. */
  name?: string;
  with?: Record<string, number>;
  /** The learners that a combinator takes. */
  of?: Recipe[];
  /** In the outermost recipe: the stages that follow the blend, in order. */
  stages?: Recipe[];
}

/** The `use` that stands for a user's own learner or stage, which is code and so cannot be saved. */
export const OWN = "own";

/** The parameters that rules can take. One that is left out is tuned online. */
export const RULE_PARAMETERS = {
  eta: { about: "the learning rate of hedge, eg, fixed-share and ogd" },
  alpha: { about: "the share of weight that fixed-share spreads evenly each round" },
  lambda: { about: "the penalty of ridge" },
} as const;

export type RuleParameters = Partial<Record<keyof typeof RULE_PARAMETERS, number>>;

export const PARAMETER_NAMES = Object.keys(RULE_PARAMETERS) as (keyof RuleParameters)[];

/** The recipe that wraps another in a combinator. */
export function wrapped(use: string, inner: Recipe, parameters?: Recipe["with"]): Recipe {
  return { use, ...(parameters && { with: parameters }), of: [inner] };
}

/** Members under their names. */
export function named(members: Record<string, Recipe>): Recipe[] {
  return Object.entries(members).map(([name, member]) => ({ name, ...member }));
}
