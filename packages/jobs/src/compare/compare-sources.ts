import { InputError } from "@noregret/core";
import { needsHistory, needsQuantiles } from "@noregret/forecasters/internal";
import type { TableComparison } from "@noregret/report";
import { requireFormat } from "@noregret/tables/internal";
import {
  type Dataset,
  encodeTable,
  type Input,
  type OutputFile,
  readDatasets,
} from "@noregret/tables/portable";
import { pathFor } from "../blend/report-files.ts";
import { type Hooks, progressOf } from "../hooks.ts";
import { locatingFaults } from "../locate-faults.ts";
import { READING } from "../settings/reading.ts";
import { parseWith, pick } from "../settings/setting.ts";
import { compareDataset } from "./compare-dataset.ts";
import { COMPARE_REQUEST_SCHEMA, type CompareRequest, withKnownNames } from "./job.ts";
import { IN_TURN, type Replayer } from "./replay-task.ts";
import { tidyTable } from "./tidy-table.ts";

export interface CompareHooks extends Hooks {
  /** Called when a table has been read, before the long work. It may throw. */
  onRead?: (dataset: Dataset) => void;
  /** The default runs each blend in turn on the calling thread. */
  replayer?: Replayer;
}

/** What a comparison found, as plain data. `compareText` of `@noregret/report` turns it into the summary. */
export interface CompareOutcome {
  /** One, or one for each target of a hub. */
  tables: TableComparison[];
  written: string[];
}

/** A comparison's result for programs. A hub with several targets has one for each. */
export type CompareJson = (TableComparison | { targets: TableComparison[] }) & { written: string[] };

/** The object that the command prints as JSON. */
export function compareJson({ tables, written }: CompareOutcome): CompareJson {
  return tables.length === 1 ? { ...tables[0], written } : { targets: tables, written };
}

/** Compares each table. A hub target with nothing to score is skipped, unless that leaves none. */
async function compareAll(
  datasets: readonly Dataset[],
  request: CompareRequest,
  hooks: CompareHooks,
): Promise<TableComparison[]> {
  const tables: TableComparison[] = [];
  const empty: InputError[] = [];
  for (const dataset of datasets) {
    try {
      tables.push(
        await locatingFaults(dataset, () =>
          compareDataset(dataset, request, hooks.replayer ?? IN_TURN, hooks),
        ),
      );
    } catch (error) {
      if (!(error instanceof InputError && ["empty-period", "nothing-scored"].includes(error.code)))
        throw error;
      empty.push(error);
    }
  }
  if (tables.length === 0) throw empty[0];
  return tables;
}

/**
 * Compares the experts, some rules and the compared columns in sources of bytes, which it reads once. It touches no
 * file and starts no thread, so it runs in a browser too. The content of `files` is made as it is drawn.
 *
 * @example
 * const { outcome } = await compareSources([file], { metrics: ["mae"], by: "horizon", dropEach: true });
 */
export async function compareSources(
  inputs: readonly Input[],
  given: CompareRequest = {},
  hooks: CompareHooks = {},
): Promise<{ outcome: CompareOutcome; files: OutputFile[] }> {
  const request = withKnownNames(parseWith(COMPARE_REQUEST_SCHEMA, given));
  const { metrics = [], out, report, command } = request;
  if (out !== undefined) requireFormat(out);
  const reading = {
    ...pick(request, READING),
    // If a table has both points and quantiles, the loss decides which of them are read.
    loss: request.loss ?? (metrics.some(needsQuantiles) ? "wis" : undefined),
    history: metrics.some(needsHistory),
    groupBy: request.by,
  };
  const datasets = await readDatasets(inputs, reading, { onProgress: progressOf(hooks, "Reading") });
  for (const dataset of datasets) hooks.onRead?.(dataset);
  const tables = await compareAll(datasets, request, hooks);
  const files: OutputFile[] =
    out === undefined ? [] : [{ path: out, chunks: encodeTable(tidyTable(tables), out) }];
  for (const [position, table] of report === undefined ? [] : tables.entries()) {
    async function* chunks(): AsyncIterator<string> {
      // The charts' libraries are slow to load, and most runs need none.
      const { comparePage } = await import("@noregret/report/html");
      yield comparePage(table, { command, spell: hooks.spell });
    }
    files.push({
      path: pathFor(report as string, position, table.name),
      isPage: true,
      chunks: { [Symbol.asyncIterator]: chunks },
    });
  }
  return { outcome: { tables, written: files.flatMap(({ path }) => (path === "-" ? [] : path)) }, files };
}
