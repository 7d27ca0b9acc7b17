export { DECIMAL_ROOM, DecimalReader, DecimalSpelling, writeDecimal } from "./decimals.ts";
export { type Allocator, inArena, LONGEST_VECTOR, plainVector, type Vector } from "./heap.ts";
export {
  absoluteSum,
  addOuter,
  addScaled,
  bernsteinStep,
  clamp,
  moments,
  polynomialStep,
  rescale,
  results,
  scaledGaps,
  softmax,
  solveRidge,
  weightedMean,
} from "./operations.ts";
export { addProducts } from "./products.ts";
export { polynomialStretch, type Stretch } from "./stretch.ts";
