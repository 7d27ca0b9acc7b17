import { LimitError } from "@noregret/core";
import { formatNumber } from "@noregret/report";

/** A browser's tab has less memory than a program, and no second core for the work. */
export const MOST = { megabytes: 50, rows: 500_000 };

export function requireWithin(amount: number, unit: keyof typeof MOST): void {
  if (amount <= MOST[unit]) return;
  throw new LimitError(
    `This page takes up to ${formatNumber(MOST[unit])} ${unit}, and you gave it ${formatNumber(Math.ceil(amount))}. ` +
      "The command-line program noregret does the same work on far larger tables.",
  );
}

export function requireSize(files: readonly File[]): void {
  requireWithin(files.reduce((total, { size }) => total + size, 0) / 1e6, "megabytes");
}
