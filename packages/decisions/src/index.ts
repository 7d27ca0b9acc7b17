export { costAlong, type PathCost, realisedTail } from "./cost/along.ts";
export { costBounds } from "./cost/cost-bounds.ts";
export { type DiscountedField, discountedBounds, type TruncatedSums } from "./cost/discounted-bounds.ts";
export { type Needed, observationsNeeded, patienceNeeded } from "./cost/needed.ts";
export { costOfLearning, type Learning } from "./learn/cost-of-learning.ts";
export type {
  Curve,
  Curves,
  DiscountedCurves,
  LearnCurves,
  LearnField,
  LearnResult,
  PayoffSummary,
  Sufficient,
} from "./learn/result.ts";
export { learn } from "./learn/spec.ts";
export type { ModelChoice } from "./predict/models.ts";
export { type LetterForecast, type PredictOptions, predictSequence } from "./predict/predict-sequence.ts";
export type {
  ModelScore,
  PredictCurves,
  PredictDecision,
  PredictResult,
  PredictTracking,
} from "./predict/result.ts";
export { type CustomProblem, curvature, decisionProblem } from "./problems/custom.ts";
export { guess } from "./problems/guess.ts";
export { type PayoffTable, payoffTable, type TableNames } from "./problems/payoff-table.ts";
export {
  bestValue,
  type Constants,
  costOf,
  type DecisionProblem,
  optimalActions,
} from "./problems/problem.ts";
export { quadratic } from "./problems/quadratic.ts";
export { brier, logScore } from "./problems/scores.ts";
