import { InputError } from "@noregret/core";
import {
  type BlendOptions,
  type BlendResult,
  blend,
  type ForecastTable,
  mergeResults,
  resolveLoss,
  settleTiming,
  splitSeries,
} from "@noregret/forecasters";
import type { Pool } from "../threads/pool.ts";
import { runTasksOn } from "../threads/run-tasks.ts";
import { type BlendTask, revive } from "./blend-task.ts";
import type { Crew } from "./crew.ts";

/** Many small parts even out series of unequal length, and let the progress bar move. */
const PARTS_PER_THREAD = 32;

async function blendInThreads(
  table: ForecastTable,
  { onProgress, ...options }: BlendOptions,
  pool: Pool,
): Promise<BlendResult> {
  const timing = settleTiming(table, options.timing);
  const loss = resolveLoss(options.loss, table.target);
  const rows: Int32Array[] = [];
  function* tasks(): Generator<BlendTask> {
    for (const part of splitSeries(table, pool.threads * PARTS_PER_THREAD)) {
      rows.push(part.rows);
      yield { table: part.table, options: { ...options, timing } };
    }
  }
  let done = 0;
  const outputs = await runTasksOn(pool, "blendTask", tasks(), (_, index) => {
    done += rows[index].length;
    onProgress?.(done);
  });
  return mergeResults(
    table,
    outputs.map((sent, index) => ({ rows: rows[index], result: revive(sent, loss) })),
  );
}

/** `blend`, with independent series spread over threads. The result does not depend on their number. */
export async function spreadBlend(
  table: ForecastTable,
  options: BlendOptions,
  crew: Crew,
): Promise<BlendResult> {
  const pool = await crew.poolFor(table);
  if (pool) {
    try {
      return await blendInThreads(table, options, pool);
    } catch (error) {
      // A thread counts rows within its part. The plain run stops at the same fault, and names the right row.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return blend(table, options);
}
