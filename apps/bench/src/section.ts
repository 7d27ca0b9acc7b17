export interface BenchOptions {
  /** The short form that CI runs: smaller sizes, the same checks. */
  short: boolean;
  /** A folder of public data sets, laid out as docs/methods/benchmarks.md describes. */
  data?: string;
  /** The rows of the speed suite's first table to run, and nothing else. */
  only?: string[];
  /** A folder that keeps the speed suite's input files, for the next run or for a profiler. */
  keep?: string;
}

/** One table of a benchmark suite. */
export interface Section {
  title: string;
  /** How the figures were obtained, in a sentence or two. */
  method: string;
  rows: Record<string, string | number | null>[];
  /** Wrong results and lost accuracy, which fail the run. A missed time is only reported, in its row. */
  failures: string[];
}

export type Benchmark = (options: BenchOptions) => Section[] | Promise<Section[]>;
