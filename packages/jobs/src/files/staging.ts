import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { explainFileError } from "./file-error.ts";
import { ownedName } from "./owner.ts";
import { realPath } from "./real-path.ts";
import { sweep } from "./sweep.ts";

/** The content of a file, whole or in pieces. A piece must not change once it has been given. */
export type Chunks = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A function that writes the content itself, into the empty file at `path`. */
export type Fill = (path: string) => void | Promise<void>;

interface Staged {
  path: string;
  /** `path` with its links followed, so that a link stays a link. */
  target: string;
  temporary: string;
  existed: boolean;
  backup?: string;
}

/** The folders already cleared of leftovers. Listing one at every write would be quadratic in a job of many files. */
const swept = new Set<string>();

function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** Makes a rename durable. Windows and some network disks cannot, and need not. */
function syncFolder(folder: string): void {
  attempt(() => {
    const descriptor = fs.openSync(folder, "r");
    attempt(() => fs.fsyncSync(descriptor));
    fs.closeSync(descriptor);
  });
}

/** Writes each piece while the next is being made. The waits let Ctrl-C through. */
async function writeChunks(descriptor: number, chunks: Chunks): Promise<void> {
  const write = promisify(fs.writeFile);
  let writing = Promise.resolve();
  try {
    for await (const chunk of typeof chunks === "string" || chunks instanceof Uint8Array
      ? [chunks]
      : chunks) {
      await writing;
      writing = write(descriptor, chunk);
      // Prevents an unhandled rejection. The failure is thrown when `writing` is next awaited.
      writing.catch(() => {});
    }
  } finally {
    await writing;
  }
}

/** Files written under temporary names beside their targets, to be put in place together or not at all. */
export class Staging {
  private readonly files: Staged[] = [];
  private folders: string[] = [];

  async add(path: string, chunks: Chunks | Fill): Promise<void> {
    const target = realPath(path);
    const folder = dirname(target);
    this.prepare(folder);
    const existing = fs.statSync(target, { throwIfNoEntry: false });
    const temporary = join(folder, ownedName());
    this.files.push({ path, target, temporary, existed: existing !== undefined });
    const descriptor = fs.openSync(temporary, "wx", existing ? 0o600 : 0o666);
    try {
      if (existing) {
        attempt(() => fs.fchownSync(descriptor, -1, existing.gid));
        attempt(() => fs.fchownSync(descriptor, existing.uid, -1));
        attempt(() => fs.fchmodSync(descriptor, existing.mode & 0o777));
      }
      await (typeof chunks === "function" ? chunks(temporary) : writeChunks(descriptor, chunks));
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /**
   * Renames the files into place, the last only once the others are on disk. It is synchronous, so no signal splits
   * it. If there is a `lastStep`, it runs after all the renames, and they are undone if it throws.
   */
  commit(lastStep?: () => void): void {
    const placed: Staged[] = [];
    const syncPlaced = (): void => new Set(placed.map(({ target }) => dirname(target))).forEach(syncFolder);
    try {
      for (const file of this.files) {
        if (!lastStep && file === this.files.at(-1)) syncPlaced();
        else if (file.existed) this.backUp(file);
        fs.renameSync(file.temporary, file.target);
        placed.push(file);
      }
      syncPlaced();
      lastStep?.();
    } catch (error) {
      for (const { target, existed, backup } of placed) {
        if (backup) attempt(() => fs.renameSync(backup, target));
        else if (!existed) attempt(() => fs.unlinkSync(target));
      }
      throw explainFileError(error, "write", this.files[placed.length]?.path);
    }
    this.folders = [];
  }

  /** Removes whatever was made and not committed. */
  discard(): void {
    for (const { temporary, backup } of this.files) {
      attempt(() => fs.unlinkSync(temporary));
      if (backup) attempt(() => fs.unlinkSync(backup));
    }
    for (const folder of this.folders.toReversed()) attempt(() => fs.rmdirSync(folder));
  }

  private prepare(folder: string): void {
    if (!fs.existsSync(folder)) {
      this.prepare(dirname(folder));
      if (fs.mkdirSync(folder, { recursive: true })) this.folders.push(folder);
    } else if (!swept.has(folder)) {
      swept.add(folder);
      sweep(folder);
    }
  }

  private backUp(file: Staged): void {
    const backup = join(dirname(file.target), ownedName());
    file.backup = backup;
    if (!attempt(() => fs.linkSync(file.target, backup))) fs.copyFileSync(file.target, backup);
  }
}
