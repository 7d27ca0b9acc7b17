import { statSync } from "node:fs";
import { InputError } from "@noregret/core";
import type { StateStatus } from "@noregret/forecasters";
import { DAY, readLog, statusIn } from "@noregret/forecasters/internal";
import { type Alert, type StatusReport, statusAlerts } from "@noregret/report";
import { encodeTable } from "@noregret/tables";
import { stackTables } from "@noregret/tables/internal";
import { pathFor } from "../blend/report-files.ts";
import { checkDestinations } from "../files/check-destinations.ts";
import { type OutputFile, writeFiles } from "../files/write-files.ts";
import { parseWith } from "../settings/setting.ts";
import { logTable } from "./log-table.ts";
import { withExistingState } from "./state-file.ts";
import { STATUS_JOB_SCHEMA, type StatusJob } from "./status-job.ts";

/** What `runStatus` found. `statusText` of `@noregret/report` turns `targets` into the summary. */
export interface StatusOutcome {
  /** One, unless the state follows several targets of a hub. */
  targets: StatusReport[];
  /** What needs attention, in all of them. */
  alerts: Alert[];
  /** The size of the state's file. */
  bytes: number;
  written: string[];
}

/** A hub with several targets. Their losses are in different units, so only counts are put together. */
export interface TargetsStatusJson extends Pick<StatusReport, "scored" | "awaiting" | "overdue"> {
  targets: StatusReport[];
}

/** A state's status for programs. `written` lists the paths of its outputs. */
export type StatusJson = (StatusReport | TargetsStatusJson) & Omit<StatusOutcome, "targets">;

/** The object that the command prints as JSON. */
export function statusJson({ targets, ...rest }: StatusOutcome): StatusJson {
  if (targets.length === 1) return { ...targets[0], ...rest };
  const total = (field: "scored" | "awaiting" | "overdue"): number =>
    targets.reduce((sum, target) => sum + target[field], 0);
  return {
    scored: total("scored"),
    awaiting: total("awaiting"),
    overdue: total("overdue"),
    targets,
    ...rest,
  };
}

function reportOf(status: StateStatus, targetName: string | undefined, now: Date): StatusReport {
  const { scale, lastOutcomeTime } = status;
  // Dates without an offset are kept as if in UTC, so today's date is read off the local clock in the same way.
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY;
  const isDated = scale === "calendar" && lastOutcomeTime !== null;
  return {
    name: targetName,
    ...status,
    daysSinceLastOutcome: isDated
      ? today - Math.floor((lastOutcomeTime + status.concerns.clockOffset) / DAY)
      : null,
  };
}

async function renderPages(
  targets: readonly StatusReport[],
  { report, command }: StatusJob,
): Promise<OutputFile[]> {
  if (report === undefined) return [];
  const { statusPage } = await import("@noregret/report/html");
  return targets.map((status, position) => ({
    path: pathFor(report, position, status.name),
    isPage: true,
    chunks: statusPage(status, { command }),
  }));
}

/** Reads from a state file how its daily job is going. It needs no input, and leaves the state as it is. */
export async function runStatus(given: StatusJob): Promise<StatusOutcome> {
  const job = parseWith(STATUS_JOB_SCHEMA, given);
  const { state: path, out, report } = job;
  if (out === "-" || report === "-")
    throw new InputError("`out` and `report` cannot be - for standard output. Name a file.", {
      code: "invalid-setting",
    });
  checkDestinations({ out, report }, { inputs: [path] });
  const { targets, logs } = await withExistingState(path, false, ({ tables }, { storeOf }) => ({
    targets: tables.map(({ targetName }, t) => reportOf(statusIn(storeOf(t)), targetName, new Date())),
    logs:
      out === undefined ? [] : tables.map(({ habits }, t) => logTable(readLog(storeOf(t)), habits?.outcome)),
  }));
  const exported = out === undefined ? [] : [{ path: out, chunks: encodeTable(stackTables(logs), out) }];
  const files = [...exported, ...(await renderPages(targets, job))];
  await writeFiles(files, { inputs: [path] });
  return {
    targets,
    alerts: targets.flatMap(statusAlerts),
    bytes: statSync(path).size,
    written: files.map((file) => file.path),
  };
}
