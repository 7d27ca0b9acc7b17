import { setTimeout } from "node:timers/promises";
import { InputError } from "@noregret/core";
import { STATE_VERSION } from "@noregret/forecasters";
import { requireKnownVersion, type Store } from "@noregret/forecasters/internal";
import type Sqlite from "libsql";
import { SystemError } from "../files/file-error.ts";

/** Marks a database as a state. It is "nrgt" in ASCII. */
const APPLICATION_ID = 0x6e726774;

/** SQLite's result codes. */
const CODES = { permission: 3, busy: 5, readOnly: 8, disk: 10, full: 13, cannotOpen: 14, notADatabase: 26 };

/** The kind of an error from SQLite. */
function codeOf(error: unknown): number | undefined {
  return error instanceof Error && "rawCode" in error ? Number(error.rawCode) & 0xff : undefined;
}

/** An error from SQLite in plain words. Others pass unchanged. */
function explain(error: unknown, path: string, verb: string): unknown {
  const code = codeOf(error);
  if (code === undefined) return error;
  const start = `Cannot ${verb} ${path}`;
  if (code === CODES.full || code === CODES.disk) {
    const problem =
      code === CODES.full
        ? "the disk is full. Free some space and run again."
        : "the disk is full, or reported a fault.";
    return new SystemError(`${start}: ${problem}`, { code: "disk-failure", cause: error });
  }
  if ([CODES.permission, CODES.readOnly, CODES.cannotOpen].includes(code)) {
    const problem =
      "permission is denied. Change the permissions of the file and its folder, or choose another path.";
    return new InputError(`${start}: ${problem}`, {
      code: "unusable-path",
      place: { file: path },
      cause: error,
    });
  }
  return new InputError("It is damaged or cut short. Restore it from a backup, or start a new one.", {
    code: "damaged-state",
    cause: error,
  });
}

/**
 * A transaction on the SQLite file of a state, which has one table of keys and bytes. Closing a connection would leave
 * its file open until the garbage is collected, so the file is attached to a connection in memory, and detached at the end.
 */
export class Transaction implements Store {
  /** Whether anything has been set. */
  isChanged = false;
  private isOpen = true;
  /** Statements are reused, because each holds on to the bytes last bound to it until it is run again. */
  private readonly statements = new Map<string, Sqlite.Statement>();

  private constructor(
    private readonly connection: Sqlite.Database,
    /** The file's name in messages. */
    private readonly path: string,
  ) {}

  private static async attach(file: string): Promise<Sqlite.Database> {
    const { default: Database } = await import("libsql");
    const connection = new Database(":memory:");
    connection.prepare("ATTACH ? AS state").run([file]);
    return connection;
  }

  /**
   * Begins a transaction on the state at `file`. It waits while another is writing or, if `writing`, while another
   * is reading too. Undefined if the file is not a database.
   */
  static async begin(file: string, path: string, writing: boolean): Promise<Transaction | undefined> {
    for (;;) {
      let transaction: Transaction | undefined;
      try {
        transaction = new Transaction(await Transaction.attach(file), path);
        transaction.connection.exec(writing ? "BEGIN EXCLUSIVE" : "BEGIN");
        transaction.requireState();
        return transaction;
      } catch (error) {
        transaction?.close();
        if (codeOf(error) === CODES.notADatabase) return undefined;
        if (codeOf(error) !== CODES.busy) throw explain(error, path, writing ? "write" : "read");
      }
      // SQLite's own waiting would hold up this thread, and with it any other run that it has.
      await setTimeout(10 + 90 * Math.random());
    }
  }

  /** Writes a new state into an empty temporary file, which no other process knows of. */
  static async create(file: string, path: string, parts: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const transaction = new Transaction(await Transaction.attach(file), path);
    try {
      transaction.attempt("write", () =>
        transaction.connection.exec(`
          PRAGMA state.auto_vacuum = FULL;
          PRAGMA state.journal_mode = MEMORY;
          BEGIN;
          PRAGMA state.application_id = ${APPLICATION_ID};
          PRAGMA state.user_version = ${STATE_VERSION};
          CREATE TABLE state.parts (key TEXT PRIMARY KEY, bytes BLOB NOT NULL);`),
      );
      for (const [key, bytes] of parts) transaction.set(key, bytes);
      transaction.commit();
    } finally {
      transaction.close();
    }
  }

  private requireState(): void {
    const [id, version] = ["application_id", "user_version"].map((name) =>
      Reflect.get(this.connection.prepare(`PRAGMA state.${name}`).all([])[0] as object, name),
    );
    if (id !== APPLICATION_ID)
      throw new InputError("This is a database, but not a noregret state. Check the path.", {
        code: "not-a-state",
      });
    requireKnownVersion(version);
  }

  private attempt<Result>(verb: string, action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw explain(error, this.path, verb);
    }
  }

  private prepared(sql: string): Sqlite.Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.connection.prepare(sql));
    return this.statements.get(sql) as Sqlite.Statement;
  }

  get(key: string): Uint8Array | undefined {
    const row = this.attempt("read", () => this.prepared("SELECT bytes FROM parts WHERE key = ?").get([key]));
    const bytes = (row as { bytes: unknown } | undefined)?.bytes;
    return bytes instanceof Uint8Array ? bytes : undefined;
  }

  set(key: string, bytes: Uint8Array): void {
    this.isChanged = true;
    this.attempt("write", () =>
      this.prepared("INSERT OR REPLACE INTO parts VALUES (?, ?)").run([key, bytes]),
    );
  }

  delete(key: string): void {
    this.attempt("write", () => this.prepared("DELETE FROM parts WHERE key = ?").run([key]));
  }

  commit(): void {
    this.attempt("write", () => this.connection.exec("COMMIT"));
  }

  /** Undoes whatever has not been committed, and lets go of the file. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    for (const statement of ["ROLLBACK", "DETACH state"]) {
      try {
        this.connection.exec(statement);
      } catch {
        // There is nothing to undo, or the journal beside the file will undo it when the file is next opened.
      }
    }
    this.connection.close();
  }
}
