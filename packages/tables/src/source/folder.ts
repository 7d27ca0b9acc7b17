import { fileError } from "./errors.ts";
import { type Folder, type Input, isFolder, type Source } from "./source.ts";

/** The endings of the tables that a folder may hold. */
export const TABLE_FILE = /\.(?:csv(?:\.gz)?|(?:gz\.|snappy\.|zstd\.)?parquet)$/i;

/** A file to read, with any columns that its path gives, such as a hub's model. */
export interface FrameSource {
  source: Source;
  constants?: readonly (readonly [name: string, value: string])[];
}

/** A table found in a folder. */
export interface FolderTable extends FrameSource {
  /** The path relative to the folder that was searched, with `/` as its separator. */
  path: string;
}

/** Pads numbers, so that `part-2` sorts before `part-10`. */
function sortKey(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(20, "0")) + name;
}

/** The entries of a folder, or of one below it, in a fixed order and without the hidden ones. None if it is not there. */
export async function listFolder(input: Input | undefined, ...steps: string[]): Promise<Map<string, Input>> {
  if (!input || !isFolder(input)) return new Map();
  const entries = await input.entries();
  if (steps.length > 0) return listFolder(entries.get(steps[0]), ...steps.slice(1));
  const shown = [...entries].filter(([name]) => !name.startsWith("."));
  return new Map(shown.sort(([a], [b]) => (sortKey(a) < sortKey(b) ? -1 : 1)));
}

/** The column that a folder's name gives in Hive's style, as in `target=wk%20inc`. */
function parsePartition(name: string): [string, string][] {
  if (!/^[^=]+=/.test(name)) return [];
  const [[key, value]] = new URLSearchParams(name.replace(/[+&]/g, encodeURIComponent));
  return [[key, value === "__HIVE_DEFAULT_PARTITION__" ? "" : value]];
}

/** Every table in and below a folder, with the columns that its path gives. */
export async function tablesUnder(folder: Input | undefined): Promise<FolderTable[]> {
  const tables: FolderTable[] = [];
  for (const [name, entry] of await listFolder(folder)) {
    // Spark and Arrow keep their own records under such names.
    if (/^_[^=]*$/.test(name)) continue;
    if (!isFolder(entry) && TABLE_FILE.test(name)) tables.push({ path: name, source: entry });
    for (const { path, source, constants = [] } of await tablesUnder(entry))
      tables.push({ path: `${name}/${path}`, source, constants: [...parsePartition(name), ...constants] });
  }
  return tables;
}

/** Whether a folder is one table in parts: Parquet files, or any tables under `column=value` folders. */
export async function isPartitioned(folder: Folder): Promise<boolean> {
  const entries = [...(await listFolder(folder))].filter(([name]) => !/^_[^=]*$/.test(name));
  const parts = entries.filter(([name, entry]) => isFolder(entry) || TABLE_FILE.test(name));
  return (
    parts.length > 0 &&
    parts.every(([name, entry]) =>
      isFolder(entry) ? parsePartition(name).length > 0 : /\.parquet$/i.test(name),
    )
  );
}

/** The files that make up one table. */
export async function listParts(input: Input): Promise<FrameSource[]> {
  if (!isFolder(input)) return [{ source: input }];
  if ((await input.entries()).has("_delta_log")) {
    const problem = "this is a Delta table, whose files may hold deleted rows. Export it as Parquet.";
    throw fileError(input.name, "unsupported-format", problem);
  }
  const parts = (await isPartitioned(input)) ? await tablesUnder(input) : [];
  if (parts.length > 0) return parts;
  const problem = "this folder is not one table in parts, as partitioned Parquet is. Name its files.";
  throw fileError(input.name, "not-a-table", problem);
}
