import type { ColumnMetaData, SchemaTree } from "hyparquet";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import { readVarInt } from "hyparquet/src/thrift.js";

// The decoder repeats a value as often as a page says, so one damaged count could keep it busy for ever. These
// functions walk a page as the decoder would, and throw at such a count.

/** The numbers of `Encoding` in parquet.thrift. */
const RUNS = [2, 3, 8];
const [DELTA_NUMBERS, DELTA_TEXTS, PREFIXED_TEXTS] = [5, 6, 7];
/** Writers pad the last run, by far less than this. */
const PADDING = 4096;

export interface Reader {
  view: DataView;
  offset: number;
}

export const readerOf = (bytes: Uint8Array): Reader => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

function requireThat(sound: boolean): void {
  if (!sound) throw new Error("a page does not match its count of values");
}

function checkRuns({ view, offset }: Reader, width: number, count: number): void {
  const reader = { view, offset };
  for (let seen = 0; seen < count; ) {
    const header = readVarInt(reader);
    const run = header & 1 ? 8 * (header >>> 1) : header >>> 1;
    requireThat(run <= count + PADDING);
    reader.offset += header & 1 ? Math.max(1, (run * width) / 8) : (width + 7) >> 3;
    seen += run;
  }
}

function checkDeltas({ view, offset }: Reader): void {
  const reader = { view, offset };
  const [block, miniblocks] = [readVarInt(reader), readVarInt(reader)];
  requireThat(miniblocks > 0 && block > 0 && block % miniblocks === 0 && miniblocks <= PADDING);
}

function checkLengths(reader: Reader, count: number): void {
  checkDeltas(reader);
  const lengths = new Int32Array(count);
  deltaBinaryUnpack(reader, count, lengths);
  requireThat(lengths.every((length) => length >= 0 && length <= reader.view.byteLength));
}

/**
 * Moves past the repetition and definition levels of `count` values, and says how many are not null.
 * A version 2 page states the `lengths` of the two; in version 1 each begins with its own.
 */
export function checkLevels(reader: Reader, path: SchemaTree[], count: number, lengths?: number[]): number {
  let present = count;
  for (const [at, most] of [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].entries()) {
    if (lengths && at === 1) reader.offset = lengths[0];
    if (most === 0) continue;
    const width = 32 - Math.clz32(most);
    checkRuns({ ...reader, offset: reader.offset + (lengths ? 0 : 4) }, width, count);
    const levels = new Uint8Array(count);
    readRleBitPackedHybrid(reader, width, levels, lengths?.[at]);
    for (let i = 0; at === 1 && i < count; i++) if (levels[i] !== most) present--;
  }
  return present;
}

/** Whether an encoding stores run lengths or block sizes, which need checking. */
export const holdsCounts = (encoding: number): boolean =>
  RUNS.includes(encoding) || (encoding >= DELTA_NUMBERS && encoding <= PREFIXED_TEXTS);

/** Checks the `count` values that follow a page's levels. */
export function checkValues(reader: Reader, { type }: ColumnMetaData, encoding: number, count: number): void {
  if (count === 0) return;
  if (RUNS.includes(encoding)) {
    const width = type === "BOOLEAN" ? 1 : reader.view.getUint8(reader.offset);
    reader.offset += type === "BOOLEAN" ? 4 : 1;
    if (reader.offset < reader.view.byteLength) checkRuns(reader, width, count);
  }
  if (encoding === DELTA_NUMBERS) checkDeltas(reader);
  if (encoding === DELTA_TEXTS || encoding === PREFIXED_TEXTS) checkLengths(reader, count);
  if (encoding === PREFIXED_TEXTS) checkLengths(reader, count);
}
