import type { InputError } from "@noregret/core";
import type Papa from "papaparse";
import { LINE_END, someLines } from "../cells/cells.ts";
import type { Column } from "../cells/column.ts";
import type { Frame } from "../cells/frame.ts";
import { LIMITS, requireWithin } from "../limits.ts";
import { counted, printable, quote } from "../words.ts";
import type { Bytes } from "./bytes.ts";
import { commentLength, withoutComments } from "./comments.ts";
import { csvParser, findDelimiter, sampleRows } from "./delimiter.ts";
import { findHeader, isBlank, noHeader, SAMPLE_ROWS, titleNote } from "./header.ts";
import { pandasHeader } from "./pandas-header.ts";
import { lineBlocks } from "./text.ts";

const DECLARED = /^"?sep=([,;\t|])"?[,;\t]*\n/i;

/** Feeds the rows of delimited text to a frame. */
class RowReader {
  private columns: Column[] = [];
  /** A row may stop after this many cells: the columns beyond have no name. */
  private named = 0;
  private rows = 0;
  private line = 1;
  /** The start of a row whose quoted cell runs on into the next block. */
  private carried = "";
  private readonly parser: Papa.Parser;

  constructor(
    private readonly frame: Frame,
    private readonly delimiter: string,
    private readonly headerRow: number,
    private readonly header: readonly string[],
  ) {
    this.parser = csvParser(delimiter);
  }

  read(block: string): void {
    let start = 0;
    while (this.rows <= this.headerRow && start < block.length) {
      const end = block.indexOf("\n", start) + 1;
      this.parse(this.carried + block.slice(start, end));
      start = end;
    }
    const rows = block.slice(start);
    const bare = this.carried === "" ? withoutQuotes(rows, this.delimiter) : undefined;
    if (bare === undefined) this.parse(this.carried + rows);
    else this.scan(bare);
  }

  finish(): void {
    if (this.carried !== "") throw this.badQuote();
  }

  private badQuote(): InputError {
    this.frame.at(this.line);
    return this.frame.faultHere(
      "stray-quote",
      "a quotation mark is out of place or never closed. Correct it.",
    );
  }

  private parse(block: string): void {
    const { data, errors, meta } = this.parser.parse(block, 0, true) as Papa.ParseResult<string[]>;
    for (const [at, cells] of data.entries()) {
      if (errors[0]?.row === at) throw this.badQuote();
      this.take(cells);
      for (const cell of cells) if (cell.includes("\n")) this.line += cell.split("\n").length - 1;
    }
    this.carried = block.slice(meta.cursor);
    if (errors.length > 0 || this.carried.length > LIMITS.lineLength) throw this.badQuote();
  }

  /** Reads a block without quotes. Its cells can be parsed in place, without the CSV parser. */
  private scan(block: string): void {
    const most = someLines.codes.length - 2;
    for (let start = 0, end = 0; start < block.length; start = end) {
      end = block.lastIndexOf("\n", start + most - 1) + 1;
      if (end > start) this.scanLines(block.slice(start, end));
      else {
        end = block.indexOf("\n", start) + 1;
        this.take(block.slice(start, end - 1).split(this.delimiter));
      }
    }
  }

  private scanLines(text: string): void {
    const { delimiter } = this;
    const { codes, starts, lines } = someLines;
    const count = someLines.loadLines(text, delimiter);
    let taken = 0;
    for (let line = 0; line < count; line++) {
      const code = codes[starts[lines[line]]];
      const mayBeBlank = code <= 32 || code >= 127 || code === delimiter.charCodeAt(0);
      if (!mayBeBlank && lines[line + 1] - lines[line] === this.columns.length) continue;
      if (taken < line) this.takeFull(lines[taken], line - taken);
      if (code === LINE_END) this.frame.at(this.line++);
      else this.take(someLines.textOf(lines[line], lines[line + 1]).split(delimiter));
      taken = line + 1;
    }
    this.takeFull(lines[taken], count - taken);
  }

  /** Takes scanned rows that have a cell for each column, a column at a time. */
  private takeFull(firstCell: number, rows: number): void {
    if (rows === 0) return;
    const { columns, frame, line } = this;
    const reach = (row: number): void => frame.at(line + row);
    for (let at = 0; at < columns.length; at++)
      columns[at].pushCells(someLines, firstCell + at, columns.length, rows, reach);
    this.line += rows;
    frame.at(this.line - 1);
    frame.endRow(columns.length, rows);
  }

