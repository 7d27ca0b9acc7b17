import { runStatus, statusJson } from "@noregret/jobs";
import { JOB_SETTINGS, kinds, setting, type Values } from "@noregret/jobs/portable";
import { statusText } from "@noregret/report";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { DETAILS_FLAG, JSON_FLAG, withFlags } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { print } from "../print.ts";

/** The exit code of a check that finds an alert. Those of failures are 1 and 2. */
const ALERTED = 3;

const FLAGS = {
  ...JOB_SETTINGS.status,
  check: setting(kinds.toggle(), `exit with ${ALERTED} if there is an alert`),
  details: DETAILS_FLAG,
  json: JSON_FLAG,
};

function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

async function status(
  state: string,
  { json, check, details, ...flags }: Values<typeof FLAGS>,
): Promise<void> {
  const outcome = await runStatus({ state, ...flags, command: commandLine() });
  const { targets, bytes, written } = outcome;
  const footer = [
    `File: ${state}, ${sizeOf(bytes)}.`,
    ...(written.length > 0 ? [`Wrote: ${written.join(", ")}`] : []),
  ];
  print({ json }, statusJson(outcome), () =>
    statusText(targets, { width: process.stdout.columns, spell: withFlags, details, footer }),
  );
  if (check && outcome.alerts.length > 0) process.exitCode = ALERTED;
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
