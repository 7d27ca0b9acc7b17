import type { BlendResult, Significance } from "@noregret/forecasters";
import type { AwaitingRow, BlendReport, NamedRows } from "@noregret/report";
import { type CarriedRow, type Dataset, outputFiles, type Reading } from "@noregret/tables";
import type { OutputFile } from "../files/write-files.ts";
import type { BlendJob } from "./job.ts";
import { listRows } from "./steps.ts";

/** What a blend job found, as plain data. `blendText` of `@noregret/report` turns it into the summary. */
export interface BlendOutcome extends BlendReport {
  reading: Reading;
  rows: NamedRows;
  /** Every forecast whose outcome is not known yet. */
  awaiting: AwaitingRow[];
  written: string[];
}

/** A finished blend whose files are not yet written. */
interface PreparedBlend {
  /** Its tests may still be running. */
  outcome: Promise<BlendOutcome>;
  files: OutputFile[];
}

export async function prepareOutputs(
  job: BlendJob,
  dataset: Dataset,
  result: BlendResult,
  test: () => Significance | Promise<Significance>,
  carried: readonly CarriedRow[] = [],
): Promise<PreparedBlend> {
  const { table, reading } = dataset;
  const listed = listRows(dataset, result, carried);
  const written = [job.out, job.weights, job.report, job.state].flatMap((path) =>
    path && path !== "-" ? path : [],
  );
  const files: OutputFile[] = [...outputFiles(dataset, result, job, carried)];
  const outcome = Promise.resolve(test()).then((significance) => ({
    summary: result.summary,
    significance,
    reading,
    ...listed,
    written,
  }));
  if (job.report !== undefined) {
    const [{ significance }, { blendPage }] = await Promise.all([outcome, import("@noregret/report/html")]);
    const page = { table, result, significance, reading, rows: listed.rows };
    files.push({ path: job.report, chunks: blendPage(page, { command: job.command }) });
  }
  return { outcome, files };
}

/** The object that `--json` prints: the summary's fields at the top, and the rest beside them. */
export function blendJson({ summary, significance, reading, rows, awaiting, written }: BlendOutcome): object {
  const { target } = rows;
  const listed = awaiting.map(({ label, forecast }) => ({
    label,
    forecast: target.kind === "point" ? forecast[0] : forecast,
  }));
  return { ...summary, significance, target, awaiting: listed, reading, written };
}
