import type { Problem } from "../problem.ts";
import { blend, download, panel } from "./blend.ts";
import { compare } from "./compare.ts";
import { learn } from "./learn.ts";
import { play } from "./play.ts";
import type { Reporter } from "./reporter.ts";

/** What the page can ask of its worker. */
export const TASKS = { blend, panel, download, compare, learn, play };

export type Tasks = typeof TASKS;
export type Task = (input: unknown, reporter: Reporter) => unknown;

export interface Call {
  id: number;
  task: keyof Tasks;
  input: unknown;
}

export interface Progress {
  stage: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export type Reply = { progress: Progress } | { interim: object } | { value: unknown } | { problem: Problem };
