import { costOfLearning } from "@noregret/decisions";
import { parseLearning } from "@noregret/decisions/internal";
import { learnPanel, type Panel } from "@noregret/report/html";
import type { Reporter } from "./reporter.ts";

export function learn(spec: object, { onProgress }: Reporter): Panel {
  return learnPanel(
    costOfLearning({ ...parseLearning(spec), onProgress: (share) => onProgress(share, 1, "Computing") }),
  );
}
