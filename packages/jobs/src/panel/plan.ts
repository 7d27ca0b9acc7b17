import { existsSync, statSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { InputError } from "@noregret/core";
import { isTablePath } from "@noregret/tables/internal";
import { type BlendJob, WITH_STATE } from "../blend/job.ts";
import { requireSameKinds } from "../files/check-destinations.ts";
import { checkOutputs } from "../files/check-outputs.ts";
import { SETTINGS } from "../settings/blending.ts";
import { pick } from "../settings/setting.ts";
import { inputsOf, isWithin, outputsOf, type PartJob } from "./part.ts";

const REFUSED = {
  pool: "`pool` shares weights between series, but here each file is blended alone.",
  addUp: "`addUp` sets totals beside their parts, but here each file is blended alone.",
  report: "`report` draws one table, but here each file is blended alone.",
} as const;

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function namesFolder(path: string): boolean {
  return /[\\/]$/.test(path) || isFolder(path);
}

/** Whether a job is a panel, with an output for each file: its inputs are files and its `out` is a folder. */
export function isPanel({ inputs, out, modelId }: BlendJob): boolean {
  if (
    !out ||
    out === "-" ||
    modelId !== undefined ||
    inputs.some((input) => input === "-" || isFolder(input))
  )
    return false;
  return namesFolder(out) || (inputs.length > 1 && extname(out) === "");
}

function requireFolder(path: string | undefined, setting: string): string {
  if (path !== undefined && path !== "-" && (namesFolder(path) || !isTablePath(path))) return path;
  throw new InputError(`Each file gets an output of its own, so \`${setting}\` must name a folder.`, {
    code: "invalid-setting",
  });
}

/** An output keeps its input's name and format. Other formats give CSV, and so does a workbook, whose size is limited. */
function outputName(name: string): string {
  const unpacked = name.replace(/\.gz$/i, "");
  return /\.(csv|tsv|json|jsonl|parquet)$/i.test(unpacked)
    ? unpacked
    : `${unpacked.slice(0, unpacked.length - extname(unpacked).length)}.csv`;
}

/** A job for each file. Outputs are laid out as the inputs are, below the deepest folder that holds them all. */
export function planParts(job: BlendJob, release?: string, payoff?: unknown): PartJob[] {
  for (const [setting, reason] of Object.entries(REFUSED)) {
    if (!job[setting as keyof typeof REFUSED]) continue;
    throw new InputError(
      `${reason} Leave it out, or make the files one table with \`out\` FILE and no \`queue\`.`,
      { code: "conflicting-settings" },
    );
  }
  const odd = job.inputs.find((input) => input === "-" || isFolder(input));
  if (odd !== undefined)
    throw new InputError(`${odd} is not a file. Name the files themselves, as in parts/*.csv.`, {
      code: "not-a-file",
      place: { file: odd },
    });
  const out = requireFolder(job.out, "out");
  const weights = job.weights && requireFolder(job.weights, "weights");
  if (
    job.state !== undefined &&
    !namesFolder(job.state) &&
    (existsSync(job.state) || extname(job.state) !== "")
  ) {
    throw new InputError(
      "Each file gets a state of its own, so `state` must name a folder. End its name with / if it has a dot.",
      {
        code: "conflicting-settings",
      },
    );
  }
  const settings = { ...pick(job, SETTINGS), truth: job.truth && resolve(job.truth) };
  const inputs = job.inputs.map((input) => resolve(input));
  let common = dirname(inputs[0]);
  for (const input of inputs) {
    while (!isWithin(common, input) && dirname(common) !== common) common = dirname(common);
  }
  const parts = inputs.map((input) => {
    const name = relative(common, input);
    const within = (folder: string): string => join(resolve(folder), outputName(name));
    const state =
      job.state === undefined
        ? undefined
        : { path: join(resolve(job.state), `${name}.db`), ...pick(job, WITH_STATE) };
    return {
      input,
      name,
      out: within(out),
      weights: weights && within(weights),
      state,
      settings,
      payoff,
      release,
    };
  });
  checkOutputs(
    parts.flatMap((part) => [...outputsOf(part), part.state?.path]),
    {
      inputs: [...new Set(parts.flatMap(inputsOf).concat(job.payoff ?? []))],
      makeFolders: true,
    },
  );
  for (const { out, weights } of parts) requireSameKinds({ out, weights });
  return parts;
}
