import type { Frame } from "../cells/frame.ts";
import { type ModelTask, tasksOfRound } from "./config.ts";
import { roundOf } from "./faults.ts";
import type { HubForecasts } from "./forecasts.ts";
import type { Hub } from "./hub.ts";

/** What a hub asks of a submission. */
export interface SubmissionRules {
  outputType: string;
  /** The last round that `tasks.json` lists and that an expert has forecast. */
  newest?: string;
  /** The column that names the target. */
  targetColumn: string;
  /** The column `output_type_id` holds text. */
  hasTextIds: boolean;
  /** Sentences on what the hub needs of the blend, besides its forecasts. */
  missing: readonly string[];
  roundOf(row: number): string;
  /** None if `tasks.json` leaves the round out, and undefined if it lists nothing at all. */
  tasksOf(round: string): ModelTask[] | undefined;
  /** How a round's submissions spell a value of a task identifier. */
  spellingIn(round: string, column: string, value: string): string;
  /** The extension of the round's file: that of the blend's earlier one, or one that the hub accepts. */
  formatOf(round: string): string;
}

/** Gives the rules for a frame's tasks, once `first` has each task's row. */
export function submissionRules(
  hub: Hub,
  { names }: HubForecasts,
  frame: Frame,
  newest: string | undefined,
): (first: Int32Array, outputType: string) => SubmissionRules {
  const spellings = new Map(Array.from(names, ([{ name }, { spellingIn }]) => [name, spellingIn]));
  const own = [...hub.submissions.values()].filter(({ model }) => model === hub.modelId);
  const formats = new Map(own.map(({ round, source }) => [round, /csv$|parquet$/.exec(source.name)?.[0]]));
  return (first, outputType) => {
    // Tasks are numbered as they first appear, so their files come in order too.
    let part = 0;
    const rounds = Array.from(first, (row) => {
      while (row >= frame.parts[part].end) part++;
      return roundOf(hub, frame.parts[part]);
    });
    return {
      outputType,
      newest,
      targetColumn: hub.config.targetColumn,
      hasTextIds: hub.config.hasTextIds,
      missing: hub.missing,
      roundOf: (row) => rounds[row],
      tasksOf: (round) => tasksOfRound(hub.config, round),
      spellingIn: (round, column, value) => spellings.get(column)?.(round, value) ?? value,
      formatOf: (round) => formats.get(round) ?? hub.format,
    };
  };
}
