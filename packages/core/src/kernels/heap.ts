import { LimitError } from "../errors.ts";
import { BINARY } from "./binary.ts";

/** The longest vector that a kernel takes. */
export const LONGEST_VECTOR = 2 ** 17;

/** So many numbers stay in the first-level cache between a copy and the kernel that reads them. */
export const CHUNK = 2048;

// The kernels' memory never grows, so views of it stay valid; the system commits only the pages that are used.
// It holds a few results, then a slot for each argument that has to be copied in, then the arenas.
const PAGE = 65_536;
const SLOT = 8 * LONGEST_VECTOR;
const SLOTS = 8;
const ARENAS = PAGE + SLOTS * SLOT;
const END = 288 * PAGE;

type Kernel = (...addressesAndNumbers: number[]) => number;

/** The exports of assembly/index.ts. */
export type KernelName =
  | "absoluteSum"
  | "addOuter"
  | "addRelative"
  | "addScaled"
  | "bernsteinStep"
  | "clamp"
  | "correct"
  | "entropyTerms"
  | "exponentialStep"
  | "fitCorrection"
  | "gatherDecimals"
  | "meritScores"
  | "middles"
  | "moments"
  | "polynomialStep"
  | "productRows"
  | "readDecimals"
  | "rescale"
  | "scaledGaps"
  | "softmax"
  | "splitCells"
  | "weightedMean"
  | "writeDecimal"
  | `${"account" | "bernstein" | "correction" | "describe" | "exponential" | "mean" | "median" | "merit" | "polynomial"}Stretch`;

const memory = new WebAssembly.Memory({ initial: END / PAGE, maximum: END / PAGE });
const compiled = new WebAssembly.Module(Uint8Array.from(atob(BINARY), (byte) => byte.charCodeAt(0)));

export const wasm = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Record<
  KernelName,
  Kernel
>;

export const heap: Float64Array = new Float64Array(memory.buffer);

/** A vector. One that an arena made also knows its address, and kernels work on it in place. */
export type Vector = Float64Array & { address?: number };

/** Makes a vector of zeros. */
export type Allocator = (length: number) => Vector;

/** Vectors with an ordinary lifetime. Kernels copy them in and out, with the same results. */
export const plainVector: Allocator = (length) => new Float64Array(length);

let top = ARENAS;
let depth = 0;

/**
 * Lends `work` vectors in the kernels' own memory, which saves copying. They must not be used once it has returned.
 * When there is no room left, it gets plain vectors.
 */
export function inArena<Result>(work: (vector: Allocator) => Result): Result {
  const start = top;
  let own = ++depth;
  try {
    return work((length) => {
      const address = top;
      if (own !== depth || address + 8 * length > END) return plainVector(length);
      top += 16 * Math.ceil(length / 2);
      return Object.assign(new Float64Array(heap.buffer, address, length).fill(0), { address });
    });
  } finally {
    top = start;
    depth--;
    own = -1;
  }
}

/** The address of a slot, for a vector that is only written. */
export function slotFor(slot: number, length: number): number {
  if (length > LONGEST_VECTOR)
    throw new LimitError(`A vector can have at most ${LONGEST_VECTOR} entries, not ${length}.`);
  return PAGE + slot * SLOT;
}

/** Copies part of a list into a slot, and returns the slot's address. What is not a number becomes NaN. */
export function copyIn(values: ArrayLike<number>, slot: number, at: number, length: number): number {
  const address = slotFor(slot, length);
  const first = address >> 3;
  if (length > 32 && values instanceof Float64Array) heap.set(values.subarray(at, at + length), first);
  else
    for (let i = 0; i < length; i++)
      heap[first + i] = typeof values[at + i] === "number" ? values[at + i] : Number.NaN;
  return address;
}

/** Where a kernel can read `length` entries of `vector`, from `at` on. */
export function enter(vector: Vector, slot: number, length: number, at = 0): number {
  return vector.address === undefined ? copyIn(vector, slot, at, length) : vector.address + 8 * at;
}

function copyOut(vector: Vector, address: number, length: number): void {
  const first = address >> 3;
  if (length > 32) vector.set(heap.subarray(first, first + length));
  else for (let i = 0; i < length; i++) vector[i] = heap[first + i];
}

/** Brings back what a kernel wrote to a vector that was copied in. */
export function leave(vector: Vector, address: number, length: number): void {
  if (vector.address === undefined) copyOut(vector, address, length);
}
