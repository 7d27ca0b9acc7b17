import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Benchmark, BenchOptions, Section } from "../section.ts";
import { bestOf, inScratch, node, noregret, type Process, rounded, verdict } from "./measure.ts";
import { type Shape, writePanel } from "./panel.ts";

/** Papa Parse streaming a file into cells that it neither converts nor keeps. Prints the number of rows. */
function onlyRead(path: string): Process {
  const script = `let rows = 0;
    require(process.argv[1]).parse(require("node:fs").createReadStream(process.argv[2], "utf8"), {
      skipEmptyLines: true,
      chunk({ data }) { rows += data.length; }, complete() { console.log(rows - 1); } });`;
  return node([
    "--input-type=commonjs",
    "--eval",
    script,
    createRequire(import.meta.url).resolve("papaparse"),
    path,
  ]);
}

/** The best time of a command and of only reading its input, which must find the same number of rows. */
function race(path: string, flags: string[], repeats: number, failures: string[]): [Process, Process] {
  const runs = Array.from({ length: repeats }, () => [noregret(["blend", path, ...flags]), onlyRead(path)]);
  const [ours, theirs] = [0, 1].map((r) =>
    runs.map((pair) => pair[r]).reduce((a, b) => (a.seconds < b.seconds ? a : b)),
  );
  if (JSON.parse(ours.output).rounds !== Number(theirs.output)) failures.push(`Rows of ${path} were lost.`);
  return [ours, theirs];
}

function besideParsing(folder: string, { short, data }: BenchOptions): Section {
  const failures: string[] = [];
  const shape = { rows: short ? 80_000 : 780_000, experts: 10 };
  const big = writePanel(join(folder, "big.csv"), shape);
  const row = (
    work: string,
    [ours, theirs]: Process[],
    limit: number,
    memory?: number,
  ): Section["rows"][number] => ({
    work,
    "ours, s": rounded(ours.seconds),
    "parsing, s": rounded(theirs.seconds),
    ratio: rounded(ours.seconds / theirs.seconds),
    target: `${limit}: ${verdict(ours.seconds <= limit * theirs.seconds)}`,
    "peak MB": rounded(ours.megabytes),
    "MB target": memory === undefined ? null : `${rounded(memory)}: ${verdict(ours.megabytes <= memory)}`,
  });
  const repeats = short ? 1 : 5;
  const memory = 200 + (2 * 8 * shape.rows * (shape.experts + 1)) / 1e6;
  const flags = ["--rule", "ml-poly", "--out", join(folder, "out.csv")];
  const rows = [
    row(
      `ml-poly --out, ${Math.round(statSync(big).size / 1e6)} MB`,
      race(big, flags, repeats, failures),
      2,
      memory,
    ),
  ];
  if (data)
    rows.push(
      row("default, NP.csv", race(join(data, "electricity-price/NP.csv"), [], 2 * repeats, failures), 5),
    );
  const method =
    "Whole processes, hindsight included, beside Node streaming the file through Papa Parse, which leaves the cells as text. Best time.";
  return { title: "The command beside parsing its input", method, rows, failures };
}

function growth(folder: string, short: boolean): Section {
  const unit = short ? 1 : 10;
  const steps: [string, Shape, Partial<Shape>][] = [
    ["rows", { rows: 5000 * unit, experts: 10 }, { rows: 50_000 * unit }],
    ["series", { rows: 200, experts: 10, series: 25 * unit }, { series: 250 * unit }],
    ["experts", { rows: 2000 * unit, experts: 25 }, { experts: 250 }],
  ];
  const rows = steps.map(([more, shape, change]) => {
    const [small, large] = [shape, { ...shape, ...change }].map((size) =>
      noregret(["blend", writePanel(join(folder, "panel.csv"), size), "--jobs", "1"]),
    );
    const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
    return {
      "ten times the": more,
      from: `${shape.series ?? 1} x ${shape.rows} x ${shape.experts}`,
      "before, s": rounded(small.seconds),
      "after, s": rounded(large.seconds),
      "time ratio": rounded(time),
      "memory ratio": rounded(memory),
      target: `12: ${verdict(Math.max(time, memory) <= 12)}`,
    };
  });
  const method =
    "Default blend on one thread as a whole process, hindsight included. Sizes are series x rows x experts.";
  return { title: "Growth", method, rows, failures: [] };
}

function threads(folder: string, short: boolean): Section {
  const shape = { rows: short ? 200 : 1000, experts: 10, series: short ? 200 : 1000 };
  const out = join(folder, "blend.csv");
  const failures: string[] = [];
  const rows = Object.entries({ hourly: 1, daily: 24 }).map(([times, hours]) => {
    const path = writePanel(join(folder, "series.csv"), { ...shape, hours });
    const outputs = new Set<string>();
    const withJobs = (jobs: string) => (): number => {
      const run = noregret(["blend", path, "--jobs", jobs, "--out", out]);
      outputs.add(run.output + readFileSync(out, "utf8"));
      return run.seconds;
    };
    const [one, two] = bestOf(short ? 1 : 5, withJobs("1"), withJobs("2"));
    if (outputs.size > 1) failures.push(`The ${times} output depends on the number of threads.`);
    return {
      times,
      "--jobs 1, s": rounded(one),
      "--jobs 2, s": rounded(two),
      "times as fast": rounded(one / two),
      target: `1.4: ${verdict(one >= 1.4 * two)}`,
    };
  });
  const method =
    `Default blend with --out on ${shape.series} series of ${shape.rows} rows and 10 experts, as a whole process. ` +
    "The summary and the file are checked identical. Daily rows are cheaper to blend, so more of their time is reading and writing.";
  return { title: "Series on two threads", method, rows, failures };
}

export const files: Benchmark = (options) =>
  inScratch((folder) => [
    besideParsing(folder, options),
    growth(folder, options.short),
    threads(folder, options.short),
  ]);
