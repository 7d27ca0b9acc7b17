import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { Column } from "../../cells/column.ts";
import type { Frame } from "../../cells/frame.ts";
import type { StoredType } from "../../cells/stored-type.ts";
import { LIMITS, requireWithin } from "../../limits.ts";
import { printable } from "../../words.ts";
import { type Bytes, whole } from "../bytes.ts";
import { unreadable } from "../errors.ts";
import { tupleName } from "../pandas-header.ts";
import { type Cells, pushCells } from "./cells.ts";
import { takeOverDecimals } from "./decimals.ts";
import { requireSoundPages } from "./pages.ts";
import { dateOfDays, timeSpeller } from "./times.ts";
import { storedTypes } from "./types.ts";

/** A time read to the millisecond, from a count of finer units. */
class FineDate extends Date {
  constructor(
    milliseconds: bigint,
    readonly count: bigint,
  ) {
    super(Number(milliseconds));
  }
}

function timeParser(perMillisecond: bigint): (count: bigint) => Date {
  return (count) => {
    const [whole, rest] = [count / perMillisecond, count % perMillisecond];
    return rest === 0n ? new Date(Number(whole)) : new FineDate(rest < 0n ? whole - 1n : whole, count);
  };
}

const parsers = {
  timestampFromMicroseconds: timeParser(1000n),
  timestampFromNanoseconds: timeParser(1_000_000n),
};

function keepExact(chunks: readonly Cells[], own: StoredType | undefined, { stored }: Column): void {
  if (own?.kind !== "timestamp" || stored?.kind !== "timestamp" || own.unit !== stored.unit) return;
  stored.exact ??= new Map();
  for (const cells of chunks)
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      if (cell instanceof FineDate) stored.exact.set(cell.getTime(), cell.count);
    }
}

/** The cells of some rows, by column, in the stretches that the decoder gives. */
async function readRows(
  file: ArrayBuffer,
  metadata: FileMetaData,
  names: readonly string[],
  rowStart: number,
  rowEnd: number,
): Promise<Cells[][]> {
  const cells = new Map(names.map((name) => [name, [] as Cells[]]));
  await parquetRead({
    file,
    metadata,
    compressors,
    parsers,
    utf8: false,
    rowStart,
    rowEnd,
    onChunk: ({ columnName, columnData }) => cells.get(columnName)?.push(columnData),
  });
  return [...cells.values()];
}

async function readGroups(file: ArrayBuffer, frame: Frame, name: string): Promise<void> {
  const metadata = parquetMetadata(file);
  const schema = parquetSchema(metadata);
  const elements = schema.children.map(({ element }) => element);
  const names = elements.map((element) => element.name);
  frame.at(1);
  const columns = frame.header(names.map(tupleName));
  frame.requireRoom(metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0));
  const types = storedTypes(metadata, elements);
  for (const [at, column] of columns.entries()) column.stored ??= types[at];
  const decoders = elements.map((element, at) =>
    types[at]?.kind === "date" && element.type === "DOUBLE" ? dateOfDays : takeOverDecimals(element),
  );
  let start = 0;
  for (const group of metadata.row_groups) {
    requireWithin(Number(group.total_byte_size), LIMITS.wholeBytes, "bytes in a row group", name);
    const rows = Number(group.num_rows);
    requireSoundPages(file, schema, group);
    if (rows === 0) continue;
    for (const [at, chunks] of (await readRows(file, metadata, names, start, start + rows)).entries()) {
      keepExact(chunks, types[at], columns[at]);
      const decode = decoders[at];
      const cells = decode ? chunks.map((chunk) => Array.from(chunk, decode)) : chunks;
      pushCells(frame, columns[at], cells, timeSpeller(chunks, types[at]), start + 1);
      if (columns[at].length !== frame.length + rows)
        throw new Error("a column does not have a cell for each row");
    }
    frame.at(start + rows);
    frame.endRow(columns.length, rows);
    start += rows;
  }
}

/** Reads a Parquet file, a row group at a time. */
export async function readParquet(bytes: Bytes, frame: Frame): Promise<void> {
  const { buffer } = await whole(bytes, LIMITS.bytes);
  frame.open(bytes.name, "record");
  try {
    await readGroups(buffer, frame, printable(bytes.name));
  } catch (error) {
    throw unreadable(bytes.name, error);
  }
}
