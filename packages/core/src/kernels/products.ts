import { copyIn, heap, LONGEST_VECTOR, slotFor, wasm } from "./heap.ts";

const { productRows } = wasm;

/**
 * Adds `x x'` to the lower triangle of a square matrix, for each of the first `count` vectors of `size` entries
 * that lie end to end in `vectors`.
 */
export function addProducts(matrix: Float64Array, vectors: Float64Array, size: number, count: number): void {
  // The kernel finds two rows at a time, and runs up to four entries past the diagonal.
  const rows = slotFor(1, 2 * (size + 4));
  const most = Math.floor(LONGEST_VECTOR / size);
  for (let done = 0; done < count; done += most) {
    const length = Math.min(most, count - done) * size;
    const address = copyIn(vectors, 0, done * size, length);
    for (let j = 0; j < size; j++) {
      if (j % 2 === 0) productRows(rows, address, address + 8 * length, 8 * size, 8 * j);
      const found = (rows >> 3) + (j % 2) * (size + 4);
      for (let k = 0; k <= j; k++) matrix[j * size + k] += heap[found + k];
    }
  }
}
