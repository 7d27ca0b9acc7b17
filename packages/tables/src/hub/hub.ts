import { dig, type HubConfig, hubConfig } from "../hub-config.ts";
import type { ReadOptions } from "../options.ts";
import { readJson } from "../read-text.ts";
import { fileError } from "../source/errors.ts";
import { listFolder, TABLE_FILE } from "../source/folder.ts";
import { type Folder, type Input, isFolder, type Source } from "../source/source.ts";
import { list, printable } from "../words.ts";
import { requireModelId } from "./model-id.ts";
import { isEnsemble, missingForSubmission } from "./model-metadata.ts";

/** One model's file for one round. */
export interface Submission {
  source: Source;
  model: string;
  round: string;
}

/** The files of a hubverse folder, and what its settings say. */
export interface Hub {
  root: Folder;
  /** By the name of the file. */
  submissions: Map<string, Submission>;
  /** The blend's own name. */
  modelId: string;
  /** Models that are ensembles of the hub's other models, the blend among them. */
  ensembles: string[];
  config: HubConfig;
  /** The column of dates in the outcomes, where `target-data.json` names it. */
  dateColumn?: string;
  format: string;
  /** Notes for the user on what else the hub needs before it accepts a submission, such as a metadata file. */
  missing: string[];
  /** The settings and metadata that were read. */
  files: string[];
  notes: string[];
}

async function listSubmissions(hub: Hub, output: readonly string[]): Promise<void> {
  const found: Submission[] = [];
  const foreign: string[] = [];
  for (const [team, folder] of await listFolder(hub.root, ...output)) {
    for (const [name, source] of await listFolder(folder)) {
      if (/\.(?:arrow|zip|feather)$/i.test(name)) foreign.push(name);
      if (isFolder(source) || !TABLE_FILE.test(name)) continue;
      const stem = name.replace(TABLE_FILE, "");
      // The blend must never learn from itself, whichever folder its files were written to.
      const model = stem.endsWith(`-${hub.modelId}`) && !stem.endsWith(`-${team}`) ? hub.modelId : team;
      const round = stem.endsWith(`-${model}`)
        ? stem.slice(0, -model.length - 1)
        : (/^\d{4}-\d\d-\d\d/.exec(stem)?.[0] ?? stem);
      found.push({ source, model, round });
    }
  }
  if (foreign.length > 0)
    hub.notes.push(`Left aside, as only CSV and Parquet are read: ${list(foreign, 8)}.`);
  if (found.length > 0) hub.submissions = new Map(found.map((each) => [each.source.name, each]));
  else {
    const where = `with CSV or Parquet submissions under "${printable(output.join("/"))}"`;
    throw fileError(
      hub.root.name,
      "not-a-hub",
      `a folder must be a hub, ${where}. Otherwise name its files.`,
    );
  }
}

async function findEnsembles(
  hub: Hub,
  metadata: ReadonlyMap<string, Input>,
  { experts, compare, ignore }: ReadOptions<unknown>,
): Promise<void> {
  const decided = [hub.modelId, experts, compare, ignore].flat();
  const unmarked: string[] = [];
  for (const model of new Set(Array.from(hub.submissions.values(), ({ model }) => model))) {
    const file = metadata.get(`${model}.yaml`) ?? metadata.get(`${model}.yml`);
    if (file) hub.files.push(file.name);
    const marked = file && (await isEnsemble(file));
    if (marked) hub.ensembles.push(model);
    else if (marked === undefined && (file || /ensemble/i.test(model)) && !decided.includes(model))
      unmarked.push(model);
  }
  if (unmarked.length === 0) return;
  hub.notes.push(
    `No readable metadata says whether ${list(unmarked)} combines the hub's models. If so, name it in \`compare\`.`,
  );
}

/** Lists a hub's submissions and reads its settings. */
export async function openHub(root: Folder, options: ReadOptions<unknown>): Promise<Hub> {
  const modelId = requireModelId(options.modelId);
  const files: string[] = [];
  const settings = await listFolder(root, "hub-config");
  const setting = async (name: string): Promise<unknown> => {
    const file = settings.get(name);
    if (file) files.push(file.name);
    return file && readJson(file);
  };
  const admin = await setting("admin.json");
  const formats = dig(admin, "file_format");
  const metadata = await listFolder(root, "model-metadata");
  const hasMetadata = metadata.has(`${modelId}.yml`) || metadata.has(`${modelId}.yaml`);
  const hub: Hub = {
    root,
    submissions: new Map(),
    modelId,
    ensembles: [modelId],
    config: hubConfig(await setting("tasks.json")),
    dateColumn: dig(await setting("target-data.json"), "date_col").map(String)[0],
    format: formats.includes("parquet") && !formats.includes("csv") ? "parquet" : "csv",
    missing: missingForSubmission(modelId, await setting("model-metadata-schema.json"), hasMetadata),
    files,
    notes: [],
  };
  const [named] = dig(admin, "model_output_dir");
  const steps = typeof named === "string" ? named.split(/[\\/]/).filter((step) => !/^\.?$/.test(step)) : [];
  await listSubmissions(hub, steps.length === 0 || steps.includes("..") ? ["model-output"] : steps);
  await findEnsembles(hub, metadata, options);
  return hub;
}
