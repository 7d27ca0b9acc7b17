// AssemblyScript, compiled into src/binary.ts by scripts/build-kernels.js.
// What each kernel computes is stated beside its caller in src.
export { playBoa } from "./boa";
export { playExponentialWeights } from "./exponential-weights";
export { addLinearised } from "./linearised";
export { playMlPoly } from "./ml-poly";
export { productRows } from "./products";
export { gatherDecimals, readDecimals, splitCells } from "./read-decimals";
export { findRanges, sumWeightsAt } from "./rows";
export { softmax } from "./softmax";
export { writeDecimal } from "./write-decimal";
