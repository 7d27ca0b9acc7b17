import { InputError } from "@noregret/core";
import { asExpectile, asQuantile } from "../intervals/as-quantile.ts";
import { aggregating } from "../learners/aggregating.ts";
import { mean, median } from "../learners/averages.ts";
import { forgetting } from "../learners/combinators/forgetting.ts";
import { guard } from "../learners/combinators/guard.ts";
import { hedged } from "../learners/combinators/hedged.ts";
import { perKey, perStep, pooled } from "../learners/combinators/keys.ts";
import { scaled } from "../learners/combinators/scaled.ts";
import { stack } from "../learners/combinators/stack.ts";
import { correction } from "../learners/correction.ts";
import type { Discountable, LearnerFactory } from "../learners/learner.ts";
import { mixture } from "../learners/mixture.ts";
import { recentLoss } from "../learners/recent-loss.ts";
import type { Recipe, RuleParameters } from "../learners/recipe.ts";
import { ridge } from "../learners/ridge.ts";
import { byRecord } from "../learners/track-record.ts";
import { trimmedMean } from "../learners/trimmed-mean.ts";
import { adaHedge } from "../rules/adahedge.ts";
import { boa } from "../rules/boa.ts";
import { exponentialWeights, type Rate } from "../rules/exponential-weights.ts";
import { fixedShare } from "../rules/fixed-share.ts";
import { mlPoly } from "../rules/ml-poly.ts";
import { mlProd } from "../rules/ml-prod.ts";
import { ogd } from "../rules/ogd.ts";

type Numbers = Record<string, number>;

interface Part {
  build(numbers: Numbers, members: Record<string, LearnerFactory>): LearnerFactory;
  /** The parameters that a user may give, each with the values to try side by side where it is left out. */
  takes?: Partial<Record<keyof RuleParameters, Numbers[]>>;
}

// The worst-case optimum is near scale 2; easy or shifting data want much more.
const RATES = [0.5, 2, 8, 32, 128].map((scale) => ({ scale }));
const SHARES = [1e-4, 1e-3, 1e-2, 1e-1].map((alpha) => ({ alpha }));
const PENALTIES = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1, 10, 100].map((scale) => ({ scale }));

const rate = ({ eta, scale }: Numbers): Rate => (eta === undefined ? { scale } : { eta });
const only = (members: Record<string, LearnerFactory>): LearnerFactory => Object.values(members)[0];

/** The rules that a user can choose by name, beside `auto`. */
export const RULES = {
  mean: { build: () => mean },
  median: { build: () => median },
  hedge: { takes: { eta: RATES }, build: (numbers) => mixture(exponentialWeights(rate(numbers)), "losses") },
  eg: { takes: { eta: RATES }, build: (numbers) => mixture(exponentialWeights(rate(numbers))) },
  adahedge: { build: () => mixture(adaHedge) },
  "fixed-share": {
    takes: { eta: RATES, alpha: SHARES },
    build: (numbers) => mixture(fixedShare(rate(numbers), numbers.alpha)),
  },
  "ml-poly": { build: () => mixture(mlPoly) },
  "ml-prod": { build: () => mixture(mlProd) },
  boa: { build: () => mixture(boa) },
  ogd: { takes: { eta: [{}] }, build: ({ eta }) => mixture(ogd(eta)) },
  ridge: {
    takes: { lambda: PENALTIES },
    build: ({ lambda, scale }) => ridge(lambda === undefined ? { scale } : { lambda }),
  },
  aggregating: { build: () => aggregating },
} satisfies Record<string, Part>;

/** All that a recipe can use. Saved states hold these names, so none may change its meaning. */
export const PARTS: Record<string, Part> = {
  ...RULES,
  "recent-loss": { build: ({ power }) => recentLoss(power) },
  correction: {
    build: ({ penalty, intercept, robust }) => correction(penalty, intercept === 1, robust === 1),
  },
  "by-record": { build: ({ power, halfLife }) => byRecord(power, halfLife) },
  "trimmed-mean": {
    build: ({ power, halfLife, ownRecord }) => trimmedMean(power, halfLife, ownRecord === 1),
  },
  stack: {
    build: ({ firstMass = 1, warmUp, skipUninformed }, members) =>
      stack(members, { prior: [firstMass], warmUp, skipUninformed: skipUninformed === 1 }),
  },
  forgetting: {
    build: ({ halfLife }, members) => forgetting(only(members) as LearnerFactory<Discountable>, halfLife),
  },
  guard: {
    build: ({ off, wideRows }, members) => guard(only(members), { off: off === 1, wideRows: wideRows === 1 }),
  },
  hedged: { build: (_, members) => hedged(only(members)) },
  scaled: { build: ({ wideRows }, members) => scaled(only(members), { wideRows: wideRows === 1 }) },
  "per-panel": { build: (_, members) => perKey("panel", only(members)) },
  "per-series": { build: (_, members) => perKey("series", only(members)) },
  quantile: { build: ({ tau }, members) => asQuantile(only(members), tau) },
  expectile: { build: ({ tau }, members) => asExpectile(only(members), tau) },
  "per-step": { build: (_, members) => perStep(only(members)) },
  pooled: { build: (_, members) => pooled(only(members)) },
};

export function build({ use, with: numbers = {}, of = [] }: Recipe): LearnerFactory {
  if (!Object.hasOwn(PARTS, use)) {
    throw new InputError(
      `The recipe uses ${JSON.stringify(use)}, which this release lacks. Upgrade noregret.`,
      {
        code: "unknown-rule",
      },
    );
  }
  return PARTS[use].build(numbers, Object.fromEntries(of.map((member) => [member.name, build(member)])));
}
