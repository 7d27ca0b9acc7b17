import { InputError } from "@noregret/core";
import type { Input } from "@noregret/tables/portable";
import * as v from "valibot";
import { SETTINGS } from "../settings/blending.ts";
import { path, toggle, whole } from "../settings/kinds.ts";
import { fieldsOf, parseWith, pick, setting, type Values, withDefaults } from "../settings/setting.ts";

/** Where a blend's outputs go. */
const OUTPUTS = withDefaults(
  { group: "Output" },
  {
    out: setting(
      path("path"),
      "write the blend: .csv, .tsv, .json, .jsonl, .parquet, .xlsx, or - for standard output; a folder for a hub, or for an output per file",
    ),
    weights: setting(path("path"), "write each row's weights"),
    report: setting(path(), "write a report, as one HTML page"),
  },
);

const REQUEST = { ...OUTPUTS, ...SETTINGS };

/** The settings that only apply together with `state`. */
export const WITH_STATE = withDefaults(
  { group: "Blending" },
  {
    dryRun: setting(toggle(), "with a state: write the outputs, and leave the state as it is"),
    keep: setting(
      whole(1),
      "with a state: from now on, prune its log to the last n dates of forecast that have their outcomes",
    ),
    acceptGap: setting(toggle(), "with a state: go on after a long jump in time"),
  },
);

/** The settings of a blend job, which are the flags of `noregret blend`. */
export const BLEND_JOB = {
  ...REQUEST,
  payoff: setting(path(), "for probabilities: add the best action under this table of payoffs", {
    group: "Blending",
  }),
  state: setting(
    path("path"),
    "go on from the last run, and save for the next; created if absent; a folder if each file has an output",
    {
      group: "Blending",
    },
  ),
  ...WITH_STATE,
  jobs: setting(whole(1), "threads; every core if left out and the job is large", { group: "Large jobs" }),
};

/** The settings of a blend of sources. `out`, `weights` and `report` name the outputs that are wanted. */
export interface BlendRequest extends Omit<Values<typeof REQUEST>, "truth"> {
  /** A separate table of outcomes. */
  truth?: Input;
  /** A table of payoffs, as a JSON file of them holds it. It adds the best action to a blend of probabilities. */
  payoff?: unknown;
  /** The command that the report says it was made by. */
  command?: string;
}

/** A blend from files to files, as plain JSON. */
export interface BlendJob extends Values<typeof BLEND_JOB> {
  /** Files that make one table, a hub folder, or `-` for standard input. */
  inputs: readonly string[];
  /** The command that the report says it was made by. */
  command?: string;
}

const command = v.optional(v.string("must be text"));

export const BLEND_REQUEST_SCHEMA = v.strictObject({
  ...fieldsOf(REQUEST),
  payoff: v.optional(v.unknown()),
  truth: v.optional(v.custom<Input>((truth) => typeof truth === "object", "must be a source or a folder")),
  command,
});

export const BLEND_JOB_SCHEMA = v.strictObject({
  inputs: v.pipe(v.array(path().schema, "must be a list of paths"), v.nonEmpty("must name a file")),
  ...fieldsOf(BLEND_JOB),
  command,
});

/** Validates a job that came as JSON. An unknown field is an error, since it is most likely a misspelt one. */
export function parseBlendJob(value: unknown): BlendJob {
  const job: BlendJob = parseWith(BLEND_JOB_SCHEMA, value);
  const [orphan] = Object.entries(pick(job, WITH_STATE)).find(([, value]) => value) ?? [];
  if (orphan && job.state === undefined) {
    throw new InputError(`\`${orphan}\` is about a saved state, and no \`state\` was given.`, {
      code: "conflicting-settings",
      remedies: [{ setting: "state", when: "to name it" }],
    });
  }
  return job;
}
