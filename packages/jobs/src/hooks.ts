import type { Spell } from "@noregret/report";

/** The options of any job that cannot be written as plain JSON, such as callbacks. */
export interface Hooks {
  /** `done` of `total` is finished in the present `stage`, such as "Reading". `total` is 0 if it is not known. */
  onProgress?: (done: number, total: number, stage: string) => void;
  /** Spells the settings that a report's sentences name, for example as flags. */
  spell?: Spell;
}

/** For a job that reads a table from paths. */
export interface JobHooks extends Hooks {
  /** Stands for the input `-`. The default is standard input. */
  stdin?: AsyncIterable<Uint8Array>;
}

/** For a `learn` or `predict` job. */
export interface LearningHooks extends Hooks {
  /** The command line, for the report to show. */
  command?: string;
}

/** Makes a progress callback for one stage. */
export function progressOf({ onProgress }: Hooks, stage: string): (done: number, total: number) => void {
  return (done, total) => onProgress?.(done, total, stage);
}
