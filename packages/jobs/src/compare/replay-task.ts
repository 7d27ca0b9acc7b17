import { type BlendOptions, type Dropped, type ForecastTable, play } from "@noregret/forecasters";
import { dropExpert } from "@noregret/forecasters/internal";

/** A blend to run, as plain data that can be sent to a thread. */
export interface RuleTask {
  table: ForecastTable;
  options: BlendOptions;
}

/** A blend without one expert, to be set against the full one on some rows. */
export interface DropTask extends RuleTask {
  expert: number;
  full: { values: Float64Array; rows: Int32Array };
}

export function ruleTask({ table, options }: RuleTask): Float64Array {
  return play(table, options).forecasts.buffer;
}

export function dropTask({ table, options, expert, full }: DropTask): Dropped {
  return dropExpert(table, options, expert, full);
}

/** Runs blends here or on threads. It gives their results in order, and calls `onDone` as each ends. */
export interface Replayer {
  rules(tasks: RuleTask[], onDone: () => void): Promise<Float64Array[]>;
  drops(tasks: DropTask[], onDone: () => void): Promise<Dropped[]>;
}

function inTurn<Task, Result>(
  run: (task: Task) => Result,
): (tasks: Task[], onDone: () => void) => Promise<Result[]> {
  return async (tasks, onDone) =>
    tasks.map((task) => {
      const result = run(task);
      onDone();
      return result;
    });
}

/** Runs one blend after another on the calling thread. */
export const IN_TURN: Replayer = { rules: inTurn(ruleTask), drops: inTurn(dropTask) };
