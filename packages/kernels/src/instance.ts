import { BINARY } from "./binary.ts";

const PAGE = 65_536;

/** The first address that callers may use. The kernels keep their own tables below it. */
export const START = 4096;

/** A kernel may read this many bytes past the end of its arguments. */
const OVERRUN = 64;

export type Kernel = (...addressesAndNumbers: number[]) => number;

/** The exports of assembly/index.ts. */
export type Kernels = Record<
  | "addLinearised"
  | "findRanges"
  | "gatherDecimals"
  | "playBoa"
  | "playExponentialWeights"
  | "playMlPoly"
  | "productRows"
  | "readDecimals"
  | "softmax"
  | "splitCells"
  | "sumWeightsAt"
  | "writeDecimal",
  Kernel
>;

/** The kernels, with a memory of their own. */
export interface Instance {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;
  /** Views of the whole memory. */
  readonly doubles: Float64Array;
  readonly words: Int32Array;
  /** The address past the last that callers may use. */
  readonly end: number;
}

let compiled: WebAssembly.Module | undefined;

/** A new instance whose memory reaches at least to the address `end`. */
export function instantiate(end: number): Instance {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(BINARY), (byte) => byte.charCodeAt(0)));
  const pages = Math.ceil((end + OVERRUN) / PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { buffer } = memory;
  return {
    kernels: new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels,
    buffer,
    doubles: new Float64Array(buffer),
    words: new Int32Array(buffer),
    end: buffer.byteLength - OVERRUN,
  };
}

let shared: Instance | undefined;

/**
 * The instance for calls that leave nothing in its memory, which reaches at least to the address `end`.
 * One that is too small is replaced. Growing it would detach its buffer, and from then on V8 would check every
 * typed array of the program for that.
 */
export function workspace(end: number): Instance {
  if (shared === undefined || shared.end < end) shared = instantiate(2 * end);
  return shared;
}
