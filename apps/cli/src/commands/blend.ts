import { type BlendJob, type BlendOutcome, runBlend } from "@noregret/jobs";
import { isPanel } from "@noregret/jobs/internal";
import { JOB_SETTINGS, kinds, setting, type Values } from "@noregret/jobs/portable";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { DETAILS_FLAG, JSON_FLAG, withFlags } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { printBlend } from "../print-blend.ts";
import { type ReportProgress, withProgress } from "../progress.ts";

const FLAGS = {
  ...JOB_SETTINGS.blend,
  details: { ...DETAILS_FLAG, group: "Output" as const },
  json: { ...JSON_FLAG, group: "Output" as const },
  queue: setting(kinds.text("url"), "send each file to the workers of this Redis", { group: "Large jobs" }),
};

async function run(
  job: BlendJob,
  queue: string | undefined,
  onProgress: ReportProgress,
): Promise<BlendOutcome> {
  if (queue === undefined && !isPanel(job)) return runBlend(job, { onProgress, spell: withFlags });
  return (await import("../panel.ts")).blendPanel(job, queue, onProgress);
}

export function addBlend(program: Command): void {
  const command: Command = program
    .command("blend")
    .summary("blend several forecasts into one, with an interval")
    .description(
      "Blend several forecasts into one. Each blend uses only the outcomes that were known when its forecasts were made.",
    )
    .argument("<input...>", "CSV, TSV, xlsx, Parquet or JSON files, a hub folder, or - for standard input");
  addSettings(command, FLAGS)
    .addHelpText(
      "after",
      examples(
        "noregret blend forecasts.csv",
        "noregret blend prices.csv --block day --loss absolute --out blend.csv --report report.html",
        "noregret blend today.csv --state job.db --out blend.csv",
        "noregret blend hub/ --model-id team-blend --out submissions",
        "noregret blend parts/*.parquet --queue redis://localhost --out blended",
      ),
    )
    .action(async (inputs: string[], { json, details, queue, ...flags }: Values<typeof FLAGS>) => {
      if (json && flags.out === "-") command.error("error: --json and --out - cannot share standard output.");
      const job = { inputs, ...flags, command: commandLine() };
      printBlend(
        { json, details, out: job.out },
        await withProgress("Blending", (report) => run(job, queue, report)),
      );
    });
}
