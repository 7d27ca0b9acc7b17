import { createHash, type Hash } from "node:crypto";
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { InputError } from "@noregret/core";
import { parseInPieces } from "./json-lines.ts";

// Reads a state file in JSON, from an earlier release or from `resume`. The next run converts it to a database.

const PIECE_BYTES = 1 << 20;

/** The bytes of a file, which go into `hash` as they are read. */
function* piecesOf(path: string, hash: Hash): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const buffer = Buffer.allocUnsafe(PIECE_BYTES);
      const piece = buffer.subarray(0, readSync(descriptor, buffer));
      if (piece.length === 0) return;
      hash.update(piece);
      yield piece;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A hash of a file's bytes, or nothing if there is no such file. */
export function hashFile(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  for (const _ of piecesOf(path, hash));
  return hash.digest("hex");
}

/** What a JSON file holds. None of it has been checked. */
export interface JsonState {
  digest: string;
  reading: unknown;
  blending: unknown;
  tables: { targetName?: unknown; habits: unknown; state: { version?: unknown } }[];
}

export function readJsonState(path: string): JsonState {
  const hash = createHash("sha256");
  const damaged = (problem: string): InputError =>
    new InputError(`${problem} Restore it from a backup, or start a new one.`, { code: "damaged-state" });
  let json: unknown;
  try {
    json = parseInPieces(piecesOf(path, hash));
  } catch (error) {
    throw error instanceof SyntaxError
      ? damaged("It is damaged or cut short, or is no state at all.")
      : error;
  }
  if (json === undefined) throw damaged("It is empty.");
  const { reading = {}, blending, otherTargets = [], ...first } = Object(json);
  const tables = [first].concat(otherTargets).map((table) => {
    const { targetName, habits = {}, ...state } = Object(table);
    return { targetName, habits, state };
  });
  return { digest: hash.digest("hex"), reading, blending, tables };
}

/** The path for the backup of a JSON state. An identical backup, left by a killed run, is reused. */
export function copyPath(path: string, { version, digest }: { version: number; digest: string }): string {
  for (let n = 1; ; n++) {
    const name = `${path}.format-${version}${n > 1 ? `-${n}` : ""}.json`;
    if ((hashFile(name) ?? digest) === digest) return name;
  }
}
