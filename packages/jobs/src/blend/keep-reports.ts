import { lstatSync, readFileSync } from "node:fs";
import { writeFiles } from "../files/write-files.ts";
import type { BlendJob } from "./job.ts";
import type { BlendOutcome } from "./outcome.ts";
import { blendAndWrite } from "./run-blend.ts";

function isTaken(path: string, page: unknown): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && !(stats.isFile() && readFileSync(path, "utf8") === page);
}

/**
 * Blends `inputs` into a report whose name the user did not choose: `<stem>.html`, or if that holds anything
 * else, `<stem>-2.html` and so on.
 */
export async function runBlendKeepingReports(
  job: Pick<BlendJob, "inputs" | "command">,
  stem: string,
): Promise<BlendOutcome> {
  let path = `${stem}.html`;
  const outcome = await blendAndWrite({ ...job, report: path }, ([{ chunks }], options) => {
    for (let number = 2; isTaken(path, chunks); number++) path = `${stem}-${number}.html`;
    return writeFiles([{ path, chunks }], options);
  });
  return { ...outcome, written: [path] };
}
