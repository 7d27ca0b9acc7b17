export {
  type Adversary,
  type AdversaryOptions,
  adversaryTable,
  alternating,
  fairCoins,
  type PlantedAdversary,
  plantedDivergence,
  plantedExpert,
} from "./adversaries.ts";
export { type CoinGame, coinGame } from "./coin-game.ts";
export { coverStrategy, coverValue, coverWeight } from "./cover.ts";
export { type BoundedGame, ExponentiatedGradient, egBound, egRate } from "./exponentiated-gradient.ts";
export { type FitOptions, type FitResult, fit } from "./fit.ts";
export type { GameSize, Player } from "./game.ts";
export { gaussianMax, subGaussianMax } from "./gaussian-max.ts";
export { gradientBound, type ValueRange } from "./gradient-bound.ts";
export { followTheLeader } from "./leader.ts";
export { type BatchMethod, type BatchProblem, type BatchWeights, onlineToBatch } from "./online-to-batch.ts";
export {
  type AdversaryResults,
  type AdversaryScore,
  type PlayOptions,
  playAdversaries,
} from "./play-adversaries.ts";
export { type Contestant, regretAgainst } from "./regret-against.ts";
export { type RegretBounds, regretBounds, regretCurves } from "./regret-bounds.ts";
