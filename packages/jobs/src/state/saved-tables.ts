import { InputError } from "@noregret/core";
import type { Dataset, DatasetsOptions } from "@noregret/tables";
import type { SavedTable, StateFile } from "./state-file.ts";

/** What the reader needs to read today's files as it read the earlier ones. */
export function earlierRuns({ tables }: StateFile): Omit<DatasetsOptions, "truth"> {
  const runsOf = (table?: SavedTable): Pick<DatasetsOptions, "earlier" | "knownExperts"> => ({
    earlier: table?.habits ?? {},
    knownExperts: table?.experts,
  });
  const unnamed = tables.find(({ targetName }) => targetName === undefined);
  return {
    allOutcomes: true,
    ...runsOf(unnamed),
    savedTargets: tables.map(({ targetName = "" }) => targetName),
    forTarget: (name) => runsOf(tables.find(({ targetName }) => targetName === name) ?? unnamed),
  };
}

/** The saved table that each dataset goes on from. A hub's new target has none. */
export function matchTables(
  { path, tables }: StateFile,
  datasets: readonly Dataset[],
): (SavedTable | undefined)[] {
  if ([...tables, ...datasets].every(({ targetName }) => targetName !== undefined))
    return datasets.map((dataset) => tables.find(({ targetName }) => targetName === dataset.targetName));
  if (tables.length <= 1 && datasets.length === 1) return [tables.at(0)];
  const choices = datasets.flatMap(({ targetName }) => targetName ?? []);
  const problem =
    datasets.length > 1
      ? "follows one target and does not say which, and the hub has several. A new state file would follow them all."
      : "follows several targets of a hub, and this input is not that hub.";
  throw new InputError(`The state file ${path} ${problem}`, {
    code: "contradicts-state",
    place: { file: path },
    remedies: datasets.length > 1 ? [{ setting: "target", choices, when: "to go on with this one" }] : [],
  });
}
