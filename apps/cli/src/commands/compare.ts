import { compareJson, runCompare } from "@noregret/jobs";
import { JOB_SETTINGS, type Values } from "@noregret/jobs/portable";
import { compareText } from "@noregret/report";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { DETAILS_FLAG, JSON_FLAG, withFlags } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { print } from "../print.ts";
import { withProgress } from "../progress.ts";

const FLAGS = {
  ...JOB_SETTINGS.compare,
  details: { ...DETAILS_FLAG, group: "Output" as const },
  json: { ...JSON_FLAG, group: "Output" as const },
};

async function compare(
  inputs: string[],
  { json, details, ...flags }: Values<typeof FLAGS>,
  command: Command,
): Promise<void> {
  const isPiped = flags.out === "-";
  if (json && isPiped) command.error("error: --json and --out - cannot share standard output.");
  const outcome = await withProgress("Comparing", (onProgress) =>
    runCompare({ inputs, ...flags, command: commandLine() }, { onProgress, spell: withFlags }),
  );
  const stream = isPiped ? process.stderr : process.stdout;
  print(
    { json },
    compareJson(outcome),
    () => compareText(outcome, { width: stream.columns, spell: withFlags, details }),
    stream,
  );
}

/** `noregret compare`: which model, which rule, which horizon, which vendor. */
export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .summary("rank models and rules, and find what each model is worth")
    .description(
      "Rank the models, some rules and any compared columns, and mark those that cannot be told from the best.",
    )
    .argument("<input...>", "CSV, TSV, xlsx, Parquet or JSON files, a hub folder, or - for standard input");
  addSettings(command, FLAGS)
    .addHelpText(
      "after",
      examples(
        "noregret compare forecasts.csv",
        "noregret compare cv.csv --metrics mae,mase --season 12 --truth history.csv --by horizon",
        "noregret compare prices.csv --rules all --since 2024 --out scores.csv",
        "noregret compare prices.csv --drop-each --report vendors.html",
      ),
    )
    .action(compare);
}
