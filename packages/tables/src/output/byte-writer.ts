import { DECIMAL_ROOM, writeDecimal } from "@noregret/kernels";

/** The two digits of each number below 100, the first in the low byte. */
const PAIRS = Uint16Array.from({ length: 100 }, (_, n) => 0x3030 + Math.floor(n / 10) + ((n % 10) << 8));

const UTF8 = new TextEncoder();

/** Gathers text and numbers as UTF-8, without making a string of them. */
export class ByteWriter {
  length = 0;
  private bytes = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);

  /** Writes one ASCII character. */
  code(code: number): void {
    this.reserve(1);
    this.bytes[this.length++] = code;
  }

  /** Writes one ASCII character, and then a number below 100 as two digits. */
  pair(code: number, value: number): void {
    this.word(code | (PAIRS[value] << 8), 3);
  }

  /** Writes two numbers below 100, each as two digits. */
  pairs(first: number, second: number): void {
    this.word(PAIRS[first] | (PAIRS[second] << 16), 4);
  }

  /** Writes a number as `String` spells it, or nothing for NaN. */
  number(value: number): void {
    if (Number.isNaN(value)) return;
    this.reserve(DECIMAL_ROOM);
    this.length = writeDecimal(value, this.view, this.length);
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    const { bytes, length } = this;
    // Cells are short and mostly ASCII, and for those a plain loop is faster than a call to the encoder.
    let all = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      bytes[length + at] = code;
      all |= code;
    }
    this.length += all < 128 ? text.length : UTF8.encodeInto(text, bytes.subarray(length)).written;
  }

  /** What was written since the last call. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  private word(bytes: number, count: number): void {
    this.reserve(4);
    this.view.setInt32(this.length, bytes, true);
    this.length += count;
  }

  private reserve(room: number): void {
    if (this.length + room > this.bytes.length) this.grow(2 * (this.length + room));
  }

  private grow(size: number): void {
    const bytes = new Uint8Array(size);
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
