import { type ForgetOutcome, runForget } from "@noregret/jobs";
import { JOB_SETTINGS, type Values } from "@noregret/jobs/portable";
import { formatCount, paragraphs, wrap } from "@noregret/report";
import type { Command } from "commander";
import { JSON_FLAG } from "../flags.ts";
import { addSettings, examples } from "../options.ts";
import { print } from "../print.ts";

const FLAGS = { ...JOB_SETTINGS.forget, json: JSON_FLAG };

function sentences({ rows, scored, series, beforeLog, dryRun }: ForgetOutcome): string {
  const isChanged = rows + series.length > 0;
  return [
    isChanged
      ? `${dryRun ? "A run would forget" : "Forgot"} ${formatCount(rows, "row")}, ${scored.toLocaleString("en-US")} of them scored.`
      : "The log has no such row, so nothing was changed.",
    series.length > 0 && `That leaves no row of ${formatCount(series.length, "series", "series")}.`,
    beforeLog > 0 &&
      `What was learned from ${formatCount(beforeLog, "row")} before the start of the log stays.`,
    isChanged &&
      !dryRun &&
      "The next blend goes on without them. Take them out of its input too, or they come back.",
  ]
    .filter(Boolean)
    .join(" ");
}

async function forget(state: string, { json, ...flags }: Values<typeof FLAGS>): Promise<void> {
  const outcome = await runForget({ state, ...flags });
  print({ json }, outcome, () =>
    paragraphs(
      wrap(sentences(outcome)),
      outcome.written.length > 0 && wrap(`Wrote: ${outcome.written.join(", ")}`),
    ),
  );
}

/** `noregret forget`: takes rows out of a saved state. */
export function addForget(program: Command): void {
  const command = program
    .command("forget")
    .description("take rows out of a daily job's saved state")
    .argument("<state>", "the file that blend keeps with --state");
  addSettings(command, FLAGS)
    .addHelpText(
      "after",
      examples("noregret forget job.db --since 2204 --dry-run", "noregret forget job.db --series item_17"),
    )
    .action(forget);
}
