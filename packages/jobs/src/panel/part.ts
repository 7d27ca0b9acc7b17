import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "@noregret/core";
import * as v from "valibot";
import { WITH_STATE } from "../blend/job.ts";
import { realPath } from "../files/real-path.ts";
import { type BlendSettings, SETTINGS } from "../settings/blending.ts";
import { fieldsOf, parseWith } from "../settings/setting.ts";
import type { StateRun } from "../state/run-with-state.ts";
import type { Failure } from "../threads/failure.ts";

/** The blend of one file of a panel, as plain JSON. Its paths are absolute, and the same on every machine. */
export interface PartJob {
  input: string;
  /** The file's path within the panel. It names the series, if the file has no column for that. */
  name: string;
  out: string;
  weights?: string;
  /** The state that this file goes on from. */
  state?: StateRun;
  settings: BlendSettings;
  /** The parsed contents of the payoff file. */
  payoff?: unknown;
  /** The version of the program that made the job. Another version neither runs it nor reuses its output. */
  release?: string;
}

/** Runs jobs somewhere, and calls `onDone` as each ends. It rejects only if it cannot go on at all. */
export type PartRunner = (
  jobs: readonly PartJob[],
  onDone: (index: number, failure?: Failure) => void,
) => Promise<void>;

const absolute = v.pipe(v.string("must be text"), v.check(isAbsolute, "must be an absolute path"));

const PART = v.strictObject({
  input: absolute,
  name: v.string("must be text"),
  out: absolute,
  weights: v.optional(absolute),
  state: v.optional(v.strictObject({ path: absolute, ...fieldsOf(WITH_STATE) })),
  settings: v.strictObject(fieldsOf(SETTINGS)),
  payoff: v.optional(v.unknown()),
  release: v.optional(v.string("must be text")),
});

export function parsePartJob(value: unknown): PartJob {
  return parseWith(PART, value);
}

export function inputsOf({ input, settings }: PartJob): string[] {
  return settings.truth === undefined ? [input] : [input, settings.truth];
}

export function outputsOf({ out, weights }: PartJob): string[] {
  return weights === undefined ? [out] : [out, weights];
}

/** Where a finished job is recorded. The file is hidden, so that globs and Parquet readers of the folder skip it. */
export function receiptPath({ out }: PartJob): string {
  return join(dirname(out), `.${basename(out)}.done`);
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Throws unless every file of the job lies under `root`, once `..` and symbolic links are followed. */
export function confine(job: PartJob, root: string): void {
  for (const path of [
    ...inputsOf(job),
    ...outputsOf(job),
    receiptPath(job),
    ...(job.state ? [job.state.path] : []),
  ]) {
    if (isAbsolute(path) && isWithin(realPath(root), realPath(path))) continue;
    throw new InputError(
      `${path} is outside the worker's \`root\`. Move it there, or give the workers a wider root.`,
      { code: "outside-root", place: { file: path } },
    );
  }
}
