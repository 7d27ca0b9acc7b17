import { LimitError } from "@noregret/core";
import type { OutputTable } from "../output/output-table.ts";
import { fileError } from "../source/errors.ts";
import { count, printable } from "../words.ts";
import { delimitedChunks, jsonChunks } from "./text-formats.ts";

/** A file's content, in pieces that are made as they are asked for. */
export type Chunks = AsyncIterable<string | Uint8Array>;

const EXTENSION = /\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx)$/i;

/** Whether a path names a table by its extension. */
export function isTablePath(path: string): boolean {
  return EXTENSION.test(path);
}

/** The format that a path asks for. `-` is CSV. */
export function requireFormat(path: string): string {
  const format = path === "-" ? "csv" : EXTENSION.exec(path)?.[1].toLowerCase();
  if (format) return format;
  throw fileError(
    path,
    "unknown-extension",
    "the name must end in .csv, .tsv, .json, .jsonl, .parquet or .xlsx.",
  );
}

/** Throws if `file` is a workbook and the table is past Excel's limits, or ours for a sheet, which is built in memory. */
export function requireRoom(file: string, length: number, width: number): void {
  if (!/\.xlsx$/i.test(file)) return;
  for (const [amount, limit, what] of [
    [length, 1_048_575, "rows below its header"],
    [width, 16_384, "columns"],
    [length * width, 8_000_000, "cells"],
  ] as const) {
    if (amount <= limit) continue;
    throw new LimitError(
      `${printable(file)}: a sheet can have ${count(limit)} ${what}, and this one would have ${count(amount)}. Write CSV or Parquet instead.`,
      { place: { file } },
    );
  }
}

/** A table in the format that a path's extension names. Nothing is written to disk. */
export function encodeTable(table: OutputTable, path: string): Chunks {
  const format = requireFormat(path);
  requireRoom(path, table.length, table.columns.length);
  return {
    async *[Symbol.asyncIterator]() {
      if (format === "parquet") yield (await import("./parquet.ts")).parquetBytes(table);
      else if (format === "xlsx") yield await (await import("./xlsx.ts")).xlsxBytes(table);
      else if (format.endsWith("sv")) yield* delimitedChunks(table, format === "csv" ? "," : "\t");
      else yield* jsonChunks(table, format !== "json");
    },
  };
}
