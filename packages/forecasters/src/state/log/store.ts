import { damaged } from "../stored.ts";

/** Where a state is kept: bytes under keys. A `Map` is one. */
export interface Store {
  get(key: string): Uint8Array | undefined;
  set(key: string, bytes: Uint8Array): unknown;
  delete(key: string): unknown;
}

/** A store that gives what another holds, and ignores every change. A run never reads back what it has written. */
export function readOnly(store: Store): Store {
  return { get: (key) => store.get(key), set() {}, delete() {} };
}

const ARRAYS = { Float64Array, Int32Array, Int16Array, Int8Array };
type Numbers = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>;

/** The checksum and the length of the JSON, in four bytes each. */
const HEADER = 8;
const aligned = (size: number): number => 8 * Math.ceil(size / 8);

/** The key is hashed too, so bytes under the wrong key are noticed. Each step is one to one. */
function checksumOf(key: string, words: Int32Array): number {
  let hash = [...key].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), words.length);
  for (let i = 1; i < words.length; i++) {
    hash = Math.imul(hash ^ words[i], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Stores plain data as a checksum, then JSON, and then the bytes of its typed arrays. Infinities and NaN are kept. */
export function save(store: Store, key: string, value: unknown): void {
  const arrays: [at: number, Numbers][] = [];
  let size = 0;
  const json = JSON.stringify(value, (_, each) => {
    if (typeof each === "number") return Number.isFinite(each) ? each : { $number: String(each) };
    if (!ArrayBuffer.isView(each)) return each;
    const [at, numbers] = [size, each as Numbers];
    arrays.push([at, numbers]);
    size += aligned(numbers.byteLength);
    return { $array: numbers[Symbol.toStringTag], at, length: numbers.length };
  });
  const text = new TextEncoder().encode(json);
  const start = HEADER + aligned(text.length);
  const bytes = new Uint8Array(start + size);
  bytes.set(text, HEADER);
  for (const [at, { buffer, byteOffset, byteLength }] of arrays)
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + at);
  const words = new Int32Array(bytes.buffer);
  words[1] = text.length;
  words[0] = checksumOf(key, words);
  store.set(key, bytes);
}

/** What {@link save} stored. Its typed arrays share the store's bytes, and must not be changed. */
export function load<Value>(store: Store, key: string): Value {
  const found = store.get(key);
  if (!found) throw damaged(`its part "${key}" is missing`);
  const bytes = found.byteOffset % 8 === 0 ? found : new Uint8Array(found);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  if (bytes.length < HEADER || bytes.length % 8 !== 0 || words[0] !== checksumOf(key, words))
    throw damaged(`its part "${key}" does not match its checksum`);
  const start = bytes.byteOffset + HEADER + aligned(words[1]);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER, HEADER + words[1])), (_, each) => {
    if (each?.$number) return Number(each.$number);
    if (!each?.$array) return each;
    const Kind = ARRAYS[each.$array as keyof typeof ARRAYS];
    return new Kind(bytes.buffer as ArrayBuffer, start + each.at, each.length);
  });
}

const isSameList = (a: readonly number[], b?: readonly number[]): boolean =>
  a === b || (a.length === b?.length && a.every((value, i) => Object.is(value, b[i])));

/** A list for each series, as its length and its numbers. Most series have the list of the one before, marked by -1. */
export function packLists(lists: readonly (readonly number[])[]): Float64Array {
  return Float64Array.from(
    lists.flatMap((list, s) => (isSameList(list, lists[s - 1]) ? -1 : [list.length, ...list])),
  );
}

export function unpackLists(numbers: Float64Array): (readonly number[])[] {
  const lists: number[][] = [];
  for (let at = 0; at < numbers.length; at += 1 + Math.max(0, numbers[at]))
    lists.push(
      numbers[at] < 0 ? lists[lists.length - 1] : Array.from(numbers.subarray(at + 1, at + 1 + numbers[at])),
    );
  return lists;
}
