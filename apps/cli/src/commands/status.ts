import { runStatus, statusJson } from "@noregret/jobs";
import { JOB_SETTINGS, type Values } from "@noregret/jobs/portable";
import { paragraphs, statusText, wrap } from "@noregret/report";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { JSON_FLAG } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { print } from "../print.ts";

const FLAGS = { ...JOB_SETTINGS.status, json: JSON_FLAG };

function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

async function status(state: string, { json, ...flags }: Values<typeof FLAGS>): Promise<void> {
  const outcome = await runStatus({ state, ...flags, command: commandLine() });
  const { targets, bytes, written } = outcome;
  print({ json }, statusJson(outcome), () =>
    paragraphs(
      statusText(targets, { width: process.stdout.columns }),
      wrap(`File: ${state}, ${sizeOf(bytes)}.`),
      written.length > 0 && wrap(`Wrote: ${written.join(", ")}`),
    ),
  );
}

/** `noregret status`: how a daily job is going. */
export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("how a daily job is going, from its saved state alone")
    .argument("<state>", "the file that blend keeps with --state; it is not changed");
  addSettings(command, FLAGS)
    .addHelpText(
      "after",
      examples("noregret status job.db", "noregret status job.db --report status.html --out log.csv"),
    )
    .action(status);
}
