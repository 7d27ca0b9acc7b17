import type { Dataset } from "../dataset.ts";
import type { DatasetsOptions, ReadHooks } from "../options.ts";
import type { Folder, Input } from "../source/source.ts";
import { counted } from "../words.ts";
import { openHub } from "./hub.ts";
import { hubDataset, readHub } from "./read-hub.ts";
import { roundDigests, roundRecords, roundsToSkip } from "./settled-rounds.ts";

/** A dataset for each of a hub's targets. With a saved state, they leave out the rounds that it has settled. */
export async function hubDatasets(
  root: Folder,
  { forTarget, savedTargets, ...given }: DatasetsOptions<Input>,
  hooks: ReadHooks | undefined,
): Promise<Dataset[]> {
  const hub = await openHub(root, given);
  const digests = savedTargets && (await roundDigests(hub, given));
  const saved = savedTargets?.map((name) => forTarget?.(name)?.earlier?.rounds ?? []) ?? [];
  const skipped = digests ? roundsToSkip(digests, saved) : new Set<string>();
  if (skipped.size > 0)
    hub.notes.push(
      `Not read again: ${counted(skipped.size, "round")} that the state has settled, with unchanged files.`,
    );
  const contents = await readHub(hub, given, hooks, skipped);
  // A target that is new to the state must learn from its whole history, so the hub is read again in full.
  if (skipped.size > 0 && contents.targets.some(({ name }) => !savedTargets?.includes(name)))
    return hubDatasets(root, { ...given, forTarget, savedTargets: [] }, hooks);
  const { truth: _, ...options } = given;
  return contents.targets.map((target) => {
    const dataset = hubDataset(contents, [target], { ...options, ...forTarget?.(target.name) });
    if (!digests) return dataset;
    return {
      ...dataset,
      habits: { ...dataset.habits, rounds: roundRecords(contents, dataset, digests, skipped) },
    };
  });
}
