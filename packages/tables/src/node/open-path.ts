import { createReadStream, type Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { unreadable } from "../source/errors.ts";
import type { Input } from "../source/source.ts";

export const STANDARD_INPUT = "standard input";

function inputAt(path: string, stats?: Stats): Input {
  if (!stats?.isDirectory()) {
    // Each read takes a buffer of this size, which would add up over a hub's many small files.
    const highWaterMark = stats?.isFile() ? Math.min(Math.max(stats.size, 1 << 16), 1 << 20) : 1 << 20;
    const stream = (): AsyncIterable<Uint8Array> => createReadStream(path, { highWaterMark });
    return { name: path, size: stats?.size, stream };
  }
  const entry = async (name: string): Promise<[string, Input]> => {
    // A broken link must not fail the listing. It becomes an error only if that entry is read.
    const found = await stat(join(path, name)).catch(() => undefined);
    return [name, inputAt(join(path, name), found)];
  };
  return {
    name: path,
    async entries() {
      const names = await readdir(path).catch((error) => Promise.reject(unreadable(path, error)));
      return new Map(await Promise.all(names.map(entry)));
    },
  };
}

/** The file or folder at a path, or standard input for `-`. Nothing is read yet. */
export async function openPath(path: string, stdin?: AsyncIterable<Uint8Array>): Promise<Input> {
  if (path === "-") return { name: STANDARD_INPUT, stream: () => stdin ?? process.stdin };
  return inputAt(path, await stat(path).catch((error) => Promise.reject(unreadable(path, error))));
}
