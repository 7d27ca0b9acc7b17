import { requireKnownOptions } from "@noregret/core";
import { requireSameKinds } from "./check-destinations.ts";
import { checkOutputs, type OutputOptions } from "./check-outputs.ts";
import { explainFileError } from "./file-error.ts";
import { onInterrupt } from "./on-interrupt.ts";
import { type Chunks, type Fill, Staging } from "./staging.ts";

export interface OutputFile {
  path: string;
  chunks: Chunks | Fill;
  /** It is a report, which may replace only a web page. */
  isPage?: boolean;
}

export interface WriteOptions extends OutputOptions {
  /** Calls `commit` to put the finished files in place. If it does not, or if `lastStep` throws, no file changes. */
  guard?: (commit: (lastStep?: () => void) => void) => Promise<void>;
}

/**
 * Writes all of the files or none. Each goes to a temporary file beside its target and is flushed to disk;
 * then they are renamed in the order given. A failure, a full disk or Ctrl-C leaves every target as it was,
 * and a kill leaves each one whole. An existing file keeps its permissions, and an input is never written over.
 */
export async function writeFiles(files: readonly OutputFile[], options: WriteOptions = {}): Promise<void> {
  requireKnownOptions(options, ["inputs", "makeFolders", "guard"], "writeFiles");
  checkOutputs(
    files.map(({ path }) => path),
    options,
  );
  for (const { path, isPage } of files) if (isPage) requireSameKinds({ report: path });
  const staging = new Staging();
  const release = onInterrupt(() => staging.discard());
  try {
    for (const { path, chunks } of files) {
      await staging.add(path, chunks).catch((error: unknown) => {
        throw explainFileError(error, "write", path);
      });
    }
    if (options.guard) await options.guard((lastStep) => staging.commit(lastStep));
    else staging.commit();
  } finally {
    staging.discard();
    release();
  }
}
