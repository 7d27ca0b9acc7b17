import {
  type BlendOptions,
  type BlendResult,
  blend,
  type ForecastTable,
  RowError,
  resolveLoss,
} from "@noregret/forecasters";
import {
  type BlendedPart,
  checkTable,
  joinParts,
  seriesShare,
  settleTiming,
  splitSeries,
} from "@noregret/forecasters/internal";
import type { Engine } from "../blend/blend-sources.ts";
import { runTasks, threadCount } from "./run-tasks.ts";
import type { TaskInput } from "./tasks.ts";

/**
 * From this many forecast values on, threads save more than it costs to start them and warm them up. Under square
 * loss, both the rules and hindsight are several times cheaper.
 */
const WORTH_THREADS = { otherLoss: 1_000_000, auto: 3_000_000, otherRule: 10_000_000 };
/** Many small parts even out series of unequal length, and let the progress bar move. */
const PARTS_PER_THREAD = 32;

function threadsFor(table: ForecastTable, options: BlendOptions, jobs: number | undefined): number {
  const { target, series, experts } = table;
  const { rule = "auto", loss = "square" } = options;
  if (!series || seriesShare(table, options)) return 1;
  const isSquare = target.kind === "point" && loss === "square";
  const work = !isSquare ? "otherLoss" : rule === "auto" ? "auto" : "otherRule";
  return Math.min(threadCount(jobs, experts.values.length >= WORTH_THREADS[work]), series.names.length);
}

async function blendInThreads(
  table: ForecastTable,
  { onProgress, ...options }: BlendOptions,
  threads: number,
): Promise<BlendResult> {
  const timing = settleTiming(table, options.timing);
  const loss = resolveLoss(options.loss, table.target);
  function* tasks(): Generator<TaskInput<"blendTask">> {
    for (const part of splitSeries(table, threads * PARTS_PER_THREAD))
      yield { ...part, options: { ...options, timing } };
  }
  let done = 0;
  const onResult = ({ rows }: BlendedPart): void => {
    done += rows.length;
    onProgress?.(done);
  };
  try {
    return joinParts(table, loss, await runTasks("blendTask", tasks(), { threads, onResult }));
  } catch (error) {
    // The error must name the table's first faulty row, as it does on one thread, and that may be in a later part.
    if (error instanceof RowError) checkTable(table, loss);
    throw error;
  }
}

/** `blend`, with independent series spread over up to `jobs` threads. The result does not depend on their number. */
export function threadedEngine(jobs: number | undefined): Engine {
  return async ({ table }, options) => {
    const threads = threadsFor(table, options, jobs);
    return threads > 1 ? blendInThreads(table, options, threads) : blend(table, options);
  };
}
