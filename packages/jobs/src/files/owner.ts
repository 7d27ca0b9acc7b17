import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { hostname } from "node:os";
import { errorCode } from "./file-error.ts";

const OWNED = /^\.noregret-(\d+)-[0-9a-f]+-(.*)\.tmp$/;

function host(): string {
  return hostname().replace(/[^\w.-]/g, "_");
}

/** A unique name for a temporary file. It includes the process and host, so others can tell if it was abandoned. */
export function ownedName(): string {
  return `.noregret-${process.pid}-${randomBytes(6).toString("hex")}-${host()}.tmp`;
}

export function isOwnedName(name: string): boolean {
  return OWNED.test(name);
}

export function isMine(name: string): boolean {
  const [, pid, machine] = OWNED.exec(name) ?? [];
  return machine === host() && Number(pid) === process.pid;
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

/**
 * Whether the file with an owned name was left behind. A process on another machine cannot be asked, and
 * process ids are reused, so a file untouched for `lifetime` milliseconds counts as left too.
 */
export function isAbandoned(path: string, name: string, lifetime: number): boolean {
  const [, pid, machine] = OWNED.exec(name) ?? [];
  if (machine === host() && hasEnded(Number(pid))) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  return !stats || Math.abs(Date.now() - stats.mtimeMs) > lifetime;
}
