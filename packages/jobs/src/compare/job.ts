import { InputError } from "@noregret/core";
import { RULE_NAMES } from "@noregret/forecasters";
import { METRIC_NAMES } from "@noregret/forecasters/internal";
import * as v from "valibot";
import { BLEND_JOB, BLEND_JOB_SCHEMA, BLEND_REQUEST_SCHEMA, type BlendRequest } from "../blend/job.ts";
import { BLENDING } from "../settings/blending.ts";
import { names, path, text, toggle, whole } from "../settings/kinds.ts";
import { PERIOD } from "../settings/period.ts";
import { READING } from "../settings/reading.ts";
import { fieldsOf, setting, type Values } from "../settings/setting.ts";

const { rule: _rule, level: _level, quantiles: _quantiles, cost: _cost, ...forEveryRule } = BLENDING;

/** The blending settings that every compared rule gets. Those that only add quantiles are left out. */
export const SHARED = forEveryRule;

const REQUEST = {
  rules: setting(
    names(),
    "the blends to set beside the models, or all, or none; auto,mean,median if left out",
  ),
  metrics: setting(names(), `any of ${METRIC_NAMES.join(", ")}`),
  season: setting(whole(1), "the periods in a season, for the scale of mase and rmsse; 1 if left out"),
  by: setting(
    text("key"),
    "break the scores down by a column, or by series, horizon, hour, weekday or month",
  ),
  dropEach: setting(toggle(), "blend again without each model, to find what it is worth"),
  out: setting(
    path("path"),
    "write the scores as a tidy table: .csv, .tsv, .json, .jsonl, .parquet, .xlsx, or - for standard output",
    { group: "Output" },
  ),
  report: BLEND_JOB.report,
  ...PERIOD,
  ...SHARED,
  ...READING,
};

/** The settings of a comparison, which are the flags of `noregret compare`. */
export const COMPARE_JOB = { ...REQUEST, jobs: BLEND_JOB.jobs };

/** The settings of a comparison of sources. `out` and `report` name the outputs that are wanted. */
export type CompareRequest = Omit<Values<typeof REQUEST>, "truth"> & Pick<BlendRequest, "truth" | "command">;

/** A comparison from files to files, as plain JSON. */
export interface CompareJob extends Values<typeof COMPARE_JOB> {
  /** Files that make one table, a hub folder, or `-` for standard input. */
  inputs: readonly string[];
  /** The command that the report says it was made by. */
  command?: string;
}

const { truth, command } = BLEND_REQUEST_SCHEMA.entries;

export const COMPARE_REQUEST_SCHEMA = v.strictObject({ ...fieldsOf(REQUEST), truth, command });

export const COMPARE_JOB_SCHEMA = v.strictObject({
  inputs: BLEND_JOB_SCHEMA.entries.inputs,
  ...fieldsOf(COMPARE_JOB),
  command,
});

function known(
  given: readonly string[] | undefined,
  noun: string,
  choices: readonly string[],
  base = (name: string): string => name,
): string[] | undefined {
  const unknown = given?.find((name) => !choices.includes(base(name.toLowerCase())));
  if (unknown === undefined) return given && [...new Set(given.map((name) => name.toLowerCase()))];
  throw new InputError(`${JSON.stringify(unknown)} is not a ${noun}. Choose from: ${choices.join(", ")}.`, {
    code: `unknown-${noun}`,
  });
}

/** The request with each rule and metric once, in lower case. An unknown one is refused before any file is read. */
export function withKnownNames(request: CompareRequest): CompareRequest {
  return {
    ...request,
    rules: known(request.rules, "rule", [...RULE_NAMES, "all", "none"]),
    metrics: known(request.metrics, "metric", METRIC_NAMES, (name) => name.replace(/^(coverage):.*/, "$1")),
  };
}
