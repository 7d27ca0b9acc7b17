import type { Replayer, RuleTask } from "../compare/replay-task.ts";
import { runTasks, threadCount } from "./run-tasks.ts";

/** From this many forecast values in all the blends together, threads save more than it costs to start them. */
const WORTH_THREADS = 500_000;

/** Runs blends on up to `jobs` threads. The results do not depend on their number. */
export function threadedReplayer(jobs: number | undefined): Replayer {
  const threadsFor = (tasks: readonly RuleTask[]): number =>
    threadCount(jobs, tasks.length * (tasks[0]?.table.experts.values.length ?? 0) >= WORTH_THREADS);
  return {
    rules: (tasks, onResult) => runTasks("ruleTask", tasks, { threads: threadsFor(tasks), onResult }),
    drops: (tasks, onResult) => runTasks("dropTask", tasks, { threads: threadsFor(tasks), onResult }),
  };
}
