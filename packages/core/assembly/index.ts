// AssemblyScript, compiled into src/kernels/binary.ts by scripts/build-kernels.js.
// What each kernel computes is stated beside its caller in src/kernels.
export { entropyTerms } from "./entropy";
export { addOuter, solveRidge } from "./normal-equations";
export { productRows } from "./products";
export { readDecimals, splitCells } from "./read-decimals";
export { bernsteinStep, polynomialStep } from "./second-order";
export { softmax } from "./softmax";
export { polynomialStretch } from "./stretch";
export { absoluteSum, addScaled, clamp, moments, rescale, scaledGaps, weightedMean } from "./sums";
export { writeDecimal } from "./write-decimal";
