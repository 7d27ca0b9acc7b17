import { columnsIn } from "../table/columns.ts";
import type { ForecastTable } from "../table/table.ts";

/** A 64-bit hash of a table and of anything else that decides a run. It is how a retry is recognised. */
export function fingerprintOf(table: ForecastTable, also: unknown): string {
  const hash = Int32Array.of(0x811c9dc5, 0x27d4eb2f);
  const add = (words: ArrayLike<number>): void => {
    let [a, b] = [hash[0] + words.length, hash[1]];
    for (let i = 0; i < words.length; i++) {
      a = Math.imul(a ^ words[i], 0x9e3779b1);
      a ^= a >>> 15;
      b = Math.imul(b + words[i], 0x85ebca6b);
      b ^= b >>> 13;
    }
    hash[0] = a;
    hash[1] = b;
  };
  const { experts, compared, series, extra } = table;
  const lists: (readonly unknown[])[] = [experts, compared, series, extra].map((part) => part?.names ?? []);
  for (const { values } of columnsIn(table)) {
    if (ArrayBuffer.isView(values))
      add(new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4));
    else lists.push(values);
  }
  const encoder = new TextEncoder();
  for (const texts of [[also], ...lists]) for (const text of texts) add(encoder.encode(JSON.stringify(text)));
  return Array.from(hash, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
