import { statSync } from "node:fs";
import { type Advanced, advance } from "@noregret/forecasters/internal";
import type { Dataset, Input } from "@noregret/tables";
import { type Blended, type BlendHooks, blendDatasets, readSources } from "../blend/blend-sources.ts";
import { type BlendJob, type BlendRequest, WITH_STATE } from "../blend/job.ts";
import { checkAgainstInputs, dueFiles, openJob, writingOptions } from "../blend/open-job.ts";
import type { BlendOutcome } from "../blend/outcome.ts";
import type { OutputOptions } from "../files/check-outputs.ts";
import { SystemError } from "../files/file-error.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import type { JobHooks } from "../hooks.ts";
import { BLENDING } from "../settings/blending.ts";
import { pick, type Values } from "../settings/setting.ts";
import { recall } from "./remembered.ts";
import { earlierRuns, matchTables } from "./saved-tables.ts";
import { loadState, type Session, type StateFile, withState } from "./state-file.ts";

/** A state file, and what a run is to do with it. */
export interface StateRun extends Values<typeof WITH_STATE> {
  path: string;
}

/** The inode and modification time of each output, which change whenever one is replaced. */
function stamp({ out, weights, report }: BlendRequest): string {
  const stats = [out, weights, report].map((path) => path && statSync(path, { throwIfNoEntry: false }));
  return stats.map((each) => each && `${each.ino}:${each.mtimeMs}`).join();
}

/** The origin of a hub's newest round. The rounds before it have been submitted, and must stay as they were. */
function newestRound(datasets: readonly Dataset[]): number | undefined {
  if (!datasets[0].passthrough.hub) return undefined;
  let newest = -Infinity;
  for (const { table } of datasets)
    for (const origin of table.origin?.values ?? []) if (origin > newest) newest = origin;
  return newest;
}

/**
 * Blends sources by resuming a state. Unless this is a dry run, the state is saved together with the output files
 * that `writing` picks.
 */
export async function blendWithState(
  inputs: readonly Input[],
  given: BlendRequest,
  { path, dryRun, keep, acceptGap }: StateRun,
  hooks: BlendHooks,
  writing: (blended: Blended<Advanced>) => [OutputFile[], OutputOptions],
): Promise<BlendOutcome> {
  const outputs = stamp(given);
  let state = await loadState(path);
  const settings = { ...given, truth: undefined };
  const request = { ...given, ...recall(state.reading, settings) };
  // The state is not locked while the input is read, which may take a long time.
  const datasets = await readSources(inputs, request, hooks, earlierRuns(state));
  const closedBefore = newestRound(datasets);

  async function goOn(saved: StateFile, { storeOf, commit }: Session): Promise<BlendOutcome | undefined> {
    // If another run saved first, this one resumes from its state, unless that would overwrite its outputs.
    if (!dryRun && saved.changes !== undefined && stamp(given) !== outputs) {
      throw new SystemError(
        `Another run has just updated ${path} and written the same outputs, so this one changed nothing. ` +
          "Run it again if it had other rows.",
        { code: "concurrent-run" },
      );
    }
    const blending = { ...saved.blending, ...pick(given, BLENDING) };
    // A target that is absent today may come back.
    const tables = [...saved.tables];
    const places = matchTables(saved, datasets).map((table) =>
      table ? tables.indexOf(table) : tables.push({}) - 1,
    );
    const blended = await blendDatasets(
      datasets,
      request,
      (dataset, options) => {
        const { table, identify, targetName, habits, passthrough } = dataset;
        const place = places[datasets.indexOf(dataset)];
        tables[place] = { targetName, habits };
        return advance(table, storeOf(place), {
          ...(place >= saved.tables.length && blending),
          ...options,
          identify,
          closedBefore,
          keep,
          // Hubs pause in summer.
          acceptGap: acceptGap || passthrough.hub !== undefined,
          carry: !request.latest,
        });
      },
      hooks,
    );
    const { outcome } = blended;
    if (dryRun) {
      await writeFiles(...writing(blended));
      const targets = outcome.targets?.map((target) => ({ ...target, dryRun }));
      return { ...outcome, dryRun, ...(targets && { targets }) };
    }
    const contents = {
      tables,
      reading: recall(saved.reading, settings),
      blending: datasets[0].targetName === undefined ? undefined : blending,
    };
    const written = await commit(contents, ...writing(blended));
    return written && { ...outcome, written: [...outcome.written, ...written] };
  }

  for (;;) {
    const outcome = await withState(state, !dryRun, (session) => goOn(state, session));
    if (outcome) return outcome;
    state = await loadState(path);
  }
}

export async function runWithState(job: BlendJob, path: string, hooks: JobHooks): Promise<BlendOutcome> {
  const [inputs, request] = await openJob(job, hooks);
  const onRead = (read: Dataset): Dataset => checkAgainstInputs(job, read);
  return blendWithState(
    inputs,
    request,
    { path, ...pick(job, WITH_STATE) },
    { ...hooks, onRead },
    ({ files, tables }) => [dueFiles(files), writingOptions(tables[0].dataset)],
  );
}
