/** What a thread can be asked to do: functions of one plain argument. Each is loaded when it is first used. */
export const TASKS = {
  blendTask: async () => (await import("@noregret/forecasters/internal")).blendPart,
  dropTask: async () => (await import("../compare/replay-task.ts")).dropTask,
  ruleTask: async () => (await import("../compare/replay-task.ts")).ruleTask,
  partTask: async () => (await import("../panel/part-task.ts")).partTask,
  simulationTask: async () => (await import("../learning/simulation-task.ts")).simulationTask,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

/** Runs a task on the calling thread. */
export async function runTask<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
): Promise<TaskOutput<Name>> {
  const task = (await TASKS[name]()) as (input: TaskInput<Name>) => TaskOutput<Name>;
  return task(input);
}
