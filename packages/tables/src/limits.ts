import { LimitError } from "@noregret/core";
import { MOST_SERIES } from "@noregret/forecasters/internal";
import { count, printable } from "./words.ts";

/** The limits on the size of an input. Past any of them the reader throws a `LimitError`. */
export const LIMITS = {
  rows: 50_000_000,
  columns: 20_000,
  experts: 10_000,
  series: MOST_SERIES,
  /** Rows times columns of the input, and rows times experts times levels of the table built from it. */
  cells: 400_000_000,
  /** Different texts in one column. Plain numbers and ISO times do not count. */
  texts: 8_000_000,
  cellLength: 65_536,
  lineLength: 4_000_000,
  /** Bytes of one file, once unpacked. */
  bytes: 4_000_000_000,
  /** Bytes of anything held in memory whole: a JSON document, a packed workbook, a Parquet row group. */
  wholeBytes: 500_000_000,
  /** The XML of one sheet of a workbook. */
  sheetBytes: 1_000_000_000,
  /** The largest compression ratio of a file that unpacks to over 32 MB. Real tables stay under 50. */
  packing: 250,
} as const;

const SMALL_FILE = 32_000_000;

/** Throws if `amount` is past a limit. `what` is the plural of the unit. */
export function requireWithin(amount: number, limit: number, what: string, where: string): void {
  if (amount <= limit) return;
  throw new LimitError(`${printable(where)}: more than ${count(limit)} ${what}, which is the limit.`);
}

/** Throws for a small file that unpacks to a huge one. */
export function requirePacking(unpacked: number, packed: number, where: string): void {
  if (unpacked > SMALL_FILE)
    requireWithin(unpacked / packed, LIMITS.packing, "times its size unpacked", where);
}
