import { InputError, type Remedy } from "@noregret/core";
import { printable, reasonOf } from "../words.ts";

/** An error about a whole file. */
export function fileError(file: string, code: string, problem: string, remedies?: Remedy[]): InputError {
  return new InputError(`${printable(file)}: ${problem}`, { code, place: { file }, remedies });
}

const CAUSES: Record<string, [code: string, problem: string]> = {
  ENOENT: ["no-such-file", "there is no such file."],
  ENOTDIR: ["no-such-file", "there is no such file."],
  EACCES: ["permission-denied", "permission to read it is denied."],
};

/** Turns a failure of the file system or of unpacking into an `InputError` that names the file. */
export function unreadable(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const [code, problem] = CAUSES[(error as { code?: string }).code ?? ""] ?? [
    "damaged-file",
    `it is damaged or cannot be read (${reasonOf(error)}).`,
  ];
  return fileError(file, code, problem);
}
