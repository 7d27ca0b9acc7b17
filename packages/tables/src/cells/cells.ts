import { DecimalReader } from "@noregret/kernels";

export const LINE_END = 10;
/** Non-ASCII characters are all loaded as `NO_SIGN`. No text then holds `NO_CHARACTER`, so it can end a cell. */
const WIDE = /[\u0080-\uffff]/g;
const NO_SIGN = 127;
const NO_CHARACTER = 255;
const UTF8 = new TextEncoder();
/** Room for one cell. A longer text is neither a plain decimal nor an ISO time, and need not be scanned. */
const CELL_ROOM = 512;
const LINES_ROOM = 2 ** 17;

/** A text split into cells, with its plain decimals parsed. Loading another text overwrites the results. */
export class Cells extends DecimalReader {
  text = "";
  private readonly words = new DataView(this.codes.buffer, this.codes.byteOffset);
  /** Whether the loaded lines are all ASCII. If not, cells with equal codes may still differ in their text. */
  private ascii = true;

  fits(length: number): boolean {
    return length + 1 < this.codes.length;
  }

  /** Loads whole lines that have no quotation marks, and returns their number. */
  loadLines(text: string, delimiter: string): number {
    this.text = text;
    const { read, written } = UTF8.encodeInto(text, this.codes);
    this.ascii = read === written;
    if (!this.ascii) UTF8.encodeInto(text.replace(WIDE, String.fromCharCode(NO_SIGN)), this.codes);
    return this.read(text.length, delimiter.charCodeAt(0), LINE_END);
  }

  /** Loads a text as one cell, whatever it holds. */
  loadCell(text: string): this {
    const { codes } = this;
    const { length } = text;
    this.text = text;
    for (let at = 0; at < length; at++) codes[at] = Math.min(text.charCodeAt(at), NO_SIGN);
    codes[length] = NO_CHARACTER;
    this.read(length + 1, NO_CHARACTER, NO_CHARACTER);
    return this;
  }

  /** Counts the cells after `cell`, `stride` apart, that repeat its text without a break, up to `most`. */
  repeatsOf(cell: number, stride: number, most: number): number {
    const { starts } = this;
    const start = starts[cell];
    const length = starts[cell + 1] - 1 - start;
    let count = 0;
    for (let next = cell + stride; count < most; next += stride, count++)
      if (starts[next + 1] - 1 - starts[next] !== length || !this.sameCodes(start, starts[next], length))
        break;
    return count > 0 && !this.ascii && this.codes.subarray(start, start + length).includes(NO_SIGN)
      ? 0
      : count;
  }

  /** Compares from the end, because that is where neighbouring names and dates usually differ. */
  private sameCodes(a: number, b: number, length: number): boolean {
    const { words, codes } = this;
    let left = length;
    for (; left >= 4; left -= 4)
      if (words.getInt32(a + left - 4, true) !== words.getInt32(b + left - 4, true)) return false;
    for (; left > 0; left--) if (codes[a + left - 1] !== codes[b + left - 1]) return false;
    return true;
  }

  /** The text of the cells from `first` up to `end`, with the delimiters between them. */
  textOf(first: number, end = first + 1): string {
    return this.text.slice(this.starts[first], this.starts[end] - 1);
  }
}

/** A single cell may be parsed while a block of lines is still in use, so the two cannot share a reader. */
export const oneCell: Cells = new Cells(CELL_ROOM);
export const someLines: Cells = new Cells(LINES_ROOM);
