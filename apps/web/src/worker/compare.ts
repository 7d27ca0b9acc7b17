import { type CompareRequest, compareSources, JOB_SETTINGS } from "@noregret/jobs/portable";
import { comparePanel, type Panel } from "@noregret/report/html";
import { commandOf } from "../command.ts";
import { inWords } from "../words.ts";
import type { Job } from "./blend.ts";
import type { Reporter } from "./reporter.ts";

export type CompareSettings = Pick<CompareRequest, "metrics" | "by" | "dropEach">;

/** Ranks the models of a job's table, beside the blend that the job asks for. */
export async function compare(
  { job: { files, truth, settings }, own }: { job: Job; own: CompareSettings },
  { onProgress }: Reporter,
): Promise<{ panel: Panel; command: string }> {
  const shared = Object.entries(settings).filter(([name]) => name in JOB_SETTINGS.compare);
  const rules = settings.rule && [...new Set([settings.rule, "mean", "median"])];
  const request = { ...Object.fromEntries(shared), rules, ...own };
  const { outcome } = await compareSources(files, { ...request, truth }, { onProgress });
  return {
    panel: comparePanel(outcome.tables[0], { spell: inWords }),
    command: commandOf("compare", files, { truth: truth?.name, ...request }),
  };
}
