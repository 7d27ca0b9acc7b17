import { type BlendOptions, type BlendResult, blend } from "@noregret/forecasters";
import { scorePeriod } from "@noregret/forecasters/internal";
import {
  allOutputFiles,
  checkOutputs,
  type Dataset,
  type DatasetsOptions,
  type Excerpt,
  type Input,
  type OutputFile,
  readDatasets,
} from "@noregret/tables/portable";
import { actionOf, type Policy, parsePolicy } from "../actions/policy.ts";
import { type Hooks, progressOf } from "../hooks.ts";
import { locatingFaults } from "../locate-faults.ts";
import { BLENDING } from "../settings/blending.ts";
import { READING } from "../settings/reading.ts";
import { parseWith, pick } from "../settings/setting.ts";
import { BLEND_REQUEST_SCHEMA, type BlendRequest } from "./job.ts";
import {
  type BlendedDataset,
  type BlendOutcome,
  type Carrying,
  joinOutcomes,
  summariseTable,
  withActions,
} from "./outcome.ts";
import { requireScoredPeriod, withinPeriod } from "./period.ts";
import { reportFiles } from "./report-files.ts";
import { timingOf } from "./timing.ts";

/** Blends one table, whether on this thread, on several, or by resuming a saved state. */
export type Engine<Result extends BlendResult = BlendResult> = (
  dataset: Dataset,
  options: BlendOptions,
) => Result | Promise<Result>;

export interface BlendHooks extends Hooks {
  /** Called when a table has been read, before the long work. It may throw, or return a replacement. */
  onRead?: (dataset: Dataset) => Dataset;
  /** Gets the first rows of the table and its columns' roles, even if reading then stops. */
  onPreview?: (preview: Excerpt) => void;
  /** The default is `blend` of `@noregret/forecasters`. */
  engine?: Engine;
  /** The sources are one part of a panel, so the period that is scored need not hold any of their rows. */
  isPart?: boolean;
}

/** A finished blend, of which nothing has been written. */
export interface Blended<Result extends BlendResult = BlendResult> {
  outcome: BlendOutcome;
  /** The outputs that the request named. Their content is made as it is drawn. */
  files: OutputFile[];
  /** Each table with the engine's whole result, for a caller that wants more than the summary. */
  tables: BlendedDataset<Result>[];
}

function engineOptions(request: BlendRequest): BlendOptions {
  const { weights, report } = request;
  return {
    ...pick(request, BLENDING),
    timing: timingOf(request),
    weights: (weights ?? report ?? request.since ?? request.until) !== undefined,
    trace: report !== undefined,
  };
}

/** The reading step of {@link blendSources}. It gives one table, or one for each target of a hub. */
export async function readSources(
  inputs: readonly Input[],
  request: BlendRequest,
  hooks: BlendHooks,
  resuming?: Omit<DatasetsOptions, "truth">,
): Promise<Dataset[]> {
  const options = { ...pick(request, READING), loss: request.loss, ...resuming };
  const datasets = await readDatasets(inputs, options, {
    onProgress: progressOf(hooks, "Reading"),
    onPreview: hooks.onPreview,
  });
  return datasets.map((read) => {
    const dataset = hooks.onRead?.(read) ?? read;
    checkOutputs(request, dataset, resuming !== undefined);
    return dataset;
  });
}

/** The blending step of {@link blendSources}, which also prepares the outputs. */
export async function blendDatasets<Result extends BlendResult>(
  datasets: readonly Dataset[],
  request: BlendRequest,
  engine: Engine<Result>,
  hooks: Hooks,
): Promise<Blended<Result>> {
  const periods = datasets.map(({ table }) => withinPeriod(table, request));
  const blends: { dataset: Dataset; result: Carrying<Result>; policy?: Policy }[] = [];
  for (const dataset of datasets) {
    const onProgress = (rows: number): void =>
      hooks.onProgress?.(rows, dataset.table.outcomes.length, "Blending");
    const options = { ...engineOptions(request), onProgress };
    const result = await locatingFaults(dataset, () => engine(dataset, options));
    const { payoff } = request;
    const policy = payoff === undefined ? undefined : parsePolicy(payoff, dataset.table.target, result.loss);
    blends.push({ dataset, result, policy });
  }
  const { files, notes } = allOutputFiles(
    blends.map(({ dataset, result, policy }) => ({
      dataset,
      result,
      carried: result.carried,
      actionOf: policy && ((forecast) => actionOf(policy, forecast)),
    })),
    request,
  );
  const tables = blends.map(({ dataset, result: whole, policy }, position) => {
    const within = periods[position];
    // A saved state's significance covers all its runs, so it is dropped when only a period is scored.
    const result = within ? scorePeriod(dataset.table, { ...whole, significance: undefined }, within) : whole;
    const found = summariseTable(dataset, result, notes);
    return { dataset, result, found: policy ? withActions(found, policy, dataset.table, result) : found };
  });
  const reports = reportFiles(tables, request, hooks);
  const written = [request.out, request.weights, ...reports.map(({ path }) => path)].flatMap((name) =>
    name && name !== "-" ? name : [],
  );
  const outcome = joinOutcomes(
    tables.map(({ found }) => found),
    written,
  );
  return { outcome, files: [...files, ...reports], tables };
}

/**
 * Blends sources of bytes into a summary and named outputs. It touches no file and starts no thread, so it runs in
 * a browser too. The extension of an output's name chooses its format.
 *
 * @example
 * const { outcome, files } = await blendSources([file], { out: "blend.csv", report: "report.html" });
 */
export async function blendSources(
  inputs: readonly Input[],
  given: BlendRequest = {},
  hooks: BlendHooks = {},
): Promise<Blended> {
  const request = parseWith(BLEND_REQUEST_SCHEMA, given);
  const { engine = ({ table }, options) => blend(table, options) } = hooks;
  const blended = await blendDatasets(await readSources(inputs, request, hooks), request, engine, hooks);
  if (!hooks.isPart) requireScoredPeriod(blended.tables);
  return blended;
}
