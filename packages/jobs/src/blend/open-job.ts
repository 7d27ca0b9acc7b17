import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parseTable } from "@noregret/decisions/internal";
import { type Dataset, type Input, type OutputFile, openInputs } from "@noregret/tables";
import { isTablePath } from "@noregret/tables/internal";
import { checkDestinations } from "../files/check-destinations.ts";
import type { OutputOptions } from "../files/check-outputs.ts";
import type { JobHooks } from "../hooks.ts";
import { inFile, readPayoff } from "../learning/read-payoff.ts";
import type { BlendJob, BlendRequest } from "./job.ts";

/** Reads and parses the job's file of payoffs, if it has one. */
export async function loadPayoff({ payoff: path, decimal, encoding }: BlendJob): Promise<unknown> {
  if (path === undefined) return undefined;
  const content = await readPayoff(path, { decimal, encoding });
  return inFile(path, () => parseTable(content));
}

/** Checks what it can of a job's outputs, and opens its paths as sources. Nothing is read yet. */
export async function openJob(job: BlendJob, { stdin }: JobHooks): Promise<[Input[], BlendRequest]> {
  const {
    inputs,
    state: _state,
    dryRun: _dryRun,
    keep: _keep,
    acceptGap: _acceptGap,
    jobs: _jobs,
    ...request
  } = job;
  // An `out` without an extension may be a hub's folder, which is only known once the input has been read.
  const out = isTablePath(job.out ?? "") ? job.out : undefined;
  checkDestinations({ ...job, out }, { inputs: [...inputs, job.truth ?? [], job.payoff ?? []].flat() });
  return openInputs(inputs, { ...request, payoff: await loadPayoff(job) }, { stdin });
}

/** The outputs to write to disk: not standard output, nor a closed hub round's file that already exists. */
export function dueFiles(files: readonly OutputFile[]): OutputFile[] {
  return files.filter(({ path, ifAbsent }) => path !== "-" && !(ifAbsent && existsSync(path)));
}

/** Sends the output named `-`, if there is one, to standard output. */
export async function pipeOut(files: readonly OutputFile[]): Promise<void> {
  const piped = files.find(({ path }) => path === "-");
  if (piped) await pipeline(Readable.from(piped.chunks), process.stdout, { end: false });
}

export function writingOptions({ files, passthrough }: Dataset): OutputOptions {
  return { inputs: files, makeFolders: passthrough.hub !== undefined };
}

/** Checks the outputs again, now that every file that the table came from is known. */
export function checkAgainstInputs(job: BlendJob, dataset: Dataset): Dataset {
  const out = dataset.passthrough.hub || job.out === "-" ? undefined : job.out;
  checkDestinations({ ...job, out }, { inputs: dataset.files });
  return dataset;
}
