import { type Problem, problemOf } from "./problem.ts";
import type { Progress, Reply, Tasks } from "./worker/tasks.ts";

export type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** What a task tells before it ends. */
type News = { progress: Progress } | { interim: object };

interface Listener {
  resolve(value: unknown): void;
  reject(problem: Problem): void;
  onNews?(news: News): void;
}

// A page that was opened from disk may start a worker only from a blob.
const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Runs tasks in a worker, which it starts when it is first needed. A failed task rejects with a `Problem`. */
export class Runner {
  private worker?: Worker;
  private readonly listeners = new Map<number, Listener>();
  private calls = 0;

  call<Name extends keyof Tasks>(
    task: Name,
    input: Input<Name>,
    onNews?: Listener["onNews"],
  ): Promise<Output<Name>> {
    return new Promise((resolve, reject) => {
      const id = this.calls++;
      this.listeners.set(id, { resolve, reject, onNews });
      this.worker ??= this.start();
      this.worker.postMessage({ id, task, input });
    });
  }

  /** Ends the work in hand. Its promises never settle, and the worker forgets its last blend. */
  stop(): void {
    this.listeners.clear();
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(SCRIPT);
    worker.onmessage = ({ data }: MessageEvent<Reply & { id: number }>) => {
      const listener = this.listeners.get(data.id);
      if ("progress" in data || "interim" in data) return listener?.onNews?.(data);
      this.listeners.delete(data.id);
      return "problem" in data ? listener?.reject(data.problem) : listener?.resolve(data.value);
    };
    worker.onerror = ({ message }) => {
      for (const { reject } of this.listeners.values()) reject(problemOf(message));
      this.stop();
    };
    return worker;
  }
}
