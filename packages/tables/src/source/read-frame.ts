import { InputError } from "@noregret/core";
import { Frame, type FrameHooks } from "../cells/frame.ts";
import type { ReadHooks, SourceOptions } from "../options.ts";
import { printable } from "../words.ts";
import { type Bytes, Meter, openBytes } from "./bytes.ts";
import { readDelimited } from "./delimited.ts";
import { readJsonLines, readJsonTable } from "./json.ts";

/** A file to read, with any columns that its path gives, such as a hub's model. */
export interface Source {
  path: string;
  constants?: readonly (readonly [name: string, value: string])[];
}

/** The content decides between binary and text formats. The heavy readers load only when they are needed. */
async function readerOf({ name, head }: Bytes): Promise<(bytes: Bytes, frame: Frame) => Promise<void>> {
  const magic = head.toString("latin1", 0, 64);
  if (magic.startsWith("PAR1\x15") || magic.startsWith("PAR1\0"))
    return (await import("./parquet.ts")).readParquet;
  if (magic.startsWith("PK\x03\x04")) return (await import("./xlsx.ts")).readXlsx;
  if (magic.startsWith("\xd0\xcf\x11\xe0")) {
    throw new InputError(
      `${printable(name)}: this is an old or locked workbook. Save it as plain xlsx or CSV.`,
    );
  }
  if (/\.parquet$/i.test(name)) return (await import("./parquet.ts")).readParquet;
  if (/\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(name) && !magic.startsWith("[")) return readJsonLines;
  const looksLikeJson = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{])/.test(magic);
  return looksLikeJson || /\.json(?:\.gz)?$/i.test(name) ? readJsonTable : readDelimited;
}

function requireOptions({ encoding, decimal, dates }: SourceOptions): void {
  if (encoding !== undefined && encoding !== "utf-8" && encoding !== "windows-1252") {
    throw new InputError("--encoding takes utf-8 or windows-1252.");
  }
  if (decimal !== undefined && decimal !== "." && decimal !== ",") {
    throw new InputError("--decimal takes a full stop or a comma.");
  }
  if (dates !== undefined && dates !== "day-first" && dates !== "month-first") {
    throw new InputError("--dates takes day-first or month-first.");
  }
}

/** Reads files of any format into one frame, joining their columns by name. */
export async function readFrame(
  sources: readonly Source[],
  options: SourceOptions,
  meter: Meter,
  hooks?: FrameHooks,
): Promise<Frame> {
  requireOptions(options);
  const frame = new Frame(options, hooks);
  for (const { path, constants = [] } of sources) {
    const bytes = { ...(await openBytes(path, meter)), encoding: options.encoding ?? "utf-8" };
    frame.constants = constants;
    await (await readerOf(bytes))(bytes, frame);
  }
  if (frame.length === 0) throw frame.problem("it has no rows of data.");
  return frame;
}

/** Reads one file into a frame. */
export async function readFile(path: string, options: SourceOptions, hooks?: ReadHooks): Promise<Frame> {
  const meter = new Meter(hooks);
  await meter.expect([path]);
  return readFrame([{ path }], options, meter);
}
