import Papa from "papaparse";
import { isValue, SAMPLE_ROWS } from "./header.ts";

/** A parser for text whose lines end in `\n`, that stops after `preview` rows if that is given. */
export function csvParser(delimiter: string, preview?: number): Papa.Parser {
  return new Papa.Parser({ delimiter, newline: "\n", preview });
}

/** The first rows of a text under a delimiter. */
export function sampleRows(text: string, delimiter: string): string[][] {
  return csvParser(delimiter, SAMPLE_ROWS).parse(text, 0, false).data;
}

/** Whether the text is a single column whose commas are all within values, such as `1,5`. */
function isOneColumn(text: string): boolean {
  const [name, ...cells] = text.split("\n", SAMPLE_ROWS).filter((line) => line !== "");
  return !name.includes(",") && cells.every(isValue);
}

/**
 * The delimiter under which most of the text reads as values. Counting fields, as papaparse's own guess does,
 * takes the decimal commas of `1,5;2,5` for delimiters.
 */
export function findDelimiter(text: string): string {
  const present = ["\t", ";", ",", "|"].filter((delimiter) => text.includes(delimiter));
  if (present.join() === "," && isOneColumn(text)) return "\t";
  if (present.length <= 1) return present[0] ?? ",";
  let best = ",";
  let most = 0;
  for (const delimiter of present) {
    const split = sampleRows(text, delimiter).filter((row) => row.length > 1);
    const values = split.flat().filter(isValue);
    const score = values.reduce((sum, cell) => sum + cell.length, split.length);
    if (score > most) [best, most] = [delimiter, score];
  }
  return best;
}
