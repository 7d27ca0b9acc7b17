export { blend, type Played, play } from "./blend/blend.ts";
export type { BlendOptions, Method } from "./blend/options.ts";
export type { Ending } from "./engine/player.ts";
export type { Prior } from "./engine/prior.ts";
export type { TracePoint } from "./engine/trace.ts";
export type { Anomalies, NewBias, SuspectOutcome } from "./evaluate/anomalies/index.ts";
export type * from "./evaluate/compare/standing.ts";
export type { BlendResult } from "./evaluate/result.ts";
export type { QuantileScores } from "./evaluate/scorecard.ts";
export { significance } from "./evaluate/significance/significance.ts";
export type * from "./evaluate/significance/verdict.ts";
export type * from "./evaluate/summary.ts";
export { type QuantilePlan, type QuantileRequest, quantileColumns } from "./intervals/request.ts";
export { mean, median } from "./learners/averages.ts";
export type { Members } from "./learners/combinators/committee.ts";
export { forgetting } from "./learners/combinators/forgetting.ts";
export { type GuardOptions, guard } from "./learners/combinators/guard.ts";
export { hedged } from "./learners/combinators/hedged.ts";
export { perKey, perStep } from "./learners/combinators/keys.ts";
export { scaled } from "./learners/combinators/scaled.ts";
export { grid, type StackOptions, stack } from "./learners/combinators/stack.ts";
export type {
  Context,
  Discountable,
  Hints,
  Learner,
  LearnerFactory,
  MemoryKey,
  Traits,
} from "./learners/learner.ts";
export { type Mixture, mixture } from "./learners/mixture.ts";
export { recentLoss } from "./learners/recent-loss.ts";
export { type Recipe, RULE_PARAMETERS, type RuleParameters } from "./learners/recipe.ts";
export type { RegretKind } from "./learners/regrets.ts";
export { type Penalty, ridge } from "./learners/ridge.ts";
export type { Round } from "./learners/round.ts";
export { type LossDefinition, pointLoss, vectorLoss } from "./losses/custom.ts";
export type { Loss, LossForm } from "./losses/loss.ts";
export { resolveLoss } from "./losses/named.ts";
export { absolute, expectile, percentage, pinball, square } from "./losses/point.ts";
export { brier, logLoss } from "./losses/probability.ts";
export { wis } from "./losses/wis.ts";
export type { Memory, MemoryHooks } from "./memory/fields.ts";
export * from "./oracles/index.ts";
export { type OwnRule, RULE_NAMES, type RuleChoice, type RuleName } from "./recipes/resolve-rule.ts";
export type { StageChoice } from "./recipes/stages.ts";
export { adaHedge } from "./rules/adahedge.ts";
export { boa } from "./rules/boa.ts";
export { exponentialWeights, type Rate } from "./rules/exponential-weights.ts";
export { fixedShare } from "./rules/fixed-share.ts";
export { mlPoly } from "./rules/ml-poly.ts";
export { mlProd } from "./rules/ml-prod.ts";
export { ogd } from "./rules/ogd.ts";
export { type Guarantee, perExpert, type Rule, type RuleFactory } from "./rules/rule.ts";
export { type LeadTimeSums, sumOverLeadTime } from "./schedule/lead-time.ts";
export { RowStatus } from "./schedule/status.ts";
export type { RecentSteps, SavedSteps } from "./schedule/steps.ts";
export type { SettledTiming, Timing } from "./schedule/timing.ts";
export type { RunningCertificate } from "./stages/account.ts";
export type { Bounds, RowBounds } from "./stages/row-bounds.ts";
export type { Arrival, Issue, Stage, StageFactory } from "./stages/stage.ts";
export {
  type Blender,
  type BlenderOptions,
  createBlender,
  type Prediction,
  type PredictOptions,
} from "./state/blender.ts";
export type { CarriedForecast } from "./state/caller-rows.ts";
export { type ForgetOptions, type Forgotten, forget } from "./state/forget.ts";
export type { ResumeOptions } from "./state/opening.ts";
export { restoreBlender } from "./state/restore-blender.ts";
export { type ResumeResult, resume } from "./state/resume.ts";
export type { SavedBlender, Ticket } from "./state/saved-blender.ts";
export { parseState, type SavedState, STATE_VERSION } from "./state/saved-state.ts";
export { type StateStatus, statusOf } from "./state/status.ts";
export { type Columns, type Forecast, forecastTable } from "./table/forecast-table.ts";
export { RowError } from "./table/row-error.ts";
export { Rows } from "./table/rows.ts";
export type {
  Forecasts,
  ForecastTable,
  NamedColumns,
  Series,
  SeriesKey,
  Target,
  Times,
  Vintage,
} from "./table/table.ts";
export type { TimeValue } from "./table/times.ts";
export * from "./theory/index.ts";
