import { copyFileSync, existsSync, rmSync, statSync } from "node:fs";
import { InputError } from "@noregret/core";
import { load, loadHead, readOnly, type Store, save, storeState } from "@noregret/forecasters/internal";
import type { Conventions } from "@noregret/tables";
import type { OutputOptions } from "../files/check-outputs.ts";
import { explainFileError } from "../files/file-error.ts";
import { withLock } from "../files/lock.ts";
import { onInterrupt } from "../files/on-interrupt.ts";
import { realPath } from "../files/real-path.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import { Transaction } from "./database.ts";
import { copyPath, hashFile, readJsonState } from "./json-state.ts";
import {
  type Blending,
  parseBlending,
  parseConventions,
  parseRemembered,
  type Remembered,
} from "./remembered.ts";

/** What a state file knows of one table, besides its log. A hub has a table for each of its targets. */
export interface SavedTable {
  targetName?: string;
  habits?: Conventions;
  experts?: readonly string[];
}

/** How the job of a state file reads its input. */
export interface StateContents {
  /** None if the file does not exist yet. */
  tables: SavedTable[];
  reading: Remembered;
  /** For a hub, the settings with which a target that comes later begins. */
  blending?: Blending;
}

/** A state file as it was when it was read. */
export interface StateFile extends StateContents {
  path: string;
  /** For a database, how many times it had been changed. */
  changes?: number;
  /** Otherwise, the state in memory. It is empty if there was no file. */
  parts?: Map<string, Uint8Array>;
  json?: { version: number; digest: string };
}

/** Access to a state for the length of one run. */
export interface Session {
  storeOf(table: number): Store;
  /**
   * Puts some outputs in place, and then saves the state, whose paths it gives. A kill between the two leaves the old
   * state, from which the next run makes the same outputs. If another run has created the file, nothing is written.
   */
  commit(
    contents: StateContents,
    outputs?: readonly OutputFile[],
    options?: OutputOptions,
  ): Promise<string[] | undefined>;
}

const JOB = "job";
type SavedJob = StateContents & { changes: number };

/** Each table has the keys that start with its number. */
function tableStore(store: Store, table: number): Store {
  return {
    get: (key) => store.get(`${table}/${key}`),
    set: (key, bytes) => store.set(`${table}/${key}`, bytes),
    delete: (key) => store.delete(`${table}/${key}`),
  };
}

/** Runs `work`, and adds the file's path to any error that says the state itself is unusable. */
async function namingFile<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof InputError && /^(damaged|not-a|newer)-state$/.test(cause.code))) throw cause;
    throw new InputError(`Cannot use the state file ${path}. ${cause.message}`, {
      code: cause.code,
      place: { file: path },
      cause,
    });
  }
}

function fromJson(path: string): StateFile {
  const { digest, reading, blending, tables } = readJsonState(path);
  const parts = new Map<string, Uint8Array>();
  for (const [t, { state }] of tables.entries()) storeState(state, tableStore(parts, t));
  try {
    return {
      path,
      parts,
      json: { version: Number(tables[0].state.version), digest },
      reading: parseRemembered(reading),
      blending: blending ? parseBlending(blending) : undefined,
      tables: tables.map(({ targetName, habits }) => ({
        targetName: targetName === undefined ? undefined : String(targetName),
        habits: parseConventions(habits),
      })),
    };
  } catch (error) {
    throw new InputError(`${(error as Error).message} Restore it from a backup, or start a new one.`, {
      code: "damaged-state",
    });
  }
}

/** SQLite would take a file of under one page for a new database. */
const SMALLEST_DATABASE = 512;

function withExperts(state: StateFile, store: Store): StateFile {
  return {
    ...state,
    tables: state.tables.map((table, t) => ({
      ...table,
      experts: loadHead(tableStore(store, t)).shape.experts.names,
    })),
  };
}

