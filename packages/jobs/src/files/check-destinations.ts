import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { InputError } from "@noregret/core";
import { checkOutputs, type OutputOptions } from "./check-outputs.ts";
import { explainFileError } from "./file-error.ts";

/** The files that a job writes, by the setting that names each. */
export interface Destinations {
  out?: string;
  weights?: string;
  report?: string;
  state?: string;
  /** The path of the web app's page. It comes from no setting. */
  page?: string;
}

const PAGE = "a web page";

/** How each kind of file starts, and the file names that we write in that format. The first match counts. */
const KINDS = [
  { kind: "a saved state", start: /^\{\s*"format"\s*:\s*"noregret-state"/ },
  { kind: "a saved state or another database", start: /^SQLite format 3/ },
  { kind: PAGE, start: /^<(!doctype html|html)/i },
  { kind: "a Parquet file", start: /^PAR1/, names: /\.parquet$/i },
  { kind: "a workbook or another zip archive", start: /^PK\p{Cc}{2}/u, names: /\.xlsx$/i },
  // A JSON table starts with `[`. JSON Lines start with `{` too, but their names do not end in `.json`.
  { kind: "JSON that is not a table", start: /^\{/, names: /(?<!\.json)$/i },
];

/** The start of a file as text, without a byte-order mark or blanks. */
function readHead(path: string): string {
  const bytes = new Uint8Array(256);
  const descriptor = openSync(path, "r");
  try {
    return new TextDecoder().decode(bytes.subarray(0, readSync(descriptor, bytes))).trimStart();
  } finally {
    closeSync(descriptor);
  }
}

/** The kind of the existing file at `path`, if it is one that the new page or table must not replace. */
function otherKind(path: string, isPage: boolean): string | undefined {
  const head = existsSync(path) ? readHead(path) : "";
  const known = KINDS.find(({ start }) => start.test(head));
  // A table's extension decides its format, so it may replace a file of that format. A page can have any name.
  if (!isPage) return known?.names?.test(path) ? undefined : known?.kind;
  if (known) return known.kind === PAGE ? undefined : known.kind;
  return head === "" || /\.html?$/i.test(path) ? undefined : `not ${PAGE}`;
}

/** Throws if an output would replace a file of another kind, as a report would a CSV file. Such a path is a slip. */
export function requireSameKinds({ out, weights, report, page }: Destinations): void {
  for (const [setting, file] of Object.entries({ out, weights, report, page })) {
    try {
      const kind = file && otherKind(file, setting === "report" || setting === "page");
      if (!kind) continue;
      const subject = setting === "page" ? "The page" : `\`${setting}\``;
      throw new InputError(`${subject} would replace ${file}, which is ${kind}. Choose another path.`, {
        code: "replaces-other-kind",
        place: { file },
      });
    } catch (error) {
      throw explainFileError(error, "check", file);
    }
  }
}

/** Checks a job's output paths before the work starts. A state's content is checked later, when it is read. */
export function checkDestinations(destinations: Destinations, options: OutputOptions): void {
  const { out, weights, report, state, page } = destinations;
  checkOutputs([out, weights, report, state, page], options);
  requireSameKinds(destinations);
}