  private requireWidth(cells: readonly string[]): void {
    const short = cells.length < this.named;
    const { length } = this.columns;
    if (!short && (cells.length <= length || isBlank(cells.slice(length)))) return;
    const advice = short
      ? "Add what is missing (a cell may be blank), or remove the line if it is a note."
      : `Put quotation marks around any cell that holds ${quote(this.delimiter)}.`;
    const problem = `the row has ${counted(cells.length, "cell")} and the header has ${this.named}.`;
    throw this.frame.faultHere("uneven-row", `${problem} ${advice}`);
  }

  private take(split: readonly string[]): void {
    const { frame, columns } = this;
    const cells = split.length > columns.length ? rejoinBrackets(split, this.delimiter) : split;
    frame.at(this.line++);
    if (this.rows++ === this.headerRow) {
      this.columns = frame.header(this.header.map(unquote));
      this.named = this.columns.findLastIndex((column) => !column.unnamed) + 1;
    }
    if (columns.length === 0 || isBlank(cells)) return;
    this.requireWidth(cells);
    for (let at = 0; at < columns.length; at++) columns[at].pushText(unquote(cells[at] ?? ""));
    frame.endRow(columns.length);
  }
}

/** Strips the quotation marks that R puts around every text. Undefined if some cell needs its quotation marks. */
function withoutQuotes(lines: string, delimiter: string): string | undefined {
  if (!lines.includes('"')) return lines;
  const plain = `[^"\n${delimiter}]*`;
  const cells = new RegExp(`(?:(?:"${plain}"|${plain})[\n${delimiter}]){1,1000}`, "y");
  while (cells.lastIndex < lines.length) if (!cells.test(lines)) return undefined;
  return lines.replaceAll('"', "");
}

/** Strips the quotes from a cell that follows `, `. The parser keeps them, because of the space before them. */
function unquote(cell: string): string {
  return cell.charCodeAt(0) === 32 ? cell.replace(/^ +"([^"]*)" *$/, "$1") : cell;
}

/** R's `write.csv` does not quote a distribution such as `N(133, 11)`, so its comma splits the cell. */
function rejoinBrackets(cells: readonly string[], delimiter: string): string[] {
  const joined: string[] = [];
  let open = 0;
  for (const cell of cells) {
    if (open > 0 && cell.startsWith(" ")) joined[joined.length - 1] += delimiter + cell;
    else {
      joined.push(cell);
      open = 0;
    }
    open += cell.split(/[([]/).length - cell.split(/[)\]]/).length;
  }
  return joined;
}

/** R's `write.table` numbers the rows, and gives that column no header cell at all. */
function hasRowNames(header: readonly string[], below: readonly string[][]): boolean {
  const rows = below.filter((row) => !isBlank(row));
  const numbered = rows.every((row, at) => row.length === header.length + 1 && row[0] === String(at + 1));
  return header.length > 1 && numbered && rows.some((row) => row[header.length] !== "");
}

function begin(frame: Frame, name: string, opening: string): RowReader {
  const declared = DECLARED.exec(opening);
  const { text, comments } = withoutComments(declared ? opening.slice(declared[0].length - 1) : opening);
  const blank = /^\n*/.exec(text)?.[0].length ?? 0;
  const delimiter = declared?.[1] ?? findDelimiter(text.slice(blank));
  const rows = sampleRows(text.slice(blank), delimiter).slice(0, SAMPLE_ROWS);
  for (const row of rows) requireWithin(row.length, LIMITS.columns, "columns", printable(name));
  const stacked = pandasHeader(rows);
  const at = stacked?.at ?? findHeader(rows);
  if (at < 0) throw noHeader(name, rows);
  const titles = comments + (stacked ? 0 : rows.slice(0, at).filter((row) => !isBlank(row)).length);
  if (titles > 0) frame.note(titleNote(titles));
  frame.open(name, "line", delimiter);
  const below = rows.slice(at + 1).map((row) => rejoinBrackets(row, delimiter));
  const header = stacked?.names ?? (hasRowNames(rows[at], below) ? ["", ...rows[at]] : rows[at]);
  const reader = new RowReader(frame, delimiter, blank + at, header);
  reader.read(text);
  return reader;
}

/** Reads CSV, TSV and their kin, a block at a time. */
export async function readDelimited(bytes: Bytes, frame: Frame): Promise<void> {
  let reader: RowReader | undefined;
  let opening = "";
  for await (const block of lineBlocks(bytes)) {
    if (reader) reader.read(block);
    else {
      opening += block;
      const lines = opening.slice(commentLength(opening)).split("\n", SAMPLE_ROWS + 2).length;
      if (opening.length > LIMITS.lineLength || lines > SAMPLE_ROWS + 1)
        reader = begin(frame, bytes.name, opening);
    }
  }
  (reader ?? begin(frame, bytes.name, opening)).finish();
}
