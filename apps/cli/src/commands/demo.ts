import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { type BlendOutcome, runBlend, writeFiles } from "@noregret/jobs";
import { blendSources } from "@noregret/jobs/portable";
import { openPath } from "@noregret/tables";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { DETAILS_FLAG, JSON_FLAG } from "../flags.ts";
import { freeName } from "../free-name.ts";
import { examples } from "../options.ts";
import { printBlend } from "../print-blend.ts";
import { EXAMPLE } from "../shipped.ts";

const PREFACE = "Five simple forecasts of Seattle's daily high in °C, a day ahead (data: NOAA).\n\n";

const LEVEL = [80];

interface Flags {
  report?: string | true;
  json?: boolean;
  details?: boolean;
}

async function reportUnderFreeName(command: string): Promise<BlendOutcome> {
  const { outcome, files } = await blendSources([await openPath(EXAMPLE)], {
    level: LEVEL,
    report: "demo.html",
    command,
  });
  const page = await text(files[0].chunks);
  const path = freeName("noregret-demo", page);
  await writeFiles([{ path, chunks: page }]);
  return { ...outcome, written: [path] };
}

async function demo({ report, ...printing }: Flags): Promise<void> {
  const command = commandLine();
  const outcome = await (report === true
    ? reportUnderFreeName(command)
    : runBlend({ inputs: [EXAMPLE], level: LEVEL, command, report }));
  printBlend(printing, { ...outcome, written: outcome.written.map((path) => resolve(path)) }, PREFACE);
}

export function addDemo(program: Command): void {
  program
    .command("demo")
    .summary("blend five forecasts of Seattle's temperature")
    .description("Blend five simple forecasts of Seattle's daily high, from 2013 to 2015.")
    .option("--report [file]", "write a report; with no name, to a free one such as noregret-demo.html")
    .option("--details", DETAILS_FLAG.help)
    .option("--json", JSON_FLAG.help)
    .addHelpText("after", examples("noregret demo", "noregret demo --report"))
    .action(demo);
}
