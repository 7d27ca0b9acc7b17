import type { Hooks } from "@noregret/jobs/portable";

/** How a task speaks to the page before it has ended. */
export interface Reporter {
  onProgress: Required<Hooks>["onProgress"];
  /** Takes the part of the task's value that is known already. */
  onInterim(part: object): void;
}
