// AssemblyScript, compiled into src/kernels/binary.ts by scripts/build-kernels.js.
// What each kernel computes is stated beside its caller in src/kernels.
export { bernsteinStep, bernsteinStretch } from "./bernstein";
export { correct, correctionStretch, fitCorrection } from "./correction";
export { entropyTerms } from "./entropy";
export { exponentialStep, exponentialStretch } from "./exponential";
export { middles } from "./middles";
export { addOuter } from "./normal-equations";
export { polynomialStep, polynomialStretch } from "./polynomial";
export { productRows } from "./products";
export { gatherDecimals, readDecimals, splitCells } from "./read-decimals";
export { addRelative, meritScores, meritStretch } from "./relative-loss";
export { softmax } from "./softmax";
export { accountStretch, describeStretch, meanStretch, medianStretch } from "./stretch";
export { absoluteSum, addScaled, clamp, moments, rescale, scaledGaps, weightedMean } from "./sums";
export { writeDecimal } from "./write-decimal";
