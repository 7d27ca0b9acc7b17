import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { requireKnownOptions } from "@noregret/core";
import { type BlendJob, parseBlendJob } from "../blend/job.ts";
import { loadPayoff } from "../blend/open-job.ts";
import type { BlendOutcome } from "../blend/outcome.ts";
import { onInterrupt } from "../files/on-interrupt.ts";
import { sweep } from "../files/sweep.ts";
import type { Hooks } from "../hooks.ts";
import type { Failure } from "../threads/failure.ts";
import { runTasks, threadCount } from "../threads/run-tasks.ts";
import { mergeParts } from "./merge.ts";
import { panelError } from "./panel-error.ts";
import { outputsOf, type PartJob, type PartRunner, receiptPath } from "./part.ts";
import { planParts } from "./plan.ts";
import { isFinished, type PartResult, readReceipt } from "./receipt.ts";

/** From this many bytes of input on, threads save more than it costs to start them. */
const WORTH_THREADS = 4_000_000;

export interface PanelOptions extends Pick<Hooks, "onProgress"> {
  /** Where the files are blended: `queueRunner` of `@noregret/queue`, or by default this machine. */
  runner?: PartRunner;
  /** The version of the calling program. Outputs that another version wrote are made again. */
  release?: string;
  /** Told how many files an earlier run had finished, before the others are started. */
  onStart?: (finished: number, total: number) => void;
}

function sweepOutputs(parts: readonly PartJob[], dying: boolean): void {
  for (const folder of new Set(parts.flatMap(outputsOf).map(dirname))) sweep(folder, dying);
}

function localRunner(jobs: number | undefined): PartRunner {
  return async (parts, onDone) => {
    const bytes = parts.reduce(
      (sum, { input }) => sum + (statSync(input, { throwIfNoEntry: false })?.size ?? 0),
      0,
    );
    const threads = Math.min(threadCount(jobs, bytes >= WORTH_THREADS), parts.length);
    // Worker threads do not receive Ctrl-C, so the main thread removes their half-written files.
    const release = threads > 1 ? onInterrupt(() => sweepOutputs(parts, true)) : undefined;
    const onResult = (failure: Failure | undefined, index: number): void => onDone(index, failure);
    await runTasks("partTask", parts, { threads, onResult }).finally(release);
  };
}

/** Fails the files that share a series, and removes their outputs: each was blended from part of its history. */
function rejectSplitSeries(
  parts: readonly PartJob[],
  results: Map<PartJob, PartResult>,
): Map<PartJob, Failure> {
  const homes = new Map<string, PartJob>();
  const split = new Map<PartJob, Failure>();
  for (const part of parts) {
    for (const name of results.get(part)?.scores.parts[0].sums.keys ?? []) {
      const home = homes.get(name) ?? part;
      homes.set(name, home);
      if (home === part) continue;
      for (const [one, other] of [
        [part, home],
        [home, part],
      ]) {
        const message = `The series ${JSON.stringify(name)} is split: it is also in ${other.name}. Keep each series in one file.`;
        if (!split.has(one)) split.set(one, { name: "InputError", code: "split-series", message });
      }
    }
  }
  for (const part of split.keys()) {
    for (const path of [receiptPath(part), ...outputsOf(part)]) rmSync(path, { force: true });
  }
  return split;
}

/**
 * Blends each input file on its own into the folder `job.out`, and merges the summaries. Files whose outputs
 * are up to date are skipped. If some files fail, the others are finished first, and the error names each.
 */
export async function runPanel(given: BlendJob, options: PanelOptions = {}): Promise<BlendOutcome> {
  requireKnownOptions(options, ["runner", "release", "onStart", "onProgress"], "runPanel");
  const job = parseBlendJob(given);
  const { runner = localRunner(job.jobs), onProgress } = options;
  const parts = planParts(job, options.release, await loadPayoff(job));
  const left: PartJob[] = [];
  for (const [index, part] of parts.entries()) {
    if (!(await isFinished(part))) left.push(part);
    onProgress?.(index + 1, parts.length, "Checking");
  }
  let done = parts.length - left.length;
  options.onStart?.(done, parts.length);
  const failures = new Map<PartJob, Failure>();
  await runner(left, (index, failure) => {
    if (failure) failures.set(left[index], failure);
    onProgress?.(++done, parts.length, "Blending");
  });
  sweepOutputs(parts, false);

  const results = new Map<PartJob, PartResult>();
  for (const part of parts.filter((each) => !failures.has(each))) {
    const receipt = readReceipt(part);
    const message =
      "Its output cannot be seen from here. Every machine must have the folder at the same path.";
    if (receipt) results.set(part, receipt.result);
    else failures.set(part, { name: "SystemError", message });
  }
  for (const [part, failure] of rejectSplitSeries(parts, results)) failures.set(part, failure);
  if (failures.size > 0) throw panelError(parts, failures);
  return {
    ...mergeParts([...results.values()]),
    written: [job.out, job.weights, job.dryRun ? undefined : job.state].filter((path) => path !== undefined),
    ...(job.dryRun && { dryRun: true }),
  };
}
