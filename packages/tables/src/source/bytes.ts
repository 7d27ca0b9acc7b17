import { closeSync, createReadStream, openSync, read } from "node:fs";
import { stat } from "node:fs/promises";
import { promisify } from "node:util";
import { InputError } from "@noregret/core";
import { LIMITS, requirePacking, requireWithin } from "../limits.ts";
import type { ReadHooks, SourceOptions } from "../options.ts";
import { printable, reasonOf } from "../words.ts";

/** A file's bytes, unpacked, in pieces. */
export interface Bytes {
  /** The file as messages name it. */
  name: string;
  /** The first piece, which tells the format. */
  head: Buffer;
  /** A piece holds only until the next is asked for. */
  chunks: AsyncIterable<Buffer>;
  /** Of text without a byte-order mark. Left out where the user has no way to state it. */
  encoding?: SourceOptions["encoding"];
}

const CHUNK = 1 << 16;
const READ = 1 << 20;
const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file.",
  ENOTDIR: "there is no such file.",
  EACCES: "permission to read it is denied.",
  EISDIR: "this is a folder, and a file is needed.",
};

/** A failure of the file system or of unpacking, as the user's to put right. */
export function unreadable(name: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
  return new InputError(
    `${printable(name)}: ${cause ?? `it is damaged or cannot be read (${reasonOf(error)}).`}`,
  );
}

/** Adds up progress over all the files of a read. */
export class Meter {
  private done = 0;
  total = 0;

  constructor(readonly hooks: ReadHooks = {}) {}

  /** Counts files that are about to be read, and refuses one that is too large. */
  async expect(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      if (path === "-") continue;
      const { size } = await stat(path).catch((error) => Promise.reject(unreadable(path, error)));
      requireWithin(size, LIMITS.bytes, "bytes", printable(path));
      this.total += size;
    }
  }

  advance(bytes: number): void {
    this.done += bytes;
    this.hooks.onProgress?.(this.done, this.done > this.total ? 0 : this.total);
  }
}

type Filled = { buffer: Buffer; bytesRead: number };

/** A file's bytes. One buffer is filled while the other is in use, so that neither disk nor reader waits. */
async function* fileChunks(path: string): AsyncGenerator<Buffer> {
  const stats = await stat(path);
  // A pipe may never answer, so it is not read ahead.
  if (!stats.isFile()) return yield* createReadStream(path, { highWaterMark: CHUNK });
  const file = openSync(path, "r");
  const fill = (buffer: Buffer = Buffer.allocUnsafe(Math.min(stats.size + CHUNK, READ))): Promise<Filled> =>
    promisify(read)(file, buffer, 0, buffer.length, null);
  let reading = fill();
  try {
    for (let spare: Buffer | undefined; ; ) {
      const { buffer, bytesRead } = await reading;
      if (bytesRead === 0) return;
      reading = fill(spare);
      // A failure is thrown when its turn comes.
      reading.catch(() => {});
      for (let at = 0; at < bytesRead; at += CHUNK)
        yield buffer.subarray(at, Math.min(at + CHUNK, bytesRead));
      // A decoder may hold on to a few short pieces.
      spare = bytesRead === buffer.length ? buffer : undefined;
    }
  } finally {
    await reading.catch(() => {});
    closeSync(file);
  }
}

/** Pieces that last, for a reader who keeps them. */
async function* copies(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

async function peek(name: string, source: AsyncIterable<Buffer>): Promise<Bytes> {
  const rest = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < 64) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { name, head, chunks: chunks() };
}

async function* watch(
  name: string,
  source: AsyncIterable<Uint8Array>,
  seen: (bytes: number, total: number) => void,
): AsyncGenerator<Buffer> {
  let total = 0;
  try {
    for await (const chunk of source) {
      total += chunk.length;
      requireWithin(total, LIMITS.bytes, "bytes", printable(name));
      seen(chunk.length, total);
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    }
  } catch (error) {
    throw unreadable(name, error);
  }
}

/** Opens a file, or standard input for `-`. Gzip is unpacked unless `raw` is set. */
export async function openBytes(path: string, meter: Meter, raw = false): Promise<Bytes> {
  const name = path === "-" ? "standard input" : path;
  const source = path === "-" ? (meter.hooks.stdin ?? process.stdin) : fileChunks(path);
  let packed = 0;
  const count = (bytes: number, total: number): void => {
    packed = total;
    meter.advance(bytes);
  };
  const bytes = await peek(name, watch(name, source, count));
  if (raw || bytes.head[0] !== 0x1f || bytes.head[1] !== 0x8b) return bytes;
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  const unpacked = pipeline(copies(bytes.chunks), createGunzip({ chunkSize: CHUNK }), () => {});
  return peek(
    name,
    watch(name, unpacked, (_, total) => requirePacking(total, packed, printable(name))),
  );
}

/** All of the bytes at once. */
export async function whole(bytes: Bytes, limit: number = LIMITS.wholeBytes): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of copies(bytes.chunks)) {
    size += chunk.length;
    requireWithin(size, limit, "bytes", printable(bytes.name));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
