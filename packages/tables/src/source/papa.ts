import { createRequire } from "node:module";
import type Papa from "papaparse";

// To import it, Node would first scan its source for exports, which takes longer than reading a small table.
const { Parser } = createRequire(import.meta.url)("papaparse") as typeof Papa;

/** A parser for text whose lines end in `\n`, that stops after `preview` rows if that is given. */
export function csvParser(delimiter: string, preview?: number): Papa.Parser {
  return new Parser({ delimiter, newline: "\n", preview });
}
