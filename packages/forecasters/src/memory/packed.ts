/** Numbers as JSON can hold them exactly, infinite and missing ones too: their little-endian bytes, in base 64. */
export type Packed = string;

/** A function call takes only so many arguments. */
const PIECE = 8190;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE));
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function pack(numbers: ArrayLike<number>): Packed {
  const view = new DataView(new ArrayBuffer(8 * numbers.length));
  // NaN has many spellings in bits, and the same numbers should give the same text.
  for (let i = 0; i < numbers.length; i++)
    view.setFloat64(8 * i, Number.isNaN(numbers[i]) ? Number.NaN : numbers[i], true);
  return toBase64(new Uint8Array(view.buffer));
}

export function unpack(packed: Packed): Float64Array {
  const view = new DataView(fromBase64(packed).buffer);
  const numbers = new Float64Array(view.buffer);
  for (let i = 0; i < numbers.length; i++) numbers[i] = view.getFloat64(8 * i, true);
  return numbers;
}
