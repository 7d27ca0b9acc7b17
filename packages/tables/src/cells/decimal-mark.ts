import type { Spelling } from "../conventions.ts";
import { quote } from "../words.ts";
import { COMMA, type Column, POINT, STAMP, TEXT } from "./column.ts";
import type { Frame, Part } from "./frame.ts";
import { Missing } from "./missing.ts";
import { type NumberText, parseNumber } from "./number-text.ts";

export type Mark = "point" | "comma";

/** Cells that use one mark: their count, the first one's row, and the summed log10 sizes of the first 100. */
interface Tally {
  count: number;
  row: number;
  size: number;
}

/** `sure` cells can be read with only one decimal mark. `open` cells, such as `1,234`, can be read with both. */
type Evidence = Record<"sure" | "open", Record<Mark, Tally>>;

const parsed = new WeakMap<Column, (NumberText | undefined)[]>();
const fileMarks = new WeakMap<Part, Mark[]>();
const ASK = {
  code: "ambiguous-decimal-mark",
  remedies: [
    { setting: "decimal", value: ".", when: "if the point is the decimal mark" },
    { setting: "decimal", value: ",", when: "if the comma is" },
  ],
};

/** Each of a column's distinct texts parsed as a number, or undefined where it is none. The result is cached. */
export function numberTexts(column: Column): (NumberText | undefined)[] {
  const texts = parsed.get(column) ?? column.texts.map(parseNumber);
  parsed.set(column, texts);
  return texts;
}

/** Whether a plain decimal could also be a whole number with its thousands marked. */
export function couldBeThousands(kind: number, value: number): boolean {
  return (kind === POINT + 3 || kind === COMMA + 3) && Math.abs(value) >= 1 && Math.abs(value) < 1000;
}

function add(tally: Tally, row: number, value: number): void {
  if (tally.count === 0) tally.row = row;
  if (tally.count++ < 100) tally.size += Math.log10(1 + Math.abs(value));
}

function gather(column: Column, part: Part, missing: Missing): Evidence {
  const tally = (): Tally => ({ count: 0, row: -1, size: 0 });
  const sure = { point: tally(), comma: tally() };
  const open = { point: tally(), comma: tally() };
  const texts = numberTexts(column);
  for (let row = part.start; row < part.end; row++) {
    const kind = column.kindAt(row);
    const value = column.valueAt(row);
    if (missing.is(kind, value)) continue;
    if (kind >= POINT && kind < STAMP) {
      const tallies = couldBeThousands(kind, value) ? open : sure;
      add(kind < COMMA ? tallies.point : tallies.comma, row, value);
    }
    const text = kind === TEXT ? texts[value] : undefined;
    if (!text || text.point === text.comma) continue;
    if (Number.isNaN(text.comma)) add(sure.point, row, text.point);
    else if (Number.isNaN(text.point)) add(sure.comma, row, text.comma);
    else if (Math.abs(text.point) < Math.abs(text.comma)) add(open.point, row, text.point);
    else add(open.comma, row, text.comma);
  }
  return { sure, open };
}

/** Whether some cell of a column in one file can be read only with `mark`. */
function showsMark(column: Column, part: Part, missing: Missing, mark: Mark): boolean {
  if (!column.onlyNumbers) return gather(column, part, missing).sure[mark].count > 0;
  if (mark === "comma" && !column.hasCommas) return false;
  const least = mark === "comma" ? COMMA : POINT;
  for (let row = part.start; row < part.end; row++) {
    const [kind, value] = [column.kindAt(row), column.valueAt(row)];
    if (kind - (kind % POINT) === least && !couldBeThousands(kind, value) && !missing.is(kind, value))
      return true;
  }
  return false;
}

function marksOfFile(frame: Frame, part: Part): Mark[] {
  let marks = fileMarks.get(part);
  if (!marks) {
    const all = frame.columns
      .map((column) => ({ column, missing: new Missing(column, frame.options) }))
      .filter(({ column }) => !(column.uniform && column.formats.length > 0))
      .filter(({ column, missing }) =>
        numberTexts(column).every((text, code) => text || missing.texts[code]),
      );
    marks = (["point", "comma"] as const).filter((mark) =>
      all.some(({ column, missing }) => showsMark(column, part, missing, mark)),
    );
    fileMarks.set(part, marks);
  }
  return marks;
}

/** The decimal mark of a column in one file: from its own cells, else from the file's other columns. */
export function decimalMark(frame: Frame, column: Column, part: Part, missing: Missing): Mark {
  if (frame.options.decimal) return frame.options.decimal === "." ? "point" : "comma";
  const { sure, open } = gather(column, part, missing);
  const unclear = ({ row }: Tally): Error =>
    frame.fault(row, column, `${quote(column.textAt(row))} could be in the thousands or have decimals.`, ASK);
  if (sure.point.count + sure.comma.count > 0) {
    const mark = sure.comma.count > sure.point.count ? "comma" : "point";
    const thousands = open[mark === "point" ? "comma" : "point"];
    const size = (tally: Tally): number => tally.size / Math.min(tally.count, 100);
    // Reading `1,234` as thousands needs the unambiguous cells to be about ten times its decimal reading, or more.
    // Otherwise one mistyped mark would multiply the other cells by a thousand.
    if (thousands.count > 0 && size(sure[mark]) - size(thousands) < 1) throw unclear(thousands);
    return mark;
  }
  if (open.point.count + open.comma.count === 0) return "point";
  const marks = marksOfFile(frame, part);
  if (marks.length === 1) return marks[0];
  const before = frame.options.earlier?.decimal;
  if (marks.length === 0 && before && before.delimiter === part.delimiter) return before.mark;
  const semicolons = part.delimiter === ";";
  if (open.comma.count === 0 && !semicolons) return "point";
  if (open.point.count === 0 && semicolons) return "comma";
  throw unclear(semicolons ? open.point : open.comma);
}

/** The spellings found in a frame, for later runs. The decimal mark is the last file's, if it shows just one. */
export function settledSpelling(frame: Frame): Spelling {
  const part = frame.parts[frame.parts.length - 1];
  const marks = part.delimiter === undefined ? [] : marksOfFile(frame, part);
  return {
    ...frame.spelling,
    ...(marks.length === 1 && { decimal: { mark: marks[0], delimiter: part.delimiter } }),
  };
}
