import { createHash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import type { RivalLosses, RunningLosses, RunScores } from "@noregret/forecasters/internal";
import type { TableOutcome } from "../blend/outcome.ts";
import { SETTINGS } from "../settings/blending.ts";
import { pick } from "../settings/setting.ts";
import { inputsOf, outputsOf, type PartJob, receiptPath } from "./part.ts";

/** What one file adds to the panel's summary. */
export interface PartResult extends Omit<TableOutcome, "significance" | "summary"> {
  scores: RunScores;
  losses: RivalLosses;
  /** With a saved state, the losses over all its runs. */
  running?: RunningLosses;
}

/** Records a finished file, beside its output. It has no timestamp or host, so a rerun writes the same bytes. */
export interface Receipt {
  request: string;
  /** SHA-256 of each file that was read, and of each that was written. */
  inputs: string[];
  outputs: string[];
  result: PartResult;
}

/** Increase this when the receipt's fields change, so that files with older receipts are blended again. */
const FORMAT = 3;

/** Everything but the files' contents that decides a job's outputs. */
export function requestKey({ name, weights, state, settings, payoff, release }: PartJob): string {
  const { truth, ...rest } = pick(settings, SETTINGS);
  return JSON.stringify({
    format: FORMAT,
    release,
    name,
    weights: weights !== undefined,
    truth: truth !== undefined,
    payoff,
    state: state && true,
    ...rest,
  });
}

export function digests(paths: readonly string[]): Promise<string[]> {
  return Promise.all(
    paths.map(async (path) => {
      const hash = createHash("sha256");
      for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
      return hash.digest("hex");
    }),
  );
}

/** JSON lacks typed arrays and infinities, so they are tagged. A bare "Infinity" could be a series' name. */
export function encodeReceipt(receipt: Receipt): string {
  return JSON.stringify(receipt, (_, value) => {
    if (value instanceof Float64Array) return { $numbers: value.join() };
    return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
  });
}

function revive(_: string, value?: { $number?: string; $numbers?: string }): unknown {
  if (value?.$numbers !== undefined) return Float64Array.from(value.$numbers.match(/[^,]+/g) ?? [], Number);
  return value?.$number ? Number(value.$number) : value;
}

/** The receipt of this very request, if there is one. A damaged receipt counts as none: the file is done again. */
export function readReceipt(job: PartJob): Receipt | undefined {
  try {
    const receipt: Receipt = JSON.parse(readFileSync(receiptPath(job), "utf8"), revive);
    return receipt.request === requestKey(job) ? receipt : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the outputs on disk are the ones that these settings made from the inputs as they are now. */
export async function isFinished(job: PartJob): Promise<boolean> {
  // A job with a state always runs: the state may have changed, and it detects a repeated run by itself.
  const receipt = job.state ? undefined : readReceipt(job);
  if (!receipt) return false;
  const found = await digests([...inputsOf(job), ...outputsOf(job)]).catch(() => []);
  return found.join() === [receipt.inputs, receipt.outputs].join();
}
