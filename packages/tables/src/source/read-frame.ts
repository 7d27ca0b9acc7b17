import { normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { InputError } from "@noregret/core";
import { Frame } from "../cells/frame.ts";
import type { ReadHooks, SourceOptions } from "../options.ts";
import { quote } from "../words.ts";
import { type Bytes, Meter, openBytes } from "./bytes.ts";
import { readDelimited } from "./delimited.ts";
import { type FrameSource, listParts } from "./folder.ts";
import { readJsonLines, readJsonTable } from "./json.ts";
import { requireKnownFormat } from "./other-formats.ts";
import type { Input } from "./source.ts";

/** Picks the reader by a file's first bytes and its extension. The Excel and Parquet readers load on demand. */
async function chooseReader({ name, head }: Bytes): Promise<(bytes: Bytes, frame: Frame) => Promise<void>> {
  const magic = String.fromCharCode(...head);
  if (magic.startsWith("PK\x03\x04")) return (await import("./xlsx/read.ts")).readXlsx;
  if (magic.startsWith("PAR1\x15") || magic.startsWith("PAR1\0") || /\.parquet$/i.test(name))
    return (await import("./parquet/read.ts")).readParquet;
  if (/\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(name) && !magic.startsWith("[")) return readJsonLines;
  const looksLikeJson = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{])/.test(magic);
  return looksLikeJson || /\.json(?:\.gz)?$/i.test(name) ? readJsonTable : readDelimited;
}

function requireChoice(setting: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new InputError(`\`${setting}\` takes ${choices.map(quote).join(" or ")}.`, {
    code: "invalid-option",
  });
}

function requireOptions({ encoding = "utf-8", decimal, dates }: SourceOptions): void {
  // The standard maps the labels of a few unsafe encodings to "replacement", which decodes nothing.
  if ((normalizeEncoding(encoding) ?? "replacement") === "replacement") {
    const problem = `\`encoding\` takes a name such as windows-1252, iso-8859-2 or shift_jis, and ${quote(encoding)} is none.`;
    throw new InputError(problem, { code: "invalid-option" });
  }
  requireChoice("decimal", decimal, [".", ","]);
  requireChoice("dates", dates, ["day-first", "month-first"]);
}

/** Reads files of any format into one frame, joining their columns by name. */
export async function readFrame(
  sources: readonly FrameSource[],
  options: SourceOptions,
  meter: Meter,
): Promise<Frame> {
  requireOptions(options);
  const frame = new Frame(options);
  for (const { source, constants = [] } of sources) {
    const bytes = { ...(await openBytes(source, meter)), encoding: options.encoding ?? "utf-8" };
    requireKnownFormat(bytes);
    frame.constants = constants;
    await (await chooseReader(bytes))(bytes, frame);
  }
  if (frame.length === 0) throw frame.problem("it has no rows of data.", { code: "no-rows" });
  return frame;
}

/** Reads one file, or one table in parts, into a frame. */
export async function readInput(input: Input, options: SourceOptions, hooks?: ReadHooks): Promise<Frame> {
  const parts = await listParts(input);
  return readFrame(parts, options, new Meter(hooks).expect(parts.map(({ source }) => source)));
}
