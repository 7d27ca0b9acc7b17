export { DECIMAL_ROOM, DecimalReader, DecimalSpelling, writeDecimal } from "./decimals.ts";
export { type Allocator, inArena, LONGEST_VECTOR, plainVector, type Vector } from "./heap.ts";
export * from "./operations.ts";
export { addProducts } from "./products.ts";
export * from "./steps.ts";
export { Stretch } from "./stretch.ts";
