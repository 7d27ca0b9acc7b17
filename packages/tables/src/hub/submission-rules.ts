import type { Frame } from "../cells/frame.ts";
import { type SubmissionRules, tasksOfRound } from "../hub-config.ts";
import { roundOf } from "./faults.ts";
import type { HubForecasts } from "./forecasts.ts";
import type { Hub } from "./hub.ts";

/** Returns a function that builds a frame's submission rules, to be called once each task's `first` row is known. */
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
