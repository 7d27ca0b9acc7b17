export type { Approximation, Bound } from "./bounds/bound.ts";
export {
  clarkeBarron,
  clarkeBarronDirichlet,
  clarkeBarronFor,
  type SmoothFamily,
} from "./bounds/clarke-barron.ts";
export { dirichletBound } from "./bounds/dirichlet-bound.ts";
export { type EntropyBound, entropyBounds } from "./bounds/entropy-bounds.ts";
export { type ExactValues, type MergingField, mergingBounds } from "./bounds/merging-bounds.ts";
export { grainOfTruth } from "./bounds/same-law.ts";
export { dirichletDiscountedEntropy, dirichletRelativeEntropy } from "./exact/dirichlet-totals.ts";
export { decayOf, establishedMerging } from "./merging/diagnostics.ts";
export { type MergingOptions, merging, type Pending, prepareMerging } from "./merging/merging.ts";
export { anytimeBound, errorDensity, mergingAlong, type PathMerging } from "./merging/path.ts";
export type {
  Diagnostics,
  DiscountedPoint,
  Estimate,
  Expectations,
  Merging,
  MergingPoint,
} from "./merging/result.ts";
export type { Quantity, QuantityForm } from "./merging/stage.ts";
export { byteCts, cts } from "./models/cts.ts";
export { byteCtw, ctw } from "./models/ctw.ts";
export {
  dirichlet,
  kt,
  laplace,
  type MarkovDirichletParameters,
  markovDirichlet,
} from "./models/dirichlet.ts";
export { dyadicBlocks } from "./models/dyadic-blocks.ts";
export { type ForgetfulParameters, forgetful } from "./models/forgetful.ts";
export { gridPrior, simplexGrid } from "./models/grid.ts";
export { type HiddenMarkovParameters, hiddenMarkov } from "./models/hidden-markov.ts";
export { iid } from "./models/iid.ts";
export { type MarkovParameters, markov } from "./models/markov.ts";
export { type Mixture, type MixtureState, mixture } from "./models/mixture.ts";
export { switching, switchingBound } from "./models/switching.ts";
export type { Form, Process, ProcessState } from "./process.ts";
export { logProbability, sample } from "./sequence.ts";
export { simulateBatch } from "./simulation/batch.ts";
export type { BatchSummary } from "./simulation/moments.ts";
export type { SimulationPlan } from "./simulation/plan.ts";
export { parseProcess } from "./spec/parse-process.ts";
