import { type BlendResult, type ForecastTable, type Significance, significance } from "@noregret/forecasters";
import { openPool, type Pool } from "../threads/pool.ts";
import { threadCount } from "../threads/run-tasks.ts";
import { testable } from "./blend-task.ts";
import type { BlendJob } from "./job.ts";

/**
 * From this many forecast values on, threads save more than it costs to start them and warm them up. Under square
 * loss, both the rules and hindsight are several times cheaper.
 */
const WORTH_THREADS = { otherLoss: 1_000_000, auto: 3_000_000, otherRule: 10_000_000 };
/** About what a forecast takes in a text file. */
const VALUE_BYTES = 10;
/** So many start before the number of series is known. */
const EARLY = 2;

/** The threads that blend a table's series. Close it when the blend is done. */
export class Crew {
  private pool: Promise<Pool> | undefined;

  constructor(private readonly job: Pick<BlendJob, "jobs" | "pool" | "rule" | "loss">) {}

  private threadsFor(values: number, points = true): number {
    const { jobs, pool, rule = "auto", loss = "square" } = this.job;
    const work = !points || loss !== "square" ? "otherLoss" : rule === "auto" ? "auto" : "otherRule";
    return pool ? 1 : threadCount(jobs, values >= WORTH_THREADS[work]);
  }

  /** Starts some while a panel of so many bytes is being read, which leaves the other cores idle. */
  expect(bytes: number): void {
    const threads = this.threadsFor(bytes / VALUE_BYTES);
    if (this.pool || threads === 1) return;
    this.pool = openPool(threads, EARLY);
    // A failure comes again with the real tasks.
    for (let i = 0; i < EARLY; i++) this.pool.then((pool) => pool.run("readyTask", null)).catch(() => {});
  }

  /** Room for the forecasts, which they can read without a copy if they have been started. */
  allocate(length: number): Float64Array {
    return new Float64Array(new (this.pool ? SharedArrayBuffer : ArrayBuffer)(8 * length));
  }

  /** The threads for a table, or none if it is best blended on one. */
  poolFor({ target, series, experts }: ForecastTable): Promise<Pool> | undefined {
    const threads = Math.min(
      this.threadsFor(experts.values.length, target.kind === "point"),
      series?.names.length ?? 1,
    );
    if (threads === 1) return undefined;
    this.pool ??= openPool(threads);
    return this.pool.then((pool) => ({ ...pool, threads: Math.min(pool.threads, threads) }));
  }

  /** The tests of a result. A thread makes them if it can read the table, and leaves the caller free to write. */
  async significance(table: ForecastTable, result: BlendResult): Promise<Significance> {
    const pool = table.experts.values.buffer instanceof SharedArrayBuffer ? await this.pool : undefined;
    return pool
      ? pool.run("significanceTask", testable(table, result, this.job.loss))
      : significance(table, result);
  }

  async close(): Promise<void> {
    await (await this.pool)?.close();
  }
}
