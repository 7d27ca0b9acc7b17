import { copyFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { encodeTable } from "@noregret/tables";
import { CLI } from "../../paths.ts";
import type { Section } from "../../section.ts";
import { node, type Process, rounded, verdict } from "../measure.ts";
import { type Morning, morningTable, STEPS } from "./daily-data.ts";
import type { Workshop } from "./workshop.ts";

/** The mornings that are not timed are given several to a file, of about so many rows. They leave the same log. */
const ROWS_IN_FILE = 800_000;
const REVISED_DAYS = 3;

const days = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, i) => from + i);

/** A job that forecasts 28 steps each morning. Its first morning is day 0. */
class DailyJob {
  /** The size of the files that it has been given. */
  given = 0;
  readonly state: string;
  readonly out: string;
  private next = 0;

  constructor(
    private readonly shop: Workshop,
    private readonly series: number,
  ) {
    [this.state, this.out] = [shop.output(`daily-${series}.db`), shop.output("daily.csv")];
  }

  async file(morning: Omit<Morning, "series">): Promise<string> {
    const path = this.shop.output("morning.csv");
    await writeFile(path, encodeTable(morningTable({ series: this.series, ...morning }), path));
    return path;
  }

  /** With a scorecard for each series and every forecast that awaits, the JSON would be most of the work. */
  blend(path: string, ...flags: string[]): Process {
    return node([CLI, "blend", path, "--latest", "--out", this.out, ...flags]);
  }

  /** Gives it every morning before the day `end`. */
  async feedUpTo(end: number): Promise<void> {
    const together = Math.ceil(ROWS_IN_FILE / (STEPS * this.series));
    for (; this.next < end; this.next = Math.min(end, this.next + together)) {
      const cutoffs = days(this.next, Math.min(end, this.next + together));
      const path = await this.file({ cutoffs, outcomes: cutoffs.filter((day) => day > 0) });
      this.blend(path, "--state", this.state);
      this.given += statSync(path).size;
    }
  }

  /** Times its next morning on a copy of the state, which may revise the outcomes of some days before. */
  async morning(revised = 0): Promise<Record<"run" | "stateless", Process> & { times: number }> {
    const [day, copy] = [this.next, this.shop.output("copy.db")];
    const path = await this.file({
      cutoffs: [day],
      outcomes: days(day - revised, day + 1),
      revisedBefore: day,
    });
    const stateless = this.shop.fastest(() => this.blend(path));
    const run = this.shop.fastest(() => {
      copyFileSync(this.state, copy);
      return this.blend(path, "--state", copy);
    });
    const times = statSync(copy).size / (this.given + statSync(path).size);
    rmSync(copy);
    return { run, stateless, times };
  }
}

function rowOf(work: string, run: Process, more: Section["rows"][number] = {}): Section["rows"][number] {
  return {
    work,
    s: rounded(run.seconds),
    "CPU s": rounded(run.cpuSeconds),
    "peak MB": rounded(run.megabytes),
    ...more,
  };
}

const METHOD =
  "Each morning's CSV has 28 steps from 5 experts for every series, and yesterday's outcomes. Whole runs of noregret blend " +
  "with --latest --out, the best of as many as fit in 20 s. Ratios are of CPU time.";

/** A daily panel with a saved state, beside the same morning's file without one. */
export async function daily(shop: Workshop): Promise<Section> {
  const { short } = shop.options;
  const series = short ? 10 : 3000;
  const job = new DailyJob(shop, series);
  await job.feedUpTo(34);
  const earlier = await job.morning();
  await job.feedUpTo(59);
  const { run, stateless, times } = await job.morning();
  if (short) {
    const resumed = readFileSync(job.out, "utf8");
    job.blend(await job.file({ cutoffs: days(0, 60), outcomes: days(1, 60) }));
    shop.check(resumed === readFileSync(job.out, "utf8"), "The 60th morning has other blends than one run.");
  }
  const revising = (await job.morning(REVISED_DAYS)).run;
  const against = (ratio: number, most: number): string =>
    `${rounded(ratio)}${short ? "" : `; ${most}: ${verdict(ratio <= most)}`}`;
  const rows = [
    rowOf("the 60th morning's file, without a state", stateless),
    rowOf("the 35th morning", earlier.run),
    rowOf("the 60th morning", run, {
      "time, to no state": against(run.cpuSeconds / stateless.cpuSeconds, 3),
      "memory, to no state": against(run.megabytes / stateless.megabytes, 2),
      "time, to the 35th": against(run.cpuSeconds / earlier.run.cpuSeconds, 1.2),
      "file, to its CSVs": against(times, 4),
    }),
    rowOf("the same, revising three days' outcomes", revising, {
      "time, to the 60th": against(revising.cpuSeconds / run.cpuSeconds, 4),
    }),
  ];
  return {
    title: `A daily job of ${series.toLocaleString("en")} series`,
    method: METHOD,
    rows,
    failures: shop.failures.splice(0),
  };
}

/** The same job at ten times the size. It takes long, and runs only when it is asked for by name. */
export async function largeDaily(shop: Workshop): Promise<Section> {
  const series = shop.options.short ? 100 : 30_000;
  const job = new DailyJob(shop, series);
  await job.feedUpTo(34);
  const { run, stateless, times } = await job.morning();
  const rows = [
    rowOf("the 35th morning's file, without a state", stateless),
    rowOf("the 35th morning", run, {
      "MB target": `3000: ${verdict(run.megabytes <= 3000)}`,
      "file before it, MB": rounded(statSync(job.state).size / 1e6),
      "file, to its CSVs": rounded(times),
    }),
  ];
  return {
    title: `A daily job of ${series.toLocaleString("en")} series`,
    method: METHOD,
    rows,
    failures: [],
  };
}
