import { InputError } from "@noregret/core";
import {
  type BlendOptions,
  type BlendResult,
  blend,
  type ForecastTable,
  mergeResults,
  Rows,
  resolveLoss,
  settleTiming,
  splitSeries,
} from "@noregret/forecasters";
import { runTasks, threadCount } from "../threads/run-tasks.ts";
import type { BlendTask } from "./blend-task.ts";

/** From this many forecast values on, threads save more than it costs to start them and copy the table. */
const WORTH_THREADS = { auto: 1_000_000, other: 3_000_000 };
/** Several parts for each thread even out series of unequal length, and let the progress bar move. */
const PARTS_PER_THREAD = 8;

/** A `Rows` that has come from a thread has lost its methods. */
function revive(rows: Rows): Rows {
  return new Rows(rows.buffer, rows.width);
}

async function blendInThreads(
  table: ForecastTable,
  { onProgress, ...options }: BlendOptions,
  threads: number,
): Promise<BlendResult> {
  const timing = settleTiming(table, options.timing);
  const loss = resolveLoss(options.loss, table.target);
  const rows: Int32Array[] = [];
  // As a generator, it splits the table while the threads are starting.
  function* tasks(): Generator<BlendTask> {
    for (const part of splitSeries(table, threads * PARTS_PER_THREAD)) {
      rows.push(part.rows);
      yield { table: part.table, options: { ...options, timing } };
    }
  }
  let done = 0;
  const outputs = await runTasks("blendTask", tasks(), {
    threads,
    transfer: (task) => [task.table.experts.values.buffer as ArrayBuffer],
    onResult: (_, index) => {
      done += rows[index].length;
      onProgress?.(done);
    },
  });
  const results = outputs.map(({ forecasts, weights, offsets, ...rest }, index) => ({
    rows: rows[index],
    result: {
      ...rest,
      loss,
      forecasts: revive(forecasts),
      weights: weights && revive(weights),
      offsets: offsets && revive(offsets),
    },
  }));
  return mergeResults(table, results);
}

/** `blend`, with independent series spread over threads. The result does not depend on their number. */
export async function spreadBlend(
  table: ForecastTable,
  options: BlendOptions,
  jobs?: number,
): Promise<BlendResult> {
  const series = options.pool ? 1 : (table.series?.names.length ?? 1);
  const large =
    table.experts.values.length >= WORTH_THREADS[(options.rule ?? "auto") === "auto" ? "auto" : "other"];
  const threads = Math.min(threadCount(jobs, large), series);
  if (threads > 1) {
    try {
      return await blendInThreads(table, options, threads);
    } catch (error) {
      // A thread counts rows within its part. The plain run stops at the same fault, and names the right row.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return blend(table, options);
}
