import { problemOf } from "../problem.ts";
import { GunzipStream } from "./gunzip-stream.ts";
import { type Call, type Reply, TASKS, type Task } from "./tasks.ts";

/** The page cannot show progress more often than this, in milliseconds. */
const PACE = 100;

Object.assign(globalThis, { DecompressionStream: GunzipStream });

addEventListener("message", async ({ data: { id, task, input } }: MessageEvent<Call>) => {
  const reply = (message: Reply): void => postMessage({ id, ...message });
  let last = -Infinity;
  try {
    const value = await (TASKS[task] as Task)(input, {
      onProgress(done, total, stage) {
        if (performance.now() - last < PACE) return;
        last = performance.now();
        reply({ progress: { stage, share: total > 0 ? done / total : undefined } });
      },
      onInterim: (interim) => reply({ interim }),
    });
    reply({ value });
  } catch (error) {
    reply({ problem: problemOf(error) });
  }
});
