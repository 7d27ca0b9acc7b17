import { type Packed, unpack } from "../../../memory/packed.ts";

/**
 * Numbers of which many repeat or rise evenly. After their count come runs, each as its length, its first number and
 * its step, and lists, each as minus its length and then its numbers.
 */
export function unpackRuns(packed: Packed): Float64Array {
  const code = unpack(packed);
  const numbers = new Float64Array(code[0]);
  for (let at = 1, i = 0; at < code.length; ) {
    const length = code[at++];
    for (let n = 0; n < -length; n++) numbers[i++] = code[at++];
    for (let n = 0; n < length; n++)
      numbers[i++] = code[at + 1] === 0 ? code[at] : code[at] + code[at + 1] * n;
    if (length > 0) at += 2;
  }
  return numbers;
}
