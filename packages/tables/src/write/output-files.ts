import type { BlendResult } from "@noregret/forecasters";
import type { Dataset } from "../dataset.ts";
import { requireModelId } from "../hub/model-id.ts";
import type { OutputTable } from "../output/output-table.ts";
import type { ActionOf } from "./blend-columns.ts";
import { type Chunks, encodeTable, isTablePath, requireFormat, requireRoom } from "./encode-table.ts";
import { blendTable, type CarriedRow, weightsTable } from "./result-tables.ts";
import { stackTables } from "./stack-tables.ts";
import { submissions } from "./submissions.ts";

/** Where results go. For a hub, `out` is a folder unless it ends like a table. */
export interface Outputs {
  out?: string;
  weights?: string;
  modelId?: string;
  /** Only the forecasts of the newest issue; for a hub, one round. */
  latest?: boolean;
}

/** A file to write. */
export interface OutputFile {
  path: string;
  chunks: Chunks;
  /** A hub's closed round. If its file exists, that is the record of what was submitted, and must be kept. */
  ifAbsent?: boolean;
  /** Whether the file is an HTML report, which may overwrite only another web page. */
  isPage?: boolean;
}

/** A dataset with its blend. `carried` rows lead the `out` table, and are not for a hub's submissions. */
export interface Blended {
  dataset: Dataset;
  result: BlendResult;
  carried?: readonly CarriedRow[];
  /** Adds the column `action` to the `out` table. */
  actionOf?: ActionOf;
}

/** Throws early if an output has a bad name or too many rows. When `resuming`, the rows are not counted yet. */
export function checkOutputs(
  { out, weights, modelId, latest }: Outputs,
  dataset: Dataset,
  resuming = false,
): void {
  if (dataset.passthrough.hub) requireModelId(modelId);
  else if (out !== undefined) requireFormat(out);
  if (weights !== undefined) requireFormat(weights);
  if (resuming) return;
  for (const path of latest ? [weights] : [out, weights])
    if (path) requireRoom(path, dataset.passthrough.length, 1);
}

/** The files that `out` and `weights` ask for, each with the rows of all the datasets, and notes for the summary. */
export function allOutputFiles(
  blends: readonly Blended[],
  { out, weights, modelId, latest }: Outputs,
): { files: OutputFile[]; notes: string[] } {
  const files: OutputFile[] = [];
  const notes: string[] = [];
  const add = (path: string, tableOf: (blend: Blended) => OutputTable): void =>
    void files.push({ path, chunks: encodeTable(stackTables(blends.map(tableOf)), path) });
  if (out !== undefined && blends[0].dataset.passthrough.hub && !isTablePath(out)) {
    const rounds = submissions(blends, latest);
    notes.push(...rounds.notes);
    for (const { round, format, table, open } of rounds.tables) {
      const path = `${out.replace(/[\\/]+$/, "")}/${round}-${requireModelId(modelId)}.${format}`;
      files.push({ path, chunks: encodeTable(table, path), ifAbsent: !open });
    }
  } else if (out !== undefined)
    add(out, ({ dataset, result, carried, actionOf }) =>
      blendTable(dataset, result, carried, { latest, actionOf }),
    );
  if (weights !== undefined) add(weights, ({ dataset, result }) => weightsTable(dataset, result));
  return { files, notes };
}

/** The files that `out` and `weights` ask for, of one dataset. */
export function outputFiles(
  dataset: Dataset,
  result: BlendResult,
  outputs: Outputs,
  carried: readonly CarriedRow[] = [],
): OutputFile[] {
  return allOutputFiles([{ dataset, result, carried }], outputs).files;
}
