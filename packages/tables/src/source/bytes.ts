import { LIMITS, requirePacking, requireWithin } from "../limits.ts";
import type { ReadHooks } from "../options.ts";
import { printable } from "../words.ts";
import { unreadable } from "./errors.ts";
import type { Source } from "./source.ts";

/** A file's bytes, unpacked, in pieces. */
export interface Bytes {
  /** The file as messages name it. */
  name: string;
  /** The first bytes, which tell the format. */
  head: Uint8Array;
  chunks: AsyncIterable<Uint8Array>;
  /** The encoding of text without a byte-order mark. It is undefined where the user has no option to state it. */
  encoding?: string;
}

const CHUNK = 1 << 16;
const HEAD = 64;

/** Adds up progress over all the files of a read. */
export class Meter {
  private done = 0;
  private total = 0;

  constructor(private readonly hooks: ReadHooks = {}) {}

  /** Counts files that are about to be read, and refuses one that is too large. */
  expect(sources: readonly Source[]): this {
    for (const { name, size = 0 } of sources) {
      requireWithin(size, LIMITS.bytes, "bytes", printable(name));
      this.total += size;
    }
    return this;
  }

  advance(bytes: number): void {
    this.done += bytes;
    this.hooks.onProgress?.(this.done, this.done > this.total ? 0 : this.total);
  }
}

function concat(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}

/** Not every browser can iterate a `ReadableStream` itself. */
async function* chunksOf(stream: ReturnType<Source["stream"]>): AsyncGenerator<Uint8Array> {
  if (!("getReader" in stream)) return yield* stream;
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Yields a source's bytes in short pieces, and calls `seen` with each piece's size and the total so far. */
async function* watch(
  source: Source,
  seen: (bytes: number, total: number) => void,
): AsyncGenerator<Uint8Array> {
  let total = 0;
  try {
    for await (const chunk of chunksOf(source.stream())) {
      for (let at = 0; at < chunk.length; at += CHUNK) {
        const piece = chunk.subarray(at, at + CHUNK);
        total += piece.length;
        requireWithin(total, LIMITS.bytes, "bytes", printable(source.name));
        seen(piece.length, total);
        yield piece;
      }
    }
  } catch (error) {
    throw unreadable(source.name, error);
  }
}

async function peek(name: string, rest: AsyncGenerator<Uint8Array>): Promise<Bytes> {
  let head = new Uint8Array(0);
  while (head.length < HEAD) {
    const next = await rest.next();
    if (next.done) break;
    head = concat([head, next.value]);
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { name, head: head.subarray(0, HEAD), chunks: chunks() };
}

function gunzip({ chunks }: Bytes): ReadableStream<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  };
  // A failure on either side reaches the reader through `readable`.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  return readable;
}

/** Starts to read a source. Gzip is unpacked unless `raw` is set. */
export async function openBytes(source: Source, meter: Meter, raw = false): Promise<Bytes> {
  const { name } = source;
  let packed = 0;
  const count = (bytes: number, total: number): void => {
    packed = total;
    meter.advance(bytes);
  };
  const bytes = await peek(name, watch(source, count));
  if (raw || bytes.head[0] !== 0x1f || bytes.head[1] !== 0x8b) return bytes;
  const check = (_: number, total: number): void => requirePacking(total, packed, printable(name));
  return peek(name, watch({ name, stream: () => gunzip(bytes) }, check));
}

export async function whole(
  bytes: Bytes,
  limit: number = LIMITS.wholeBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes.chunks) {
    size += chunk.length;
    requireWithin(size, limit, "bytes", printable(bytes.name));
    chunks.push(chunk);
  }
  return concat(chunks);
}