/** Reads how a state's job is set up. A file that is damaged is an error, and never a fresh start. */
export function loadState(path: string): Promise<StateFile> {
  return namingFile(path, async () => {
    let transaction: Transaction | undefined;
    try {
      if (!existsSync(path)) return { path, tables: [], reading: {}, parts: new Map() };
      const stats = statSync(path);
      if (stats.isFile() && stats.size >= SMALLEST_DATABASE)
        transaction = await Transaction.begin(realPath(path), path, false);
      const state = transaction ? { path, ...load<SavedJob>(transaction, JOB) } : fromJson(path);
      return withExperts(state, transaction ?? (state.parts as Store));
    } catch (error) {
      throw explainFileError(error, "read", path);
    } finally {
      transaction?.close();
    }
  });
}

function jobOf({ tables, reading, blending }: StateContents, changes: number): SavedJob {
  return {
    tables: tables.map(({ targetName, habits }) => ({ targetName, habits })),
    reading,
    blending,
    changes,
  };
}

/** Makes a database of a state in memory. It is written under another name, so that a kill cannot leave half of one. */
function creating({ path, json }: StateFile, parts: Map<string, Uint8Array>): Session["commit"] {
  return async (contents, outputs = [], options = {}) => {
    save(parts, JOB, jobOf(contents, 1));
    const files: OutputFile[] = [{ path, chunks: (file) => Transaction.create(file, path, parts) }];
    if (json) files.unshift({ path: copyPath(path, json), chunks: (file) => copyFileSync(path, file) });
    let isUnchanged = false;
    const guard = (commit: () => void): Promise<void> =>
      withLock(path, () => {
        isUnchanged = json ? hashFile(path) === json.digest : !existsSync(path);
        if (!isUnchanged) return;
        // The journal of a killed run on a state that has since been deleted would be played into the new one.
        rmSync(`${realPath(path)}-journal`, { force: true });
        commit();
      }).catch((error: unknown) => {
        throw explainFileError(error, "lock", path);
      });
    await writeFiles([...outputs, ...files], { ...options, guard });
    return isUnchanged ? files.map((file) => file.path).reverse() : undefined;
  };
}

function changing(state: StateFile, transaction: Transaction): Session["commit"] {
  return async (contents, outputs = [], options = {}) => {
    const changes = state.changes ?? 0;
    const isSame = JSON.stringify(jobOf(contents, changes)) === JSON.stringify(jobOf(state, changes));
    if (transaction.isChanged || !isSame) save(transaction, JOB, jobOf(contents, changes + 1));
    const release = onInterrupt(() => transaction.close());
    await writeFiles(outputs, {
      ...options,
      guard: async (commit) => commit(() => transaction.commit()),
    }).finally(release);
    return [state.path];
  };
}

/**
 * Holds a state while `use` works on it. Without `writing`, its stores ignore every change. Gives nothing, and does not
 * call `use`, if another run has changed the state since it was loaded.
 */
export function withState<Result>(
  state: StateFile,
  writing: boolean,
  use: (session: Session) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const { path, parts } = state;
  const sessionOn = (store: Store, commit: Session["commit"]): Session => ({
    storeOf: (table) => tableStore(writing ? store : readOnly(store), table),
    commit,
  });
  return namingFile(path, async () => {
    if (parts) return use(sessionOn(parts, creating(state, parts)));
    const transaction = existsSync(path) ? await Transaction.begin(realPath(path), path, writing) : undefined;
    try {
      if (!transaction || load<SavedJob>(transaction, JOB).changes !== state.changes) return undefined;
      return await use(sessionOn(transaction, changing(state, transaction)));
    } finally {
      transaction?.close();
    }
  });
}

/** Like `withState`, for a state that must exist. It retries while `use` gives undefined or another run intervenes. */
export async function withExistingState<Result>(
  path: string,
  writing: boolean,
  use: (state: StateFile, session: Session) => Result | undefined | Promise<Result | undefined>,
): Promise<Result> {
  for (;;) {
    const state = await loadState(path);
    if (state.tables.length === 0) {
      throw new InputError(`There is no state file ${path}. A blend with \`state\` creates one.`, {
        code: "unusable-path",
        place: { file: path },
      });
    }
    const result = await withState(state, writing, (session) => use(state, session));
    if (result !== undefined) return result;
  }
}
