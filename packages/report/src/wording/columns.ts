import type { InputReading } from "../blend-report.ts";
import { listNames } from "./notes.ts";

/** The columns that share a role. */
export interface ColumnGroup {
  role: string;
  names: string[];
  reason?: string;
}

const ROLES = new Map([
  ["outcome", "outcome"],
  ["time", "time"],
  ["cutoff", "cutoff"],
  ["issued", "issue date"],
  ["block", "block"],
  ["horizon", "horizon"],
  ["series", "series"],
  ["model", "model"],
  ["level", "level"],
  ["class", "class"],
  ["draw", "draw"],
  ["value", "forecast"],
  ["expert", "experts"],
  ["compared", "compared"],
  ["given", "given"],
  ["label", "labels"],
  ["ignored", "left aside"],
]);

/** The columns by role in a fixed order, and within a role by the reason given for it. */
export function columnGroups({ columns }: InputReading): ColumnGroup[] {
  const roles = new Set([...ROLES.keys(), ...columns.map(({ role }) => role)]);
  return [...roles].flatMap((role) => {
    const own = columns.filter((column) => column.role === role);
    return [...new Set(own.map(({ reason }) => reason))].map((reason) => ({
      role: ROLES.get(role) ?? role,
      names: own.filter((column) => column.reason === reason).map(({ name }) => name),
      reason,
    }));
  });
}

/** A group's first `limit` names, and its reason. */
export function listColumns({ names, reason }: ColumnGroup, limit: number): string {
  return listNames(names, limit) + (reason ? ` (${reason})` : "");
}
