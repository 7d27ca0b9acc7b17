import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { type BlendOptions, blend, type ForecastTable, play } from "@noregret/forecasters";
import { inRepository } from "../paths.ts";
import type { Benchmark, Section } from "../section.ts";
import { bestOf, inScratch, rounded, timed, verdict } from "./measure.ts";
import { panel } from "./panel.ts";

const ETA = 1e-3;
const METHODS = [{ rule: "ml-poly" }, { rule: "eg", eta: ETA }, { rule: "boa" }];

const seconds = (table: ForecastTable, options: BlendOptions): number => timed(() => play(table, options))[1];

/** The bytes put on the JavaScript heap by `work`, whether or not they have been collected since. */
function allocated(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const after = getHeapStatistics().used_heap_size;
  return profiler
    .stop()
    .statistics.reduce(
      (total, { beforeGC, afterGC }) =>
        total + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      after - before,
    );
}

function againstC(folder: string, short: boolean): Section {
  const title = "Rules beside a C loop";
  const [program, input, output] = ["rules", "input", "output"].map((name) => join(folder, name));
  const source = inRepository("apps/bench/c/rules.c");
  if (spawnSync("cc", ["--version"]).error)
    return { title, method: "Skipped: there is no cc.", rows: [], failures: [] };
  execFileSync("cc", ["-O3", "-march=native", "-o", program, source, "-lm"]);
  const failures: string[] = [];
  const rows = [10, 100, 1000].flatMap((experts) => {
    const rounds = (short && experts !== 100 ? 2e6 : 1e7) / experts;
    const table = panel(rounds, experts);
    writeFileSync(input, table.experts.values);
    appendFileSync(input, new Uint8Array(table.outcomes.buffer));
    const inC = ({ rule }: BlendOptions): number =>
      Number(
        execFileSync(program, [rule, rounds, experts, ETA, input, output].map(String), { encoding: "utf8" }),
      );
    // All the rules take turns, so that no busy spell on the machine covers every try of one.
    const times = bestOf(
      short ? 3 : 11,
      ...METHODS.flatMap((method) => [
        () => seconds(table, method),
        () => inC(method),
        () => timed(() => blend(table, { ...method, hindsight: false }))[1],
      ]),
    );
    return METHODS.map((method, m) => {
      const [ours, c, scored] = times.slice(3 * m);
      inC(method); // For its blends.
      const theirs = new Float64Array(Uint8Array.from(readFileSync(output)).buffer);
      const miss = blend(table, { ...method, hindsight: false }).forecasts.buffer.reduce(
        (most, p, t) => Math.max(most, Math.abs(p / theirs[t] - 1)),
        0,
      );
      if (!(miss < 1e-9))
        failures.push(`${method.rule} with ${experts} experts is off the C loop by ${miss}.`);
      const limit = experts === 10 ? 3 : 2;
      return {
        rule: method.rule,
        rounds,
        experts,
        "play, ns": rounded((1e9 * ours) / (rounds * experts)),
        "C, ns": rounded((1e9 * c) / (rounds * experts)),
        ratio: rounded(ours / c),
        target: `${limit}: ${verdict(ours <= limit * c)}`,
        "blend, ns": rounded((1e9 * scored) / (rounds * experts)),
        "blend's ratio": rounded(scored / c),
        "bytes a round": rounded(allocated(() => play(table, method)) / rounds, 2),
      };
    });
  });
  const method =
    "play() under square loss, with its input checks and certificate, beside apps/bench/c/rules.c built with -O3 -march=native. " +
    "blend() runs the same loop, adds up the weights, and then scores the mean, the median and each expert, without hindsight. " +
    "Best time for each forecast. Every blend is checked equal to 1e-9. Bytes are those put on the JavaScript heap, set-up included.";
  return { title, method, rows, failures };
}

function autoCost(short: boolean): Section {
  const table = panel(short ? 50_000 : 200_000, 10);
  const [auto, mlPoly] = bestOf(
    short ? 3 : 7,
    () => seconds(table, { rule: "auto" }),
    () => seconds(table, { rule: "ml-poly" }),
  );
  const each = (total: number): number => rounded((1e9 * total) / table.outcomes.length);
  return {
    title: "The default rule beside ML-Poly",
    method: "play() with 10 experts, learning after every row under square loss. Best time for each row.",
    rows: [
      {
        "auto, ns": each(auto),
        "ml-poly, ns": each(mlPoly),
        ratio: rounded(auto / mlPoly),
      },
    ],
    failures: [],
  };
}

export const rules: Benchmark = async ({ short }) => [
  await inScratch((folder) => againstC(folder, short)),
  autoCost(short),
];
