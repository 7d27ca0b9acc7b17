import { heap, LONGEST_VECTOR, slotFor, wasm } from "./heap.ts";

const {
  gatherDecimals: gatherKernel,
  readDecimals: readKernel,
  splitCells: splitKernel,
  writeDecimal: writeKernel,
} = wasm;

/**
 * How a cell is spelled. `point + d` has d digits after a point and at most 15 in all, so that its value gives back
 * its text; `point` alone has more. Likewise `comma`. A leading zero, or over 15 whole digits, makes a cell `other`.
 */
export const DecimalSpelling = { other: 0, integer: 3, point: 16, comma: 32 } as const;

/**
 * Splits lines into cells, and reads those that are plain decimals. Its arrays are in the kernels' slots, so they
 * hold only until another kernel is called. Readers whose rooms do not overlap leave each other's alone.
 */
export class DecimalReader {
  /** The room that all readers share, in characters. */
  static readonly ROOM: number = LONGEST_VECTOR;
  /** Where the caller puts the text, a byte for each character. */
  readonly codes: Uint8Array;
  /** A {@link DecimalSpelling} for each cell. */
  readonly spellings: Uint8Array;
  /** The nearest double to each decimal. NaN for other cells, and for the rare decimal that `Number` must read. */
  readonly values: Float64Array;
  /** The first character of each cell, and the first cell of each line. Both go on to one past the last. */
  readonly starts: Int32Array;
  readonly lines: Int32Array;
  private readonly addresses: number[];

  /** Takes the room from `offset` on, for texts shorter than `room`. */
  constructor(offset: number, room: number) {
    const address = (slot: number): number => slotFor(slot, offset + room) + 8 * offset;
    this.addresses = [0, 1, 2, 3, 4, 5, 6].map(address);
    this.codes = new Uint8Array(heap.buffer, address(0), room);
    this.spellings = new Uint8Array(heap.buffer, address(1), room);
    this.values = new Float64Array(heap.buffer, address(2), room);
    this.starts = new Int32Array(heap.buffer, address(3), room);
    this.lines = new Int32Array(heap.buffer, address(4), room);
  }

  /** Reads the first `length` codes, the last of which must be `lineEnd`, and returns the number of lines. */
  read(length: number, delimiter: number, lineEnd: number): number {
    const at = this.addresses;
    const lines = splitKernel(at[0], length, delimiter, lineEnd, at[3], at[4]);
    readKernel(at[0], at[3], this.lines[lines], at[1], at[2]);
    return lines;
  }

  /**
   * Copies to `into`, from `at` on, up to `count` cells that lie `stride` apart, stopping before a NaN. Returns how
   * many. Results: the least of their spellings, and the bits of all.
   */
  gather(
    first: number,
    stride: number,
    count: number,
    into: Pick<DecimalReader, "spellings" | "values">,
    at: number,
  ): number {
    const [, spellings, values, , , runSpellings, runValues] = this.addresses;
    const length = gatherKernel(
      spellings + first,
      values + 8 * first,
      stride,
      count,
      runSpellings,
      runValues,
    );
    into.spellings.set(new Uint8Array(heap.buffer, runSpellings, length), at);
    into.values.set(new Float64Array(heap.buffer, runValues, length), at);
    return length;
  }
}

/** The bytes that {@link writeDecimal} may overwrite. */
export const DECIMAL_ROOM = 28;

const spelled = new Int32Array(heap.buffer, slotFor(0, 0), DECIMAL_ROOM / 4);
const spelledAt = spelled.byteOffset;

/** Writes what `String(value)` gives, from `at` on, and returns where that ends. */
export function writeDecimal(value: number, into: DataView, at: number): number {
  const size = Math.abs(value);
  // The kernel does without exponents, and its arithmetic is exact in this range.
  if (size !== 0 && !(size >= 1e-6 && size < 1e15)) {
    const text = String(value);
    for (let i = 0; i < text.length; i++) into.setUint8(at + i, text.charCodeAt(i));
    return at + text.length;
  }
  const length = writeKernel(spelledAt, value);
  for (let i = 0; i < length; i += 4) into.setInt32(at + i, spelled[i >> 2], true);
  return at + length;
}
