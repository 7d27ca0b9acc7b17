import { DecimalSpelling } from "@noregret/kernels";
import { LIMITS, requireWithin } from "../limits.ts";
import { type Cells, oneCell } from "./cells.ts";
import { type StampFormat, Stamps, stampLength } from "./stamp.ts";
import { Store } from "./store.ts";
import type { StoredType } from "./stored-type.ts";

/** A cell is stored as a kind and a number. The kind records the spelling, so the text need not be kept. */
export const BLANK = 0;
/** Any other text. The cell's number is its position in the column's `texts`. */
export const TEXT = 1;
/** A number from a typed format, such as Parquet or JSON, that is not a safe integer. */
export const NATIVE = 2;
export const INTEGER = DecimalSpelling.integer;
/** `POINT + d` is a decimal with d digits after its point. `POINT` alone has an exponent, or too many digits. */
export const POINT = DecimalSpelling.point;
/** `COMMA + d` is the same for a decimal comma. */
export const COMMA = DecimalSpelling.comma;
/** `STAMP + s` is an ISO time that is spelled as the column's `formats[s]` says. */
export const STAMP = 64;

const SCIENTIFIC = /^-?\d(?:\.\d+e[-+]?|e[-+])\d{1,2}$/i;

/** One column's cells as they were written. What they mean is decided later, from the whole column. */
export class Column extends Store {
  readonly texts: string[] = [];
  readonly formats: StampFormat[] = [];
  /** The column's type in the first typed file, such as Parquet, that had the column. */
  stored?: StoredType;
  private readonly codes = new Map<string, number>();
  private readonly stamps = new Stamps();

  constructor(
    readonly name: string,
    /** The header cell was blank. */
    readonly unnamed: boolean,
    /** Names the cell being read, for an error. */
    private readonly where: () => string,
  ) {
    super();
  }

  /** Whether any plain decimal has a comma. */
  get hasCommas(): boolean {
    return (this.kindBits & COMMA) !== 0;
  }

  /** Whether every cell is a plain number. */
  get onlyNumbers(): boolean {
    return this.leastKind >= NATIVE && this.kindBits < STAMP;
  }

  /** Whether every cell is of one kind. */
  get uniform(): boolean {
    return this.leastKind === this.kindBits;
  }

  pushNumber(value: number): void {
    if (Number.isNaN(value)) this.push(BLANK, 0);
    else if (!Number.isFinite(value)) this.pushText(String(value));
    else this.push(Number.isSafeInteger(value) ? INTEGER : NATIVE, value);
  }

  pushText(text: string): void {
    if (oneCell.fits(text.length)) this.pushCell(oneCell.loadCell(text), 0);
    else this.pushOther(text);
  }

  /** Adds `count` cells, `stride` apart. `reach` is told of each cell that may fail, so errors name its line. */
  pushCells(source: Cells, first: number, stride: number, count: number, reach: (at: number) => void): void {
    for (let at = 0; at < count; ) {
      const cell = first + at * stride;
      if (startsRun(source, cell, stride, count - at)) at += this.pushRun(source, cell, stride, count - at);
      else {
        reach(at++);
        this.pushCell(source, cell);
        const repeats = source.repeatsOf(cell, stride, count - at);
        if (repeats > 0) this.repeat(this.length - 1, repeats);
        at += repeats;
      }
    }
  }

  /** Stores plain decimals and ISO times as numbers, which spares making a string for each. */
  private pushCell(source: Cells, cell: number): void {
    const spelling = source.spellings[cell];
    const value = source.values[cell];
    if (spelling === DecimalSpelling.other) this.pushNonNumber(source, cell);
    else this.push(spelling, Number.isNaN(value) ? Number(source.textOf(cell).replace(",", ".")) : value);
  }

  textAt(row: number): string {
    const kind = this.kindAt(row);
    const value = this.valueAt(row);
    if (kind === BLANK) return "";
    if (kind === TEXT) return this.texts[value];
    if (kind >= STAMP) return this.stamps.write(value, this.formats[kind - STAMP]);
    const decimals = kind < POINT ? 0 : kind % POINT;
    const text = decimals === 0 ? String(value) : value.toFixed(decimals);
    return kind >= COMMA ? text.replace(".", ",") : text;
  }

  private pushNonNumber(source: Cells, cell: number): void {
    const start = source.starts[cell];
    const end = source.starts[cell + 1] - 1;
    if (start === end) this.push(BLANK, 0);
    else if (!this.tryStamp(source, start, end)) this.pushOther(source.textOf(cell));
  }

  private tryStamp({ text, codes }: Cells, start: number, end: number): boolean {
    const length = stampLength(codes, start, end);
    const clock = length === 0 ? Number.NaN : this.stamps.read(codes, start, length);
    if (Number.isNaN(clock)) return false;
    const separator = length === 10 ? "" : String.fromCharCode(codes[start + 10]);
    const suffix = start + length === end ? "" : text.slice(start + length, end);
    let format = 0;
    for (; format < this.formats.length; format++) {
      const known = this.formats[format];
      if (known.length === length && known.separator === separator && known.suffix === suffix) break;
    }
    if (format === this.formats.length) {
      if (format === 32 || suffix.length > 20) return false;
      this.formats.push({ length, separator, suffix: detach(suffix) });
    }
    this.push(STAMP + format, clock);
    return true;
  }

  private pushOther(cell: string): void {
    let code = this.codes.get(cell);
    if (code === undefined) {
      if (cell.length > LIMITS.cellLength) {
        requireWithin(cell.length, LIMITS.cellLength, "characters in a cell", this.where());
      }
      const clean = cell.trim().normalize();
      if (clean !== cell) {
        this.pushText(clean);
        return;
      }
      if (SCIENTIFIC.test(cell)) {
        this.push(POINT, Number(cell));
        return;
      }
      code = this.texts.push(detach(cell)) - 1;
      this.codes.set(this.texts[code], code);
      if (code >= LIMITS.texts) requireWithin(code + 1, LIMITS.texts, "different texts", this.where());
    }
    this.push(TEXT, code);
  }
}

/** Whether a run of decimals seems to start here. A bulk copy is only faster if several follow. */
function startsRun({ values }: Cells, cell: number, stride: number, left: number): boolean {
  if (left < 16) return false;
  for (let at = 0; at < 4; at++) if (Number.isNaN(values[cell + at * stride])) return false;
  return true;
}

/** A copy of a slice, which would otherwise keep its whole chunk of the file alive. */
function detach(text: string): string {
  return ` ${text}`.slice(1);
}
