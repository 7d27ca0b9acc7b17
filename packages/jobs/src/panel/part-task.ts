import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { InputError } from "@noregret/core";
import type { BlendResult } from "@noregret/forecasters";
import { type Advanced, rivalLosses, scoresBehind } from "@noregret/forecasters/internal";
import { type Dataset, openInputs } from "@noregret/tables";
import { type Blended, blendSources } from "../blend/blend-sources.ts";
import type { OutputOptions } from "../files/check-outputs.ts";
import { explainFileError } from "../files/file-error.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import { blendWithState } from "../state/run-with-state.ts";
import { describeFailure, type Failure } from "../threads/failure.ts";
import { inputsOf, type PartJob, receiptPath } from "./part.ts";
import { digests, encodeReceipt, isFinished, requestKey } from "./receipt.ts";

/** A file without a column of series is one series, under the file's name. */
function asPart(dataset: Dataset, name: string): Dataset {
  if (dataset.passthrough.hub) {
    throw new InputError("A hub is blended as one table. Give its folder, without `queue`.", {
      code: "hub-in-panel",
    });
  }
  const { table } = dataset;
  const series = table.series ?? { names: [name], index: new Int32Array(table.outcomes.length) };
  return { ...dataset, table: { ...table, series } };
}

/** The outputs of a blend, and after them its receipt. */
function withReceipt(
  job: PartJob,
  inputs: string[],
  { files, tables }: Blended<BlendResult & Partial<Advanced>>,
): OutputFile[] {
  const [{ dataset, result, found }] = tables;
  const outputs: string[] = [];
  async function* digesting(chunks: AsyncIterable<string | Uint8Array>): AsyncIterable<string | Uint8Array> {
    const hash = createHash("sha256");
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
    outputs.push(hash.digest("hex"));
  }
  // This is a generator so that it runs only after the outputs have been written and hashed.
  function* receipt(): Iterable<string> {
    // The receipt keeps sums and not the summary or tests, which are computed over all the panel's files together.
    const { significance: _, summary, ...kept } = found;
    const losses = rivalLosses(dataset.table, result);
    // With a period, the scores are of this run's rows and not of the state's life.
    const running = result.significance && result.running;
    yield encodeReceipt({
      request: requestKey(job),
      inputs,
      outputs,
      result: { ...kept, scores: scoresBehind(summary), losses, running },
    });
  }
  const digested = files.map(({ path, chunks }) => ({ path, chunks: digesting(chunks) }));
  return [...digested, { path: receiptPath(job), chunks: receipt() }];
}

async function runPart(job: PartJob): Promise<void> {
  const { input, name, settings, payoff, out, weights, state } = job;
  for (const file of inputsOf(job)) {
    if (statSync(file).isFile()) continue;
    throw new InputError(`${file} is not a file. A panel is made of files.`, {
      code: "not-a-file",
      place: { file },
    });
  }
  // A worker may die after writing its files but before reporting success. The queue then sends the job again.
  if (await isFinished(job)) return;
  // The inputs are hashed before they are read, so that a file which changes meanwhile will not match the receipt.
  const inputs = await digests(inputsOf(job));
  const [sources, request] = await openInputs([input], { ...settings, payoff, out, weights });
  const hooks = { onRead: (dataset: Dataset) => asPart(dataset, name), isPart: true };
  const writing = (blended: Blended): [OutputFile[], OutputOptions] => [
    withReceipt(job, inputs, blended),
    { inputs: blended.tables[0].dataset.files, makeFolders: true },
  ];
  if (state) await blendWithState(sources, request, state, hooks, writing);
  else await writeFiles(...writing(await blendSources(sources, request, hooks)));
}

/** Blends one file of a panel, on any thread or machine. A failure is returned, so that the other files go on. */
export async function partTask(job: PartJob): Promise<Failure | undefined> {
  try {
    await runPart(job);
    return undefined;
  } catch (error) {
    return describeFailure(explainFileError(error, "read"));
  }
}
