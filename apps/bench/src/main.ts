import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { formatNumber, formatTable, paragraphs, wrap } from "@noregret/report";
import { Argument, Command, Option } from "commander";
import { corrector } from "./accuracy/corrector.ts";
import { accuracy } from "./accuracy/index.ts";
import { intervals } from "./accuracy/intervals.ts";
import { panels } from "./accuracy/panels.ts";
import { promotions } from "./accuracy/promotions.ts";
import { robustness } from "./accuracy/robustness.ts";
import { sums } from "./accuracy/sums.ts";
import type { Benchmark, BenchOptions, Section } from "./section.ts";
import { addingUp } from "./speed/adding-up.ts";
import { divergence } from "./speed/divergence.ts";
import { learning } from "./speed/learning.ts";
import { rules } from "./speed/rules.ts";
import { WORK_NAMES, work } from "./speed/work/index.ts";
import { adversaries } from "./theory/adversaries.ts";
import { correctorBound } from "./theory/corrector.ts";
import { hedge } from "./theory/hedge.ts";
import { onlineToBatchRisk } from "./theory/online-to-batch.ts";
import { regimes } from "./theory/regimes.ts";
import { verdicts } from "./theory/verdicts/index.ts";
import { workedExamples } from "./theory/worked-examples.ts";

const SUITES: Record<string, Benchmark[]> = {
  speed: [work, rules, addingUp, divergence, learning],
  accuracy: [panels, promotions, robustness, accuracy, corrector, intervals, sums],
  theory: [hedge, correctorBound, regimes, workedExamples, adversaries, onlineToBatchRisk, verdicts],
};

function sectionText({ title, method, rows, failures }: Section): string {
  const header = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value: string | number | null = null): string =>
    typeof value === "string" ? value : formatNumber(value);
  const table =
    rows.length > 0 && formatTable([header, ...rows.map((row) => header.map((name) => cell(row[name])))]);
  return paragraphs(
    `${title}\n${wrap(method, { width: 100 })}`,
    table,
    ...failures.map((failure) => `FAILED: ${failure}`),
  );
}

async function run(names: string[], options: BenchOptions & { out: string }): Promise<void> {
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(`${machine}\n`);
  const suites: Record<string, Section[]> = {};
  const offered: typeof SUITES = options.only
    ? { speed: options.only.includes("rules") ? [work, rules] : [work] }
    : SUITES;
  for (const [name, benchmarks] of Object.entries(offered)) {
    if (names.length > 0 && !names.includes(name)) continue;
    suites[name] = [];
    for (const benchmark of benchmarks) {
      const sections = await benchmark(options);
      for (const section of sections) console.log(`${sectionText(section)}\n`);
      suites[name].push(...sections);
    }
  }
  writeFileSync(options.out, `${JSON.stringify({ machine, short: options.short, suites }, null, 2)}\n`);
  const failures = Object.values(suites).flatMap((sections) =>
    sections.flatMap((section) => section.failures),
  );
  console.log(
    `Wrote ${options.out}. ${failures.length === 0 ? "Every result is right." : `${failures.length} checks FAILED.`}`,
  );
  if (failures.length > 0) process.exitCode = 1;
}

await new Command("npm run bench --")
  .description("Measure noregret. Wrong results and lost accuracy fail the run; times are only reported.")
  .addArgument(new Argument("[suites...]", "all of them by default").choices(Object.keys(SUITES)))
  .option("--short", "smaller sizes, the same checks", false)
  .option("--data <folder>", "public data sets, laid out as in docs/methods/benchmarks.md")
  .addOption(
    new Option("--only <work...>", "only these rows of the speed suite").choices([...WORK_NAMES, "rules"]),
  )
  .option("--keep <folder>", "keep the speed suite's input files there, and use those that it has")
  .option("--out <file>", "where to write the results as JSON", "bench-results.json")
  .addHelpText(
    "after",
    "\nExamples:\n  npm run bench -- --short\n  npm run bench -- accuracy --data ~/forecast-data\n  npm run bench -- --only retail hub --keep ~/speed-data",
  )
  .action(run)
  .parseAsync();
