import { InputError } from "@noregret/core";
import type { LearnResult } from "@noregret/decisions";
import { parseLearning, prepareLearning } from "@noregret/decisions/internal";
import type { BatchSummary, Pending } from "@noregret/processes";
import { complete } from "@noregret/processes/internal";
import { encodeTable, readJson, tableOf } from "@noregret/tables";
import { checkDestinations } from "../files/check-destinations.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import type { LearningHooks } from "../hooks.ts";
import { parseWith } from "../settings/setting.ts";
import { runTasks, threadCount } from "../threads/run-tasks.ts";
import { curveTable } from "./curve-table.ts";
import { LEARN_JOB_SCHEMA, type LearnJob } from "./jobs.ts";
import { inFile, readPayoff } from "./read-payoff.ts";

// This much work takes about a second to simulate. Below it, starting threads costs more than they save.
const LARGE_WORK = 5e6;

async function gather(job: LearnJob): Promise<Record<string, unknown>> {
  const saved = job.spec === undefined ? {} : await readJson(job.spec);
  if (typeof saved !== "object" || saved === null || Array.isArray(saved)) {
    throw new InputError(`${job.spec}: a spec must be an object with truth, belief, and n or delta.`, {
      code: "invalid-spec",
      place: { file: job.spec },
    });
  }
  const given = Object.entries(job.fields ?? {}).filter(([, value]) => value !== undefined);
  const isHorizon = ([name]: [string, unknown]): boolean => name === "n" || name === "delta";
  const kept = Object.entries(saved).filter((entry) => !(isHorizon(entry) && given.some(isHorizon)));
  if (job.payoffFile !== undefined) given.push(["payoff", await readPayoff(job.payoffFile)]);
  return Object.fromEntries([...kept, ...given]);
}

async function simulate(
  pending: Pending<LearnResult>,
  spec: unknown,
  jobs: number | undefined,
  { onProgress }: LearningHooks,
): Promise<LearnResult> {
  const { plan } = pending;
  const threads = threadCount(jobs, (plan?.work ?? 0) >= LARGE_WORK);
  if (!plan || threads === 1) return complete(pending, (share) => onProgress?.(share, 1, "Simulating"));
  const tasks = Array.from({ length: plan.batches }, (_, batch) => ({ spec, plan, batch }));
  let done = 0;
  const onResult = (): void => onProgress?.(++done, plan.batches, "Simulating");
  const batches: BatchSummary[] = await runTasks("simulationTask", tasks, { threads, onResult });
  return pending.finish(batches);
}

/** Computes the cost of learning for a spec and writes the files asked for. Threads never change the result. */
export async function runLearn(given: LearnJob, hooks: LearningHooks = {}): Promise<LearnResult> {
  const job = parseWith(LEARN_JOB_SCHEMA, given);
  const inputs = [job.spec, job.payoffFile].filter((path) => path !== undefined);
  checkDestinations(job, { inputs });
  // Encoding an empty table refuses an unknown extension now, and not after the work is done.
  if (job.out !== undefined) encodeTable(tableOf({}), job.out);
  const spec = await gather(job);
  const onProgress = (share: number): void => hooks.onProgress?.(share, 1, "Computing");
  const overridden =
    job.payoffFile !== undefined || Object.values(job.fields ?? {}).some((v) => v !== undefined);
  const pending = inFile(overridden ? undefined : job.spec, () =>
    prepareLearning({ ...parseLearning(spec), onProgress }),
  );
  const result = await simulate(pending, spec, job.jobs, hooks);

  const files: OutputFile[] = [];
  if (job.out !== undefined)
    files.push({ path: job.out, chunks: encodeTable(curveTable(result.curves), job.out) });
  if (job.report !== undefined) {
    const { learnPage } = await import("@noregret/report/html");
    files.push({
      path: job.report,
      chunks: learnPage(result, { command: hooks.command, spell: hooks.spell }),
    });
  }
  await writeFiles(files, { inputs });
  return result;
}
