import { statSync } from "node:fs";
import { InputError, requireKnownOptions } from "@noregret/core";
import { explainFileError, SystemError } from "../files/file-error.ts";
import { describeFailure, type Failure } from "../threads/failure.ts";
import { openPool } from "../threads/pool.ts";
import { threadCount } from "../threads/run-tasks.ts";
import { confine, parsePartJob } from "./part.ts";

export interface ServiceOptions {
  /** Only files under this folder are read or written. */
  root: string;
  /** How many files are blended at a time. The default is 1. */
  jobs?: number;
  /** The version of the program. Jobs of another are refused. */
  release?: string;
}

/** Runs the part jobs that others send, each in a thread, so that the caller stays free to answer its queue. */
export interface PartService {
  concurrency: number;
  /** Validates and runs a job. It never rejects: a failure is returned. */
  run(job: unknown): Promise<Failure | undefined>;
  close(): Promise<void>;
}

export async function openPartService(options: ServiceOptions): Promise<PartService> {
  requireKnownOptions(options, ["root", "jobs", "release"], "openPartService");
  const { root, jobs, release } = options;
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(
      `\`root\` ${root} is not a folder. Name the folder that holds the inputs and the outputs.`,
      { code: "unusable-path", place: { file: root } },
    );
  }
  const concurrency = threadCount(jobs, false);
  const pool = await openPool(concurrency);
  return {
    concurrency,
    close: pool.close,
    async run(given: unknown): Promise<Failure | undefined> {
      try {
        const job = parsePartJob(given);
        if (release && job.release && job.release !== release) {
          throw new SystemError(
            `A worker runs version ${release}, and the job is for ${job.release}. Install one version everywhere.`,
            { code: "other-release" },
          );
        }
        confine(job, root);
        return await pool.run("partTask", job);
      } catch (error) {
        return describeFailure(explainFileError(error));
      }
    },
  };
}
