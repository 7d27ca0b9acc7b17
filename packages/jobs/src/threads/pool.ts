import { fromFailure } from "./failure.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";
import type { Reply } from "./worker.ts";

export interface Pool {
  threads: number;
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
  close(): Promise<void>;
}

/** The worker's script. A thread cannot load TypeScript, so tests, which run the source, use the built script. */
function workerUrl(): string {
  const entry = import.meta.url.endsWith(".ts") ? "../../dist/worker.js" : "./worker.js";
  return new URL(entry, import.meta.url).href;
}

/** Starts the threads. An `InputError` thrown in a task is thrown again, with its class, in the caller. */
export async function openPool(threads: number): Promise<Pool> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: workerUrl(),
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
  });
  return {
    threads,
    async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
      // Inputs are copied and not transferred, since after any transfer V8 slows all typed arrays with an extra check.
      const reply: Reply = await pool.run({ name, input });
      if ("failure" in reply) throw fromFailure(reply.failure);
      return reply.output as TaskOutput<Name>;
    },
    close: () => pool.destroy(),
  };
}
