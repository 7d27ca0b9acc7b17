import { EXCERPT_ROWS, excerptOf } from "./cells/excerpt.ts";
import type { SourceOptions } from "./options.ts";
import type { Excerpt } from "./reading.ts";
import { readInput } from "./source/read-frame.ts";
import type { Source } from "./source/source.ts";

/** The rows around a `line` of one file, such as the line that an error names. */
export async function readExcerpt(
  source: Source,
  line: number,
  options: SourceOptions = {},
): Promise<Excerpt> {
  const frame = await readInput(source, options);
  let row = 0;
  while (row < frame.length - 1 && frame.lineOf(row) < line) row++;
  return excerptOf(frame, Math.max(0, Math.min(row - (EXCERPT_ROWS >> 1), frame.length - EXCERPT_ROWS)));
}
